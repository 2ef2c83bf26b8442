"""A model with a value for each trial, against the models of its single trials."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ddm_helpers import DDM

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

KINDS = {
    "drift": np.array([0, 1.5, -6, 0.4]),
    "bound": np.array([1, 0.4, 2, 1.5]),
    "start": np.array([0.6, 0, 1.4, -0.3]),
    "non_decision": np.array([0.3, 0.1, 0.2, 0.5]),
}
EXTRAS = [
    {},
    {"noise": 1.3, "drift_sd": 1, "start_range": 0.5, "non_decision_range": 0.1},
    {"collapse": "exponential", "non_decision_range": 0.1},
]
each_extra = pytest.mark.parametrize("extra", EXTRAS, ids=["plain", "spreads", "collapse"])


def singles(extra):
    return [DDM(**{name: v[i] for name, v in KINDS.items()}, **extra) for i in range(4)]


@each_extra
def test_each_trial_has_the_figures_of_its_own_model(extra):
    model, rt, choice = DDM(**KINDS, **extra), [0.5, 0.3, 0.9, 0.4], [1, -1, -1, 1]
    for name in ("pdf", "cdf"):
        own = [
            getattr(*pair)(t, c)
            for pair, t, c in zip(((m, name) for m in singles(extra)), rt, choice, strict=True)
        ]
        np.testing.assert_allclose(getattr(model, name)(rt, choice), own, rtol=1e-9)
    np.testing.assert_allclose(model.p_upper, [one.p_upper for one in singles(extra)])
    np.testing.assert_allclose(model.mean_rt, [one.mean_rt for one in singles(extra)])
    np.testing.assert_allclose(model.quantile(0.5, 1), [m.quantile(0.5, 1) for m in singles(extra)])
    assert model.pdf(np.array([[0.6], [0.9]]), 1).shape == (2, 4)


@each_extra
def test_the_sampler_follows_each_trials_distribution(extra, rng):
    n = 20_000
    trials = DDM(**{name: np.tile(v, n) for name, v in KINDS.items()}, **extra).simulate(
        4 * n, rng=rng
    )
    for index, one in enumerate(singles(extra)):
        rt, choice = trials[index::4].to_numpy().T
        ranks = one.cdf(rt, choice) + (choice < 0) * one.p_upper
        assert stats.kstest(ranks, "uniform").pvalue > 1e-4


def test_later_changes_to_an_array_do_not_reach_the_model():
    drifts = pd.Series([1.0, 2.0], index=[7, 3])
    model = DDM(drift=drifts, bound=1)
    drifts[7] = 0
    assert repr(model) == "DDM(drift=<2 values from 1 to 2>, bound=1)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: DDM(drift=[1, np.nan], bound=1), "drift must be a finite number"),
        (lambda: DDM(drift=1, bound=[1, -0.5]), "bound must be above 0; got -0.5"),
        (lambda: DDM(drift=[1, 2], bound=[1, 2, 3]), "drift has 2, bound has 3"),
        (lambda: DDM(drift=1, bound=[1, 0.5], start=[0.9, 0.6]), "bounds at ±0.5; got 0.6"),
        (lambda: DDM(drift=1, bound=1, start_range=[1, 2]), "got 0 with start_range 2"),
        (lambda: DDM(**KINDS).simulate(5, rng=np.random.default_rng()), "n_trials must be 4"),
        (lambda: DDM(**KINDS).pdf([1, 2], 1), "for a model of 4 trials"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_durations_are_read_as_seconds():
    model, rt = DDM(drift=1, bound=1), [0.5, 1.25]
    assert model.pdf(pd.Series(pd.to_timedelta(rt, "s")), 1).tolist() == model.pdf(rt, 1).tolist()
    with pytest.raises(TypeError, match="got dates"):
        model.pdf(pd.to_datetime(["2020-01-01"]), 1)


def test_a_collapse_function_is_read_afresh_and_need_not_be_hashable():
    class Shape(list):
        def __call__(self, x):
            return np.exp(-self[0] * x)

    model = DDM(drift=1, bound=1, collapse=(shape := Shape([1])))
    for shape[0] in (1, 3):
        named = replace(model, collapse="exponential", collapse_rate=shape[0])
        assert (model.mean_rt, model.pdf(0.3, 1)) == pytest.approx(
            (named.mean_rt, named.pdf(0.3, 1))
        )


def test_quantiles_where_the_non_decision_range_is_most_of_the_spread():
    model = DDM(drift=0, bound=0.1, non_decision=0.3, non_decision_range=0.5)
    shares = np.array([0.3, 0.5, 0.9])  # the mean decision time is 0.01
    np.testing.assert_allclose(model.quantile(shares, 1), 0.06 + 0.5 * shares, atol=1e-4)


@pytest.mark.parametrize("drift", [-2, 4])
@pytest.mark.parametrize(
    ("shape", "rate"), [("linear", 5), (lambda x: 1 - x, 5), ("exponential", 2), ("exponential", 5)]
)
def test_a_high_bound_that_falls_fast_on_a_start_beside_it(drift, shape, rate):
    model = DDM(drift=drift, bound=5, start=4.5, collapse=shape, collapse_rate=rate)
    time = np.geomspace(1e-4, 5, 4000)
    density = model.pdf(time, [[1], [-1]])
    assert np.trapezoid(density.sum(axis=0), time) == pytest.approx(1, abs=1e-4)
    assert model.cdf(5, [1, -1]).sum() == pytest.approx(1)
    np.testing.assert_allclose(density, replace(model, grid=256).pdf(time, [[1], [-1]]), atol=2e-4)


def test_models_with_arrays_can_be_compared():
    first, same, other = (DDM(drift=[1, last], bound=1) for last in (2, 2, 3))
    assert first == same != other != DDM(drift=1, bound=1)
    assert len({first, same, other}) == 2

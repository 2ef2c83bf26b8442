"""Regressors, and the derivatives that the search relies on."""

import pickle

import numpy as np
import pandas as pd
import pytest

import ddm_helpers as ddm
from ddm_helpers import DDM
from ddm_helpers.report import FitWarning

from .test_fit import assert_recovers

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture
def trials(rng):
    n = 3000
    table = pd.DataFrame(rng.uniform(-1, 1, (n, 3)), columns=["value", "gaze", "theta"])
    table = table.assign(stim=rng.choice(["a", "b"], n), dbs=rng.integers(2, size=n))
    model = DDM(
        drift=2 * table.value + table.gaze,
        bound=1 + 0.2 * table.theta,
        start=0.2 * table.dbs,
        non_decision=0.3 + 0.05 * (table.stim == "b"),
    )
    return model.simulate(n, rng=rng).join(table)


FULL = {"drift": "0 + value + gaze", "bound": "theta", "start": "0 + dbs", "non_decision": "stim"}
TRUE = {"drift[value]": 2, "drift[gaze]": 1, "bound": 1, "bound[theta]": 0.2, "start[dbs]": 0.2}
TRUE |= {"non_decision": 0.3, "non_decision[stim[T.b]]": 0.05}


def test_a_formula_for_each_parameter_is_recovered(trials, rng):
    assert_recovers(result := ddm.fit(trials, **FULL), TRUE)
    assert_recovers(ddm.fit(result.simulate(rng=rng), **FULL), result.params)
    model = result.model(value=0, gaze=1, theta=-1, dbs=0, stim="a")
    assert model.bound == pytest.approx(result.params["bound"] - result.params["bound[theta]"])


def test_the_likelihood_is_that_of_a_model_with_a_value_for_each_trial(trials):
    result = ddm.fit(trials, lapse=0, **FULL)
    logs = result.model(**trials).logpdf(trials.rt, trials.choice)
    assert result.neg_log_likelihood == pytest.approx(-logs.sum())


def test_drift_per_and_by_are_formulas_by_other_names(trials):
    short = ddm.fit(trials, drift_per="value", by={"drift": "stim", "bound": ["stim", "dbs"]})
    long = ddm.fit(trials, drift="0 + stim:value", bound="0 + C(dbs):stim")
    assert [*short.params][1:4] == ["drift[b]", "bound[a, 0]", "bound[a, 1]"]
    assert [*short.params.values()] == pytest.approx([*long.params.values()], rel=1e-3)


def test_a_fixed_drift_is_still_per_unit_of_its_column(trials):
    free = ddm.fit(trials, drift_per="value")
    fixed = ddm.fit(trials, drift_per="value", drift=free.params["drift"])
    assert fixed.neg_log_likelihood == pytest.approx(free.neg_log_likelihood, abs=1e-3)
    assert fixed.model(value=-1).drift == -free.params["drift"]


def test_a_regressors_unit_and_origin_do_not_matter(trials):
    usual = ddm.fit(trials, **FULL)
    odd = ddm.fit(trials.assign(theta=5000 + 100 * trials.theta), **FULL)
    assert 100 * odd.params["bound[theta]"] == pytest.approx(usual.params["bound[theta]"], rel=1e-3)


def test_unsigned_ratings_can_be_subtracted(trials):
    ratings = {"a": 5 + 4 * trials.value, "b": 5 + 0 * trials.value}
    rated = trials.assign(**{name: v.round().astype("uint8") for name, v in ratings.items()})
    assert ddm.fit(rated, drift="0 + I(a - b)").params["drift[I(a - b)]"] > 0.4


def test_a_slope_never_takes_a_bound_below_0(trials):
    trials.loc[0, "theta"] = -30  # an artefact, which the true slope would give a bound of -5
    result = ddm.fit(trials, **FULL, quiet=True)
    assert result.model(**trials).bound.min() > 0
    assert any("theta" in problem for problem in result.problems)
    with pytest.raises(ValueError, match="bound must be above 0"):
        result.model(**trials.assign(theta=-1000))


def test_a_formula_for_drift_is_tested_against_chance(trials):
    with pytest.warns(FitWarning, match="no different from chance"):
        ddm.fit(trials, drift="0 + theta")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bound": "thetta"}, "bound='thetta'.*The columns are.*'theta'"),
        ({"bound": "my theta"}, "Cannot read bound='my theta'.*Q"),
        ({"bound": "theta +"}, "Cannot read bound='theta \\+'"),
        ({"bound": "0 + theta"}, r"bound\[theta\].*needs its intercept"),
        ({"drift": "value + I(2 * value)"}, r"I\(2 \* value\) is constant or follows"),
        ({"drift": "value + gap"}, "gap is empty in 1 trials"),
        ({"drift": "np.log(dbs)"}, r"np.log\(dbs\) must be finite"),
        ({"drift": "np.sqrt(value)"}, r"np.sqrt\(value\) must be finite"),
        ({"drift": "C(np.sqrt(dbs - 1))"}, "Cannot apply drift='C.*nan"),
        ({"drift": "rt"}, "uses rt, which is what a fit predicts"),
        ({"drift": "0"}, "To fix it at 0, pass drift=0"),
        ({"drift": "C(value)"}, "the limit is 200"),
        ({"drift_sd": "value"}, "drift_sd must be one number"),
        ({"bound": "theta", "collapse": "linear"}, "theta.*collapse"),
        ({"bound": [1, 2]}, "bound must be one number"),
    ],
)
def test_a_bad_formula_is_named(trials, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ddm.fit(trials.assign(gap=trials.value.shift()), **options)


@pytest.mark.parametrize(
    "options", [{}, FULL, {"free": "drift_sd", "bound": "theta"}, {"by": {"lapse": "stim"}}]
)
def test_the_gradient_and_hessian_are_those_of_the_cost(trials, options):
    some = trials[:300].assign(rt=trials.rt.where(trials.rt < 2))
    result = ddm.fit(some, deadline=2, quiet=True, **options)
    likelihood, x = result._likelihood, result._x * 0.95 + 0.01
    cost, gradient, hessian = (part[0] for part in likelihood.derivatives(x[None]))
    up, down = (x + step * np.eye(x.size) for step in (1e-5, -1e-5))
    slopes = (likelihood.derivatives(up)[1] - likelihood.derivatives(down)[1]) / 2e-5
    assert cost == pytest.approx(likelihood.value(x[None])[0])
    expected = (likelihood.value(up) - likelihood.value(down)) / 2e-5
    np.testing.assert_allclose(gradient, expected, rtol=1e-3, atol=1e-2)
    np.testing.assert_allclose(hessian, slopes, rtol=0.02, atol=1e-3 * np.abs(slopes).max())


def test_a_result_with_a_formula_can_be_stored(trials):
    result = ddm.fit(trials, drift_per="value", bound="bound ~ center(theta)")
    again = pickle.loads(pickle.dumps(result))
    assert again.model(value=1, theta=2) == result.model(value=1, theta=2)


def test_a_spread_that_differs_by_condition_is_simulated(rng):
    wide = np.arange(2000) % 2
    model = DDM(drift=1.5, bound=1, non_decision=0.3, drift_sd=0.8 + wide)
    options = {"by": {"drift_sd": "wide"}, "lapse": 0}
    result = ddm.fit(model.simulate(2000, rng=rng).assign(wide=wide), **options)
    assert result.params["drift_sd[1]"] == pytest.approx(1.8, abs=4 * result.stderr["drift_sd[1]"])
    assert_recovers(ddm.fit(result.simulate(rng=rng), **options), result.params)


def test_a_column_changed_in_place_after_the_fit_is_read_anew(trials):
    own = trials.copy()
    result = ddm.fit(own, drift="value", quiet=True)
    assert result.neg_log_likelihood_of(own) == pytest.approx(result.neg_log_likelihood)
    own.loc[:, "value"] *= -1
    flipped = result.neg_log_likelihood_of(own)
    assert flipped == pytest.approx(result.neg_log_likelihood_of(own[::-1]))
    assert flipped > result.neg_log_likelihood + 100

"""Variability from trial to trial, and bounds that change with time."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from ddm_helpers import DDM

from . import peers

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

BASE = DDM(drift=1.2, bound=0.9, non_decision=0.3)
SPREADS = {"drift_sd": 1.1, "start_range": 0.8, "non_decision_range": 0.25}
VARYING = [
    *(replace(BASE, **{name: value}) for name, value in SPREADS.items()),
    replace(BASE, drift=-0.7, start=0.2, noise=1.2, **SPREADS),
]
MOVING = [
    replace(BASE, collapse="linear", collapse_rate=0.6),
    replace(BASE, collapse="exponential", drift=-0.5, start=0.3, noise=0.8),
    replace(BASE, collapse=lambda x: 1 / (1 + x * x), drift_sd=1, non_decision_range=0.2),
    replace(BASE, collapse=lambda x: 1.4 - 0.4 * np.exp(-3 * x)),
]
MOVING_IDS = ["linear", "exponential", "function and spreads", "widening"]
each_model = pytest.mark.parametrize(
    "model", VARYING + MOVING, ids=[*SPREADS, "all spreads", *MOVING_IDS]
)
RT, CHOICE = np.tile(np.geomspace(0.15, 4, 60), 2), np.repeat([1, -1], 60)


def hddm_error(model, rows=slice(None)):
    rt, choice = RT[rows], CHOICE[rows]
    return np.abs(model.pdf(rt, choice) - peers.hddm_pdf(model, rt, choice)).max()


@pytest.mark.parametrize("model", VARYING, ids=repr)
def test_variability_is_within_1e_6_of_hddm(model):
    assert hddm_error(model) < 1e-6


@given(
    st.floats(-4, 4),
    st.floats(0.4, 1.6),
    st.floats(-0.3, 0.3),
    st.floats(0, 2.5),
    st.just(0) | st.floats(0.05, 1.1),
    st.just(0) | st.floats(0.02, 0.4),
)
def test_any_variability_is_within_1e_6_of_hddm(drift, bound, start, sd, starts, delays):
    spreads = {"drift_sd": sd, "start_range": starts * bound, "non_decision_range": delays}
    model = replace(BASE, drift=drift, bound=bound, start=start * bound, **spreads)
    assert hddm_error(model, slice(None, None, 7)) < 1e-6


@pytest.mark.parametrize(
    ("spread", "name", "weights"),
    [
        ("drift_sd", "drift", stats.norm(1.2, 1.1)),
        ("start_range", "start", stats.uniform(-0.4, 0.8)),
        ("non_decision_range", "non_decision", stats.uniform(0.175, 0.25)),
    ],
)
def test_a_spread_averages_the_plain_model(spread, name, weights):
    def plain(value):
        return weights.pdf(value) * replace(BASE, **{name: value}).pdf(RT, CHOICE)

    expected = integrate.quad_vec(plain, *weights.interval(1 - 1e-13), epsabs=1e-9)[0]
    model = replace(BASE, **{spread: SPREADS[spread]})
    np.testing.assert_allclose(model.pdf(RT, CHOICE), expected, rtol=0, atol=1e-7)


@pytest.mark.parametrize("name", SPREADS)
def test_a_vanishing_spread_gives_the_plain_model(name):
    model = replace(BASE, **{name: 1e-9})
    np.testing.assert_allclose(model.pdf(RT, CHOICE), BASE.pdf(RT, CHOICE), atol=1e-7)
    np.testing.assert_allclose(model.cdf(RT, CHOICE), BASE.cdf(RT, CHOICE), atol=1e-7)


def test_drift_variability_slows_errors_and_start_variability_speeds_them():
    plain, drifts, starts = (m.quantile(0.5, -1) - m.quantile(0.5, 1) for m in (BASE, *VARYING[:2]))
    assert plain == pytest.approx(0, abs=1e-6)
    assert starts < -0.02 < 0.02 < drifts


@each_model
def test_density_cdf_quantiles_and_means_agree(model):
    rt, mean = 0.15 + np.geomspace(1e-2, 60, 6001), 0
    for choice, share in ((1, model.p_upper), (-1, 1 - model.p_upper)):
        density = model.pdf(rt, choice)
        running = integrate.cumulative_simpson(density, x=rt, initial=0)
        np.testing.assert_allclose(model.cdf(rt, choice), running, atol=2e-5)
        assert running[-1] == pytest.approx(share, abs=2e-5)
        reached = np.interp(model.quantile([0.1, 0.5, 0.9], choice), rt, running) / share
        np.testing.assert_allclose(reached, [0.1, 0.5, 0.9], atol=1e-4)
        mean += integrate.simpson(density * rt, x=rt)
    assert mean == pytest.approx(model.mean_rt, abs=5e-5)


@each_model
def test_log_density_is_finite_in_both_tails(model):
    earliest = model.non_decision - model.non_decision_range / 2
    logs = model.logpdf(earliest + np.array([[1e-9], [1e-4], [200], [1e5]]), [1, -1])
    assert np.isfinite(logs).all()
    assert logs.max() < -30
    assert model.logpdf(earliest, 1) == -np.inf


@each_model
def test_sampler_agrees_with_simulated_paths(model, rng):
    n, named = 20_000, {"linear": lambda x: 1 - x, "exponential": lambda x: np.exp(-x)}
    shape = named.get(model.collapse, model.collapse) or (lambda x: 1)
    time, choice = peers.walk(
        lambda t: model.bound * shape(model.collapse_rate * t) / model.noise,
        rng.normal(model.drift, model.drift_sd, n) / model.noise,
        (model.start + model.start_range * rng.uniform(-0.5, 0.5, n)) / model.noise,
        step=0.002,
        rng=rng,
    )
    rt = time + model.non_decision + model.non_decision_range * rng.uniform(-0.5, 0.5, n)
    trials = model.simulate(10 * n, rng=rng)
    assert stats.ks_2samp(trials.rt * trials.choice, rt * choice).pvalue > 1e-4
    assert rt.mean() == pytest.approx(model.mean_rt, abs=4 * stats.sem(rt))
    assert trials.rt.mean() == pytest.approx(model.mean_rt, abs=4 * trials.rt.sem())


@pytest.mark.parametrize("start", [0, 0.5])
def test_a_flat_bound_gives_the_exact_density(start):
    exact = replace(BASE, start=start)
    solved = replace(exact, collapse=lambda x: 1.0)
    np.testing.assert_allclose(solved.pdf(RT, CHOICE), exact.pdf(RT, CHOICE), rtol=0, atol=1e-5)
    finer = replace(solved, grid=512)
    np.testing.assert_allclose(finer.pdf(RT, CHOICE), exact.pdf(RT, CHOICE), rtol=0, atol=1e-7)


def test_a_flat_bound_gives_the_exact_log_density_of_very_fast_choices():
    exact, rt = DDM(drift=40, bound=1, start=-0.6), np.geomspace(1e-5, 0.1, 30)
    solved = replace(exact, collapse=lambda x: 1.0)
    np.testing.assert_allclose(solved.logpdf(rt, 1), exact.logpdf(rt, 1), atol=1e-4)


@pytest.mark.parametrize("rate", [0, 0.3, 4])
@pytest.mark.parametrize(("bound", "start"), [(0.4, 0), (0.9, -0.5), (2.5, 0), (2.5, 2)])
def test_the_solver_converges_on_the_closed_form_of_a_straight_bound(bound, start, rate):
    exact = replace(BASE, bound=bound, start=start, collapse="linear", collapse_rate=rate)
    solved = replace(exact, collapse=lambda x: 1 - x)
    for grid, error in ((128, 1e-4), (512, 2e-6)):
        density = replace(solved, grid=grid).pdf(RT, CHOICE)
        np.testing.assert_allclose(density, exact.pdf(RT, CHOICE), rtol=0, atol=error)


def test_error_falls_like_the_grid_to_the_power_of_2_5():
    *coarse, fine = (replace(MOVING[1], grid=n).pdf(RT, CHOICE) for n in (64, 128, 256, 1024))
    errors = np.abs(coarse - fine).max(axis=1)
    assert errors[1] < 1e-4
    assert np.log2(errors[:-1] / errors[1:]).min() > 2.3


@pytest.mark.parametrize("shape", ["linear", "exponential"])
def test_pyddm_converges_on_our_collapsing_density(shape):
    model, errors = DDM(drift=0.8, bound=1.25, start=0.25, collapse=shape, collapse_rate=0.4), []
    for step in (0.01, 0.0025):
        solved = peers.pyddm_model(model, step=step, duration=1.5).solve()
        errors.append(np.abs(solved.pdf("correct") - model.pdf(solved.t_domain, 1)).max())
    assert errors[1] < errors[0] / 3.5  # its error is of first order in the step


@pytest.mark.parametrize("shape", ["linear", lambda x: 1 - x, "exponential"])
def test_a_bound_that_closes_before_the_evidence_spreads(shape, rng):
    model = DDM(drift=1, bound=30, collapse=shape, collapse_rate=100)
    shrink = {"linear": lambda x: 1 - x, "exponential": lambda x: np.exp(-x)}.get(shape, shape)
    time, _ = peers.walk(lambda t: 30 * shrink(100 * t), np.ones(2000), 0, step=1e-5, rng=rng)
    assert time.mean() == pytest.approx(model.mean_rt, abs=4 * stats.sem(time))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"drift_sd": -1}, "drift_sd must be 0 or more"),
        ({"start": 0.5, "start_range": 1}, "got 0.5 with start_range 1"),
        ({"non_decision_range": 0.7}, "at most twice non_decision"),
        ({"bound": lambda t: 1 - t}, "give its shape over time as collapse="),
        ({"collapse": "cubic"}, "'linear', 'exponential' or a function"),
        ({"collapse": lambda x: 2 - x}, r"collapse\(0\) must be 1"),
        ({"collapse_rate": 2}, "collapse_rate needs a shape"),
        ({"collapse": "linear", "start_range": 0.1}, "not supported"),
        ({"collapse": "linear", "grid": 4}, "grid must be between 16 and 2048"),
        ({"collapse": "linear", "collapse_rate": 1e9}, "Lower collapse_rate"),
        ({"collapse": "exponential", "collapse_rate": 1e9}, "Lower collapse_rate"),
        ({"collapse": lambda x: 1.0 if x < 0.5 else 0.0}, "without a jump"),
        ({"collapse": lambda x: 1.0 if x < 0.5 else 0.3}, "too abruptly"),
        ({"collapse": lambda x: 1 + x}, "does not grow without limit"),
    ],
)
def test_bad_input_is_named(changes, message):
    with pytest.raises((TypeError, ValueError), match=message):
        replace(BASE, **changes).pdf(1, 1)

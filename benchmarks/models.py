"""Every model call, on small and large inputs, beside the fastest peer at no better accuracy."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from hddm_wfpt import wfpt
from scipy.stats import norm

import ddm_helpers as ddm
from ddm_helpers.models.moving import SHAPES
from tests.peers import hddm_arguments, hddm_pdf, pyddm_model

from .measure import Row, peak_memory, seconds

SIZES = (10, 10_000, 10_000_000)
MODELS = {
    "centred": ddm.DDM(drift=1.3, bound=0.9, non_decision=0.3),
    "off centre": ddm.DDM(drift=-0.7, bound=1.2, start=0.45, non_decision=0.25),
}
rng = np.random.default_rng(0)


def _row(what: str, ours: partial, peer: str, theirs: partial, goal: float | None) -> Row:
    return Row(what, seconds(ours), peer, seconds(theirs), goal, peak_memory(ours))


def _trials(model: ddm.DDM, n: int) -> tuple[np.ndarray, np.ndarray]:
    trials = model.simulate(n, rng=rng)
    return trials.rt.to_numpy(), trials.choice.to_numpy()


def _simulate(model: ddm.DDM, n: int) -> object:
    return replace(model).simulate(n, rng=rng)  # a new model, so that its table is not kept


def _pyddm_sample(model: ddm.DDM, n: int, duration: float = 8) -> object:
    return pyddm_model(model, step=0.005, duration=duration).solve().sample(n)


def _sprt_loop(n: int) -> list:
    return [ddm.ready.simulate_SPRT_threshold(1, 2, 3, 1, rng) for _ in range(n)]


def _plain() -> Iterator[Row]:
    for n in SIZES:
        for name, model in MODELS.items():
            rt, choice = _trials(model, n)
            like = partial(wfpt.wiener_like, rt * choice, *hddm_arguments(model), 1e-9)
            ours = partial(model.logpdf, rt, choice)
            yield _row(f"logpdf, {name}, {n:,}", ours, "hddm-wfpt", like, 4 if n > 10 else None)
            ours, theirs = partial(_simulate, model, n), partial(_pyddm_sample, model, n)
            yield _row(f"simulate, {name}, {n:,}", ours, "PyDDM", theirs, 3)
        for call, values in (("pdf", (rt, choice)), ("cdf", (rt, choice))):
            ours = partial(getattr(model, call), *values)
            yield _row(f"{call}, off centre, {n:,}", ours, "hddm-wfpt's density", like, None)
        ours = partial(model.quantile, rng.uniform(0.01, 0.99, n), 1)
        yield _row(f"quantile, off centre, {n:,}", ours, "hddm-wfpt's density", like, None)
        times = rng.integers(1, 500, n)
        ours = partial(ddm.fixed_time_accuracy, mu=0.5, sigma=4, stop_time=times)
        yield _row(
            f"fixed_time_accuracy, {n:,}", ours, "scipy", partial(norm.cdf, times / 99), None
        )
        ours, few = (
            partial(ddm.SPRT(mu=1, sigma=2, threshold=3).simulate, n, rng=rng),
            min(n, 10**4),
        )
        loop = seconds(partial(_sprt_loop, few)) * n / few
        yield Row(f"SPRT.simulate, {n:,}", seconds(ours), "a loop", loop, 1, peak_memory(ours))


def _worst_over_settings() -> Iterator[Row]:
    """The lowest and the median ratio over a wide grid of drifts, bounds and starts."""
    grid = product((0, -1, 2.5, 5), (0.4, 1, 2.5), (0, 0.3, -0.8))
    models = [ddm.DDM(drift=v, bound=b, start=z * b, non_decision=0.3) for v, b, z in grid]
    time, found = partial(seconds, budget=0.05), defaultdict(list)
    for model, n in product(models, (10_000, 1_000_000)):
        rt, choice = _trials(model, n)
        like = partial(wfpt.wiener_like, rt * choice, *hddm_arguments(model), 1e-9)
        ours = time(partial(model.logpdf, rt, choice))
        found["logpdf", n].append((ours, "hddm-wfpt", time(like), 4, repr(model)))
        # PyDDM solves for its default 2 s, or until all but one trial in 10,000 have ended.
        duration = max(round(np.quantile(rt - 0.3, 0.9999), 1), 2)
        theirs = time(partial(_pyddm_sample, model, n, duration))
        found["simulate", n].append(
            (time(partial(_simulate, model, n)), "PyDDM", theirs, 3, repr(model))
        )
    for (call, n), timings in found.items():
        timings.sort(key=lambda timing: timing[2] / timing[0])
        yield Row(f"{call}, worst of {len(models)} settings, {n:,}", *timings[0])
        yield Row(f"{call}, median setting, {n:,}", *timings[len(models) // 2])


def _variability() -> Iterator[Row]:
    """hddm-wfpt gets the loosest settings with which it is within 1e-6."""
    for name, plain in MODELS.items():
        model = replace(plain, drift_sd=1.1, start_range=0.6, non_decision_range=0.18)
        rt, choice = _trials(model, 500)
        reference = hddm_pdf(model, rt, choice)
        for tolerance in 10.0 ** -np.arange(2, 10):
            theirs = partial(hddm_pdf, model, rt, choice, err=1e-7, simps_err=tolerance)
            if (error := np.abs(theirs() - reference).max()) < 1e-6:
                break
        ours = partial(model.pdf, rt, choice)
        note = f"errors {np.abs(ours() - reference).max():.0e} and {error:.0e}"
        yield Row(
            f"variable pdf, {name}, 500", seconds(ours), "hddm-wfpt", seconds(theirs), 2, note
        )


def _solve(model: ddm.DDM, time: np.ndarray) -> np.ndarray:
    """At a rate that differs in its last digits, so that no earlier solution is reused."""
    fresh = replace(model, collapse_rate=model.collapse_rate + 1e-12 * rng.random())
    return fresh.pdf(time, np.array([[1], [-1]]))


def _collapsing() -> Iterator[Row]:
    for shape in ("exponential", "linear"):
        model = ddm.DDM(drift=1.1, bound=1.4, collapse=shape, collapse_rate=0.45)
        peer = pyddm_model(model, step=0.005, duration=2)
        time, solution = peer.t_domain(), peer.solve()
        fine = _solve(replace(model, collapse=SHAPES[shape], grid=1024), time)
        error = np.abs([solution.pdf("correct"), solution.pdf("error")] - fine).max()
        note = f"errors {np.abs(_solve(model, time) - fine).max():.0e} and {error:.0e}"
        ours = seconds(partial(_solve, model, time))
        yield Row(f"one solve, {shape} bound", ours, "PyDDM", seconds(peer.solve), 2, note)


def _closed_forms() -> Iterator[Row]:
    """These have no peer. Each stands beside the simulation or search that it replaces."""
    test, plain = partial(ddm.SPRT, mu=0.7, sigma=3, threshold=4), MODELS["centred"]
    simulated = "100,000 trials", seconds(partial(test().simulate, 10**5, rng=rng))
    exact = seconds(lambda: replace(test(), threshold=4 + 1e-9 * rng.random()).error_rate)
    yield Row("SPRT.error_rate", exact, *simulated)
    simulated = "100,000 trials", seconds(partial(_simulate, plain, 10**5))
    yield Row("p_upper and mean_rt", seconds(lambda: (plain.p_upper, plain.mean_rt)), *simulated)
    ours = partial(ddm.ez_diffusion, accuracy=0.85, mean_rt=0.9, rt_variance=0.1)
    yield _row("ez_diffusion", ours, "fit of 1,000", partial(ddm.fit, _simulate(plain, 1000)), None)
    for n in SIZES:
        bounds = rng.uniform(0.1, 3, n)
        ours = partial(ddm.reward_rate, drift=1.2, bound=bounds, delay=3)
        yield _row(f"reward_rate, {n:,}", ours, "one np.tanh", partial(np.tanh, bounds), None)
    search = partial(ddm.reward_rate, drift=1.2, bound=np.linspace(0, 3, 10_000), delay=3)
    yield _row("best_bound", partial(ddm.best_bound, drift=1.2, delay=3), "a grid", search, None)
    ours = partial(ddm.optimal_bound, drifts=[0.5, 2, 4], cost=0.08)
    solve = pyddm_model(plain, step=0.01, duration=10).solve_numerical
    yield _row("optimal_bound", ours, "one PyDDM solve", partial(solve), None)


def rows() -> Iterator[Row]:
    yield from _plain()
    yield from _worst_over_settings()
    yield from _variability()
    yield from _collapsing()
    yield from _closed_forms()

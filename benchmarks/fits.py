"""Fits and reading files, beside the peers and plain pandas."""

import logging
import statistics
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pyddm
from hddm_wfpt import wfpt
from scipy.optimize import minimize

import ddm_helpers as ddm
from ddm_helpers.models.moving import solve_named

from .measure import Row, peak_memory, seconds

rng = np.random.default_rng(0)
_PEER = "hddm-wfpt, L-BFGS-B"


def _hddm_fit(trials: pd.DataFrame, *, start: bool = False) -> float:
    """One likelihood call per coherence, from a fair guess, and without standard errors."""
    groups = [(coh, (own.rt * own.choice).to_numpy()) for coh, own in trials.groupby("coh")]

    def cost(x: np.ndarray) -> float:
        place = x[3] if start else 0.5
        settings = {"err": 1e-9, "p_outlier": 0.02, "w_outlier": 0.25}
        return -sum(
            wfpt.wiener_like(rt, 10 * x[0] * coh, 0, 2 * x[1], place, 0, x[2], 0, **settings)
            for coh, rt in groups
        )

    limits = [(-3, 3), (0.3, 3), (0, 0.6), (0.1, 0.9)][: 3 + start]
    return minimize(cost, [0.5, 1, 0.2, 0.5][: 3 + start], method="L-BFGS-B", bounds=limits).fun


def _fit(trials: pd.DataFrame, **options: object) -> object:
    solve_named.cache_clear()
    return ddm.fit(trials, drift_per="coh", lapse=0.02, lapse_window=2.0, quiet=True, **options)


def _default_fit(trials: pd.DataFrame, **options: object) -> object:
    return ddm.fit(trials, drift_per="coh", quiet=True, **options)


def _render(plot: Callable, what: object) -> None:
    plot(what)
    plt.gcf().canvas.draw()
    plt.close()


def _regression() -> Iterator[Row]:
    """The peer gets the design matrix ready-made, a fixed lapse and a fair guess."""
    for n in (400, 4000, 40_000):
        value, theta, zeros = rng.uniform(-1, 1, n), rng.normal(size=n), np.zeros(n)
        model = ddm.DDM(drift=0.3 + 1.8 * value, bound=0.95 + 0.08 * theta, non_decision=0.34)
        trials = model.simulate(n, rng=rng).assign(value=value, theta=theta)
        signed, half = (trials.rt * trials.choice).to_numpy(), zeros + 0.5

        def cost(x: np.ndarray, own: tuple = (signed, value, theta, zeros, half)) -> float:
            signed, value, theta, zeros, half = own
            v, a = x[0] + x[1] * value, 2 * (x[2] + x[3] * theta)
            arrays = signed, v, zeros, a, half, zeros, zeros + x[4], zeros
            return -wfpt.wiener_logp_array(*arrays, 1e-9, p_outlier=0.01, w_outlier=0.05).sum()

        limits = [(-3, 3), (-5, 5), (0.7, 3), (-0.15, 0.15), (0, 0.6)]
        theirs = partial(minimize, cost, [0, 1, 1, 0, 0.2], method="L-BFGS-B", bounds=limits)
        ours = partial(ddm.fit, trials, drift="value", bound="theta", quiet=True)
        same_model = ours(lapse=0.01, lapse_window=10)
        note = f"minima {same_model.neg_log_likelihood:.2f} and {theirs().fun:.2f}"
        goal = 3 if n >= 4000 else None
        yield Row(
            f"fit two regressors, {n:,} trials", seconds(ours), _PEER, seconds(theirs), goal, note
        )
        result = ours()
        for plot in (ddm.plots.fit, ddm.plots.quantile_probability):
            took = seconds(partial(_render, plot, result))
            yield Row(
                f"plots.{plot.__name__}, {n:,} trials",
                took,
                "a histogram",
                seconds(partial(_render, plt.hist, signed)),
            )
        drawn = seconds(partial(model.simulate, n, rng=rng))
        plain = seconds(partial(ddm.DDM(drift=1, bound=1).simulate, n, rng=rng))
        yield Row(f"simulate, a value for each of {n:,} trials", drawn, "one model for all", plain)


def _made_up(n: int) -> pd.DataFrame:
    k, bound, delay = rng.uniform([8, 0.55, 0.25], [16, 0.7, 0.4])
    parts = [
        ddm.DDM(drift=k * coh, bound=bound, non_decision=delay)
        .simulate(n // 4, rng=rng)
        .assign(coh=coh)
        for coh in (0.04, 0.08, 0.16, 0.32)
    ]
    return pd.concat(parts, ignore_index=True).query("rt < 2")


def _pyddm_fit(trials: pd.DataFrame) -> object:
    """At PyDDM's default grid, with a local search, which is far quicker than its default."""
    logging.getLogger("pyddm").setLevel(logging.ERROR)
    table = trials.assign(correct=(trials.choice > 0).astype(int))[["rt", "correct", "coh"]]
    sample = pyddm.Sample.from_pandas_dataframe(table, "rt", "correct")
    model = pyddm.gddm(
        drift=lambda coh, k: k * coh,
        bound=lambda t, b, rate: b * np.exp(-rate * t),
        nondecision="delay",
        parameters={"k": (0, 20), "b": (0.5, 3), "rate": (0, 4), "delay": (0, 0.4)},
        conditions=["coh"],
        T_dur=2,
    )
    return model.fit(sample, fitting_method="simplex", verbose=False)


def _monkey() -> Iterator[Row]:
    monkey = ddm.data.monkeys().query("subject == 1 and 0.1 < rt < 1.65")
    theirs = seconds(partial(_hddm_fit, monkey))
    yield Row("fit monkey 1, default", seconds(partial(_default_fit, monkey)), _PEER, theirs, 2)
    for name, free in (("centred", ()), ("free start", "start")):
        ours, theirs = (
            partial(_fit, monkey, free=free),
            partial(_hddm_fit, monkey, start=bool(free)),
        )
        note = f"minima {ours().neg_log_likelihood:.3f} and {theirs():.3f}"
        yield Row(
            f"fit monkey 1, fixed lapse, {name}", seconds(ours), _PEER, seconds(theirs), 3, note
        )
    ours = seconds(partial(_fit, monkey, collapse="exponential"))
    yield Row("fit monkey 1, collapsing", ours, "PyDDM", seconds(partial(_pyddm_fit, monkey)), 2)


def rows() -> Iterator[Row]:
    if ddm.data.available():
        yield from _monkey()
    yield from _regression()
    for n in (100, 10_000, 1_000_000):
        sets = [_made_up(n) for _ in range(20 if n < 1000 else 1)]  # small fits vary in their work
        default, mine, peers = (
            statistics.mean([seconds(partial(f, one), budget=0.1) for one in sets])
            for f in (_default_fit, _fit, _hddm_fit)
        )
        trials = sets[0]
        yield Row(f"fit {n:,} trials, default", default, _PEER, peers)
        yield Row(
            f"fit {n:,} trials, fixed lapse",
            mine,
            _PEER,
            peers,
            1,
            peak_memory(partial(_fit, trials)),
        )
        with tempfile.TemporaryDirectory() as folder:
            trials.round(4).to_csv(path := Path(folder, "trials.csv"), index=False)
            ours, theirs = partial(ddm.read_trials, path), partial(pd.read_csv, path)
            times, peak = (seconds(ours), seconds(theirs)), peak_memory(ours)
        yield Row(f"read_trials, {n:,} rows", times[0], "pandas.read_csv", times[1], None, peak)
    group = pd.concat([_made_up(500).assign(subject=subject) for subject in range(100)])
    with tempfile.TemporaryDirectory() as folder:
        for subject, own in group.groupby("subject"):
            own.round(4).to_csv(Path(folder, f"{subject}.csv"), index=False)
        ours = seconds(partial(ddm.read_trials, folder))
        theirs = seconds(lambda: pd.concat(map(pd.read_csv, Path(folder).iterdir())))
    yield Row("read_trials, a folder of 100 files", ours, "pandas.read_csv", theirs)
    ours = seconds(partial(_fit, group, each="subject"))
    theirs = seconds(lambda: [_hddm_fit(own) for _, own in group.groupby("subject")])
    yield Row("fit 100 subjects of 500 trials", ours, _PEER, theirs, 1)

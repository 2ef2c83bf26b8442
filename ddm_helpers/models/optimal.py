"""Where the start and the bound should be. The noise is 1, and a right choice earns 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit, wrightomega

from . import validate

# A walk that is looked at only now and then overshoots by this many of its steps' standard
# deviations, so its best bound is that much lower than in continuous time (Siegmund's correction).
OVERSHOOT = 0.5825971579390107
_SHOWN = 10.0  # seconds
_OUTLASTED = 4.0  # mean decision times. Fewer than one path in a hundred lasts longer
_MOST_WORK = 5 * 10**9


def start_for_prior(*, prior: float, drift: float) -> float:
    """The start that stands for a `prior` probability of state +1, when the drift is ±`drift`.

    >>> round(start_for_prior(prior=0.75, drift=1), 3)
    0.549
    """
    if not 0 < validate.finite("prior", prior) < 1:
        raise ValueError(f"prior must be above 0 and below 1; got {prior}")
    return float(logit(prior)) / (2 * validate.positive("drift", drift))


def reward_rate(*, drift: float, bound: ArrayLike, delay: float, penalty: float = 0.0) -> Any:
    """Right choices per second from a centred start (Bogacz et al. 2006).

    `delay` is all the time in a trial that is not decision time. An error adds `penalty` more.

    >>> reward_rate(drift=1, bound=[0.5, 1], delay=2).round(3).tolist()
    [0.328, 0.319]
    """
    bounds, drift = validate.numbers("bound", bound), validate.positive("drift", drift)
    validate.every("bound", bounds, np.isfinite(bounds) & (bounds >= 0), "0 or more")
    errors, time = expit(-2 * drift * bounds), bounds / drift * np.tanh(drift * bounds)
    time += validate.positive("delay", delay) + errors * validate.not_negative("penalty", penalty)
    return (1 - errors) / time


def best_bound(*, drift: float, delay: float, penalty: float = 0.0) -> float:
    """The bound with the highest reward rate.

    With y = 2 drift bound, it solves exp(y) - 1 = 2 drift^2 (delay + penalty) - y.

    >>> round(best_bound(drift=1, delay=2), 3)
    0.653
    """
    wait = validate.positive("delay", delay) + validate.not_negative("penalty", penalty)
    total = 2 * validate.positive("drift", drift) ** 2 * wait
    y = total / 2 if total < 1e-8 else math.log(wrightomega(total + 1).real)
    return y / (2 * drift)


@dataclass(frozen=True)
class Policy:
    """At each `time`, the evidence at which to stop, and the chance of being right on doing so."""

    time: np.ndarray
    bound: np.ndarray
    confidence: np.ndarray


def optimal_bound(
    *,
    drifts: Sequence[float],
    cost: float,
    weights: Sequence[float] | None = None,
    horizon: float | None = None,
    time_step: float | None = None,
) -> Policy:
    """The bound that earns most, by dynamic programming (Drugowitsch et al. 2012).

    A trial's drift is plus or minus one of `drifts`, with probabilities in proportion to
    `weights`. Each second costs `cost`. The result covers 10 s of a trial that has no end. With a
    `horizon`, a choice is forced then, which pulls the bound down as it nears. The step is 0.01 s,
    or what the drifts and the cost need.

    >>> round(float(optimal_bound(drifts=[1], cost=0.1).bound[0]), 2)
    1.35
    """
    speeds = np.atleast_1d(validate.numbers("drifts", drifts))
    shares = np.ones(speeds.shape) if weights is None else validate.numbers("weights", weights)
    for name, values in (("drifts", speeds), ("weights", shares)):
        validate.every(name, values, np.isfinite(values) & (values >= 0), "0 or more")
    if speeds.ndim != 1 or shares.shape != speeds.shape or not speeds @ shares > 0:
        raise ValueError(f"Give a drift above 0, and one weight for each; got {drifts}, {weights}")
    speeds, shares = speeds[shares > 0], shares[shares > 0]
    cost = validate.positive("cost", cost)
    shown = _SHOWN if horizon is None else validate.positive("horizon", horizon)
    if time_step is None:  # times grow like 1 / cost, so under 0.01 the step can grow with them
        time_step = max(0.01, 1e-4 / cost)
    longest = min(validate.positive("time_step", time_step), 0.5 / speeds.max() ** 2, 0.02 / cost)
    n_steps = math.ceil(shown / longest - 1e-9)
    # No single drift has a best bound above 0.42 / sqrt(cost), but a mix with a weak one may.
    reach, step = 0.6 / math.sqrt(cost), shown / n_steps
    beyond = _SHOWN if horizon is None else 0.0
    while True:
        bound = _induce(speeds, shares, cost, step, n_steps + math.ceil(beyond / step), reach)
        if bound is None:
            reach *= 2
            continue
        # A horizon matters only to paths that could still be undecided then.
        top = bound[:n_steps].max()
        needed = _OUTLASTED * top**2 / max(1, top * speeds.min())
        if horizon is not None or beyond >= needed:
            break
        beyond = 1.5 * needed
    time, bound = np.arange(n_steps) * step, bound[:n_steps]
    logs = np.log(shares) - np.outer(time, speeds**2 / 2)
    right, wrong = (np.logaddexp.reduce(logs + s * np.outer(bound, speeds), 1) for s in (1, -1))
    return Policy(time, bound, expit(right - wrong))


def _induce(
    speeds: np.ndarray, shares: np.ndarray, cost: float, step: float, n_steps: int, reach: float
) -> np.ndarray | None:
    """The bound at each time, or None if it goes past `reach`.

    Values are weighted by the likelihood of the evidence against pure noise. The expectation one
    step ahead is then a plain Gaussian average, the same at every time.
    """
    spread = math.sqrt(step)
    size = math.ceil(3 * (reach / spread + 6))
    if size > 3000 or n_steps * (size**2 + 10_000) > _MOST_WORK or speeds.max() * reach > 500:
        raise ValueError(
            f"{n_steps:,} steps over {size:,} levels of evidence are too many. "
            "Shorten horizon, or raise time_step or cost."
        )
    x = np.arange(size) * (spread / 3)  # the problem is symmetric, so 0 and above will do
    blur = sum(np.exp(-((x[:, None] - side * x) ** 2) / (2 * step)) for side in (1, -1))
    blur = blur * np.append(0.5, np.ones(size - 1)) / (3 * math.sqrt(2 * math.pi))
    # Rates are counted from the weakest drift's, so that nothing underflows on a long horizon.
    rates = (speeds**2 - speeds.min() ** 2) / 2
    blur *= math.exp(-(speeds.min() ** 2) / 2 * step)
    mix = shares * np.exp(-np.outer(np.arange(n_steps + 1) * step, rates))
    stop, wrong = (mix @ np.exp(side * np.outer(speeds, x)) for side in (1, -1))
    wait, value = -cost * step * (stop + wrong)[:-1], stop[-1]
    for waiting, stopping in zip(wait[::-1], stop[-2::-1], strict=True):
        waiting += blur.dot(value)  # on arrays this small, @ takes 1.6 times as long
        value = np.maximum(waiting, stopping)
    gain = wait / stop[:-1] - 1
    edge, rows = (gain <= 0).argmax(axis=1), np.arange(n_steps)
    if x[edge.max()] > reach:
        return None
    inside, outside = gain[rows, np.maximum(edge - 1, 0)], gain[rows, edge]
    crossing = x[edge] + x[1] * outside / np.where(edge > 0, inside - outside, 1)
    return np.where(edge > 0, crossing + OVERSHOOT * spread, 0)

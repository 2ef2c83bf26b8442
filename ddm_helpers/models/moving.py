"""First passage of Brownian motion with unit noise between bounds at +b(t) and -b(t).

The densities at the two bounds solve a pair of Volterra integral equations (Buonocore, Nobile &
Ricciardi 1987; Smith 2000). They are solved once, at zero drift, and `wiener.log_drift_ratio` turns
that into any drift. So one solve serves all the conditions of an experiment. A straight bound has a
closed form. docs/numerics.md gives the equations.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.linalg import solve_triangular

from . import wiener

Shape = Callable[[float], float]
SHAPES: dict[str, Shape] = {"linear": lambda x: 1 - x, "exponential": lambda x: math.exp(-x)}
# The kernel vanishes like a square root where the two times meet. Giving that end the weight
# -zeta(-1/2) raises the order of the trapezoid rule from 1.5 to 2.5.
_END_WEIGHT = 0.2078862249773545
_MOST_SPEED = 1e6  # the bound's first speed, in heights per unit of that clock
_MOST_RESOLVED = 150  # the same speed. Beyond it, `_grid` adds no more steps, which cost dearly
_SETTLED_CLOCK = 3.0  # by then the paths have forgotten their start, and the approximation holds
_SMALLEST = 1e-4  # of the peak. Below it the solver's own error would swamp the density


class Straight:
    """The exact solution for the bound `bound * (1 - rate * t)`.

    Like `Moving`, it stops the bound just short of closing, at the time `last`, so that a slower
    trial has a finite log density with a slope that a fit can follow.
    """

    def __init__(self, rate: float, bound: float, start: float) -> None:
        self._bound, self._start, self.closing_speed = bound, start, rate * bound
        _check_speed(self.closing_speed, bound)
        self.last = 1 / (rate + 1 / (wiener.LONGEST * bound**2))

    def log_density(
        self, time: np.ndarray, choice: np.ndarray, drift: wiener.Values, drift_sd: wiener.Values
    ) -> np.ndarray:
        bound, start, slope = self._bound, self._start, -self.closing_speed
        moved = np.minimum(time, self.last)
        b = bound + slope * moved
        clock = (moved / bound + (time - moved) / b) / b
        logs = wiener.log_driftless(clock, choice, 1.0, start / bound)
        logs += _log_scaling(b, slope, bound, slope, start)
        return logs + wiener.log_drift_ratio(time, choice * b - start, drift, drift_sd)


class Moving:
    """The solution for the bound `bound * shape(rate * t)`. The error falls like grid^-2.5."""

    def __init__(self, shape: Shape, rate: float, bound: float, start: float, grid: int) -> None:
        def height(time: float) -> float:
            return bound * float(shape(rate * time))

        time, b, slope = _grid(height, bound - abs(start), grid)
        self._start, self.first, self.last = start, time[0], time[-1]
        self.closing_speed = max(0.0, -slope.min())
        weights = _weights(time)
        logs = _adiabatic(time, b, slope, bound, start)
        rough = np.exp(logs).sum(axis=0) * weights
        n = int(np.flatnonzero(rough >= _SMALLEST * rough.max())[-1]) + 1
        solved = _solve(time[:n], weights[:n], b[:n], slope[:n], start)
        if solved[:, -1].sum() * weights[n - 1] > 2 * rough[n - 1]:
            # The approximation has lost paths that a slowing bound leaves for later.
            clock = np.cumsum(weights / b**2)
            n = max(n, int(np.searchsorted(clock, _SETTLED_CLOCK)))
            solved = _solve(time[:n], weights[:n], b[:n], slope[:n], start)
        # The tail, and anything too small to trust, follows the approximation from there on.
        # Trusted means above a thousandth of the approximation, and above the rounding error.
        rounding = 1e-9 * np.abs(solved).sum(axis=0) + 1e-200
        for side in range(2):
            least = np.maximum(1e-3 * np.exp(logs[side, :n]), rounding)
            trusted = np.flatnonzero(solved[side] > least)
            gap = np.log(solved[side, trusted]) - logs[side, trusted]
            logs[side] += np.interp(np.arange(time.size), trusted, gap) if gap.size else 0
        if not abs((total := np.exp(logs).sum(axis=0) @ weights) - 1) < 0.01:
            raise ValueError(
                f"collapse changes too abruptly for grid={grid}: the probabilities add up to "
                f"{total:.3g}. Use a bound without jumps, or a larger grid."
            )
        # Without its sharp onset, the log density is smooth enough to interpolate.
        smooth = logs - _onset(time, np.array([[1], [-1]]) * b - start)
        self._spline = CubicSpline(np.log(time), np.vstack([smooth, b]).T)
        self._decay = math.pi**2 / 8 / b[-1] ** 2

    def log_density(
        self, time: np.ndarray, choice: np.ndarray, drift: wiener.Values, drift_sd: wiener.Values
    ) -> np.ndarray:
        smooth = self._spline(np.log(np.clip(time, self.first, self.last)))
        upper, lower, b = np.moveaxis(smooth, -1, 0)
        travelled = choice * b - self._start
        logs = np.where(choice > 0, upper, lower) + _onset(np.minimum(time, self.last), travelled)
        logs -= self._decay * np.maximum(time - self.last, 0)
        return logs + wiener.log_drift_ratio(time, travelled, drift, drift_sd)


def solve(
    shape: str | Shape, rate: float, bound: float, start: float, grid: int
) -> Straight | Moving:
    """Only named shapes are remembered: a function may read a value that has changed since."""
    if shape == "linear":
        return Straight(rate, bound, start)
    if callable(shape):
        return Moving(shape, rate, bound, start, grid)
    return solve_named(shape, rate, bound, start, grid)


@lru_cache(64)
def solve_named(shape: str, rate: float, bound: float, start: float, grid: int) -> Moving:
    return Moving(SHAPES[shape], rate, bound, start, grid)


def _check_speed(speed: float, bound: float) -> None:
    if not speed * bound <= _MOST_SPEED:
        raise ValueError(
            "collapse changes too abruptly: the bound moves far before the evidence does. "
            "Lower collapse_rate or bound."
        )


def _onset(time: np.ndarray, travelled: np.ndarray) -> np.ndarray:
    return -(travelled**2) / (2 * time) - 1.5 * np.log(time)


def _grid(height: Shape, nearest: float, grid: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Times, with the bound and its slope at each.

    Paths feel time through the clock whose rate is 1 / b^2. Steps on that clock grow
    geometrically from the very earliest decisions on, and then become even, so the grid is fine
    wherever the bound is low. `grid` steps cover the part where nearly all decisions fall.
    """
    bound, step = height(0), 16 / grid
    # The first time comes before either noise or the bound's own motion has covered much ground.
    speed = abs(height(1e-9 * nearest**2) - bound) / (1e-9 * nearest**2)
    _check_speed(speed, bound)
    # At a thousandth of nearest^2, the density is still e^-500 of its peak.
    first = math.log(1e-3 * (nearest / bound) ** 2 / max(1, 0.02 * speed * nearest))
    place, rows = first, []  # the clock is log(1 + exp(place))
    time = math.exp(first) * bound**2
    share = 1 / max(1, speed * bound / _MOST_RESOLVED)
    while place < wiener.LONGEST:
        nudge = 1e-6 * time
        b, slope = height(time), (height(time + nudge) - height(time - nudge)) / (2 * nudge)
        if not (b > 0 and math.isfinite(b + slope) and time < 1e6 * bound**2):
            raise ValueError(
                f"collapse must give a bound that is finite, falls to 0 without a jump if at all, "
                f"and does not grow without limit; it is {b / bound:g} of its start at {time:g} s."
            )
        rows.append((time, b, slope))
        pace = 1 / (1 + math.exp(-place))  # of the clock, as `place` grows
        # Where the bound bends, the kernel is 1 / slope^2 wide, and the steps must resolve it.
        bend = abs(slope - rows[-2][2]) / (time - rows[-2][0]) if len(rows) > 1 else 0
        advance = step / (1 + share * b * b * min(slope**2, b * bend) * pace)
        tick = math.log1p(pace * math.expm1(advance))
        elapsed = b * b * tick / (1 + b * abs(slope) * tick)
        if elapsed < 1e-10 * time:  # the bound has closed, as far as floats can tell
            break
        place, time = place + advance, time + elapsed
    time_points, heights, slopes = np.array(rows).T
    return time_points, heights, slopes


def _weights(time: np.ndarray) -> np.ndarray:
    """The trapezoid rule in the grid's own index, whose derivative is taken to fourth order."""
    weights = np.gradient(time)
    weights[2:-2] = (4 * weights[2:-2] - (time[4:] - time[:-4]) / 4) / 3
    return weights


def _adiabatic(
    time: np.ndarray, b: np.ndarray, slope: np.ndarray, bound: float, start: float
) -> np.ndarray:
    """Log densities at both bounds by a change of variables: exact for a straight bound."""
    clock = np.cumsum(np.diff(time, prepend=0) / (b * np.append(bound, b[:-1])))
    # A bend matters only once the paths have had the time to spread out to the bounds.
    bends = np.tanh(clock) * b * np.diff(slope, prepend=slope[0])
    # The factor is half the mean of x^2 under the slowest mode, cos(pi x / 2)^2 on (-1, 1).
    bending = (1 / 6 - 1 / math.pi**2) * np.cumsum(bends)
    sides = [wiener.log_driftless(clock, np.array(side), 1.0, start / bound) for side in (1, -1)]
    return np.array(sides) + _log_scaling(b, slope, bound, slope[0], start) + bending


def _log_scaling(
    b: np.ndarray, slope: wiener.Values, bound: float, first_slope: float, start: float
) -> np.ndarray:
    """The factor between the density at the bound `b`, and that at a flat bound on the clock."""
    return (first_slope * start**2 / bound - math.log(bound) - slope * b) / 2 - 1.5 * np.log(b)


def _solve(
    time: np.ndarray, weights: np.ndarray, b: np.ndarray, slope: np.ndarray, start: float
) -> np.ndarray:
    """The densities at the upper and the lower bound. Their sum and difference decouple."""

    def flux(gap: np.ndarray, elapsed: np.ndarray, speed: np.ndarray) -> np.ndarray:
        pace = gap / elapsed
        return (pace - speed) * np.exp(np.maximum(-0.5 * gap * pace, -600)) / np.sqrt(elapsed)

    later, earlier = np.tril_indices(time.size, -1)
    elapsed, scale = time[later] - time[earlier], 1 / math.sqrt(2 * math.pi)
    same, other = (flux(b[later] - side * b[earlier], elapsed, slope[later]) for side in (1, -1))
    upper, lower = (scale * flux(b - side * start, time, slope) for side in (1, -1))
    diagonal = 1 + _END_WEIGHT * scale * weights * np.append(0, same[later == earlier + 1])

    def densities(sign: int, source: np.ndarray) -> np.ndarray:
        matrix = np.diag(diagonal)
        matrix[later, earlier] = (same + sign * other) * (scale * weights[earlier])
        return solve_triangular(matrix, source, lower=True, check_finite=False)

    total = densities(1, upper + lower)
    difference = densities(-1, upper - lower) if start else 0
    return np.array([total + difference, total - difference]) / 2

"""The search for the population with the highest marginal likelihood.

Each round sums up every person's likelihood over their posterior, fits the population to those
summaries, and moves the posteriors. Where that stands still, the marginal likelihood is level.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from . import starts
from .person import Person
from .population import Population, best_covariance, inverse, owed_to_the_covariance

_PLAIN_ROUNDS, _MOST_ROUNDS = 7, 25  # most classes settle within the first number
_SETTLED = 0.03  # standard errors, moved by any mean in a round
# A summary counts in full if this share of its draws do, and never for less than the second number.
# Without that, fits of 12 values a person to Cavanagh et al.'s data swung by 2 standard errors.
_ENOUGH_DRAWS, _LEAST_WEIGHT = 0.4, 0.3
_LONGEST_STEP = 0.3  # of a common parameter's scale, in a round
Progress = Callable[[Sequence[Person], str], Iterable[Person]]


@dataclass(frozen=True)
class Hierarchy:
    """`variances` holds each person's part in the covariance of the mean.

    `between` is the part of their sum that is owed to the spread between people, and `extra`
    is to be added for the uncertainty of that spread.
    """

    population: Population
    variances: np.ndarray
    between: np.ndarray
    extra: np.ndarray
    converged: bool


def fit_population(people: Sequence[Person], scales: np.ndarray, progress: Progress) -> Hierarchy:
    """`scales` has an entry for each searched number. Leaves each person at their posterior."""
    population = _first_population(people, scales)
    for person in progress(people, "Shrinking"):
        person.update_guessing(population.mean)
        person.find_peak(population)
    n_own, k = len(population.covariance), people[0].likelihood.n_coefficients
    precision = shift = np.zeros(1)
    for count in range(1, _MOST_ROUNDS + 1):
        summaries = [person.summary(population) for person in progress(people, f"Round {count}")]
        new_precision, new_shift = map(np.array, zip(*summaries, strict=True))
        weight = _weights(people, count)
        precision = precision + weight[:, None, None] * (new_precision - precision)
        shift = shift + weight[:, None] * (new_shift - shift)
        before = population.mean
        population = Population(before, best_covariance(precision, shift, population))
        information, score = population.marginal(precision, shift)
        error = inverse(information.sum(axis=0))
        step = error @ score.sum(axis=0)
        # The common entries move no further than is safe, and the mean then suits them.
        reach = _LONGEST_STEP * scales[n_own:]
        common = np.abs(before[n_own:] + np.clip(step[n_own:], -reach, reach)) - before[n_own:]
        while k > n_own and not all(p.allows(before + np.pad(common, (n_own, 0))) for p in people):
            common = common / 2 * (np.abs(common) > 1e-9)
        total, pull = information.sum(axis=0)[:n_own], score.sum(axis=0)[:n_own]
        step = np.append(
            np.linalg.solve(total[:, :n_own], pull - total[:, n_own:] @ common), common
        )
        population = Population(before + step, population.covariance)
        for person, place, covariance in zip(
            people, *population.people(precision, shift), strict=True
        ):
            person.update_guessing(before)
            person.move(place, covariance, population.mean)
        if converged := count > 2 and (step**2 < _SETTLED**2 * np.diag(error))[:k].all():
            break
    weights = (error @ information)[:, :, :n_own]
    between = (weights @ population.covariance @ weights.swapaxes(1, 2)).sum(axis=0)
    own = slice(n_own)
    score = (score - information @ step)[:, own]
    extra = owed_to_the_covariance(weights, information[:, own, own], score)
    return Hierarchy(population, error @ information @ error, between, extra, bool(converged))


def _weights(people: Sequence[Person], count: int) -> np.ndarray:
    """Of each person's summary in round `count`, against their earlier ones.

    One that rests on few draws is noisy, and would send the next draws further astray. Where
    sampling noise still keeps the rounds from settling, they are averaged.
    """
    shares = np.array([person.effective_share for person in people])
    trust = np.clip(shares / _ENOUGH_DRAWS, _LEAST_WEIGHT if count > 1 else 1, 1)
    return np.minimum(trust, 1 / max(count - _PLAIN_ROUNDS + 1, 1))


def _first_population(people: Sequence[Person], scales: np.ndarray) -> Population:
    """From the medians of separate fits, which a few wild ones do not upset."""
    likelihood, n_own = people[0].likelihood, people[0].own.size
    total = sum(person.squares for person in people)
    average = np.linalg.solve(total, sum(person.squares @ person.own for person in people))
    own = np.array([np.where(p.has, p.nearest_to(average), np.nan) for p in people])
    centre = np.nanmedian(own, axis=0)
    spread = 1.5 * np.nanmedian(np.abs(own - centre), axis=0) + 0.05 * scales[:n_own]
    guesses = np.sum([person.counts for person in people], axis=0) + 0.5
    trials = sum(person.likelihood.counts @ person.likelihood.members for person in people)
    extensions = starts.extensions(likelihood.data, likelihood.design, likelihood.fixed)
    mean = np.concatenate([centre, extensions, np.sqrt(guesses / trials)])
    for _ in range(30):
        if all(person.allows(mean) for person in people):
            break
        mean[n_own : likelihood.n_coefficients] /= 2
    return Population(mean, np.diag(spread**2))

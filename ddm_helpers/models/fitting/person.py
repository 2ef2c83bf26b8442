"""One person in a group fit: their likelihood, summed up as a Gaussian where it matters."""

import numpy as np
from scipy.linalg import block_diag

from . import starts
from .likelihood import Likelihood
from .newton import Space, climb
from .population import Population
from .search import plain_search, safe_derivatives

_DRAWS = 48  # for a person's integral. Twice as many move no mean by a tenth of its error
_COSTLY_DRAWS = 16  # for a model with spreads or a collapse
_WIDER = 1.25  # than the posterior, so that the draws reach into its long side
_LONGEST_MOVE = 3.0  # posterior standard deviations, in one round
_SHAPE = 1.0  # of the gamma distribution of people's rates of guessing: most guess little


class Person:
    """`own` and `covariance` describe the posterior of the person's own coefficients.

    Their odds of each kind of guess are the group's times `guessing`, which has a value for each
    fast kind, and one for all the slow kinds, which a few trials cannot tell apart.
    """

    def __init__(self, likelihood: Likelihood, n_own: int, rng: np.random.Generator) -> None:
        self.likelihood, self._whole, self._n_own = likelihood, likelihood, n_own
        design, k = likelihood.design, likelihood.n_coefficients
        self._space = starts.space(
            likelihood.data, design, likelihood.fixed, likelihood.scales, likelihood.guesses.size
        )
        matrices = (likelihood.data.matrices[name] for name in design.terms)
        squares = block_diag(*(1.0 if m is None else m @ m.T / m.shape[1] for m in matrices))
        self.squares = squares[:n_own, :n_own]  # of their design, for each trial
        self.has = np.diag(self.squares) > 0
        # Their trials say nothing across this projection, as of a slope on their own age.
        self._seen = self.squares @ np.linalg.pinv(self.squares, hermitian=True, rtol=1e-12)
        self.alone = plain_search(likelihood)
        self.own = self.alone.peaks[0].x[:n_own]
        odds = self.alone.peaks[0].x[n_own:] ** 2
        self.counts = odds * likelihood.counts.dot(likelihood.members) / (1 + odds.sum())
        self.guessing, self._k = np.ones(odds.size), k
        self.covariance: np.ndarray = np.zeros((n_own, n_own))
        # Mirrored, and with exactly unit covariance, so that a Gaussian is integrated exactly.
        half = max((_DRAWS if likelihood.flat else _COSTLY_DRAWS) // 2, n_own + 2)
        draws = np.linalg.qr(rng.standard_normal((half, n_own)))[0] * np.sqrt(half)
        self._draws = np.vstack([draws, -draws])
        self.effective_share = 1.0  # the effective sample size of the last summary, per draw

    def nearest_to(self, mean: np.ndarray) -> np.ndarray:
        """Their own coefficients, filled up from `mean` where their trials say nothing."""
        return mean + self._seen @ (self.own - mean)

    def allows(self, mean: np.ndarray) -> bool:
        return bool(self._space.allows(self._x(self.own[None], mean))[0])

    def update_guessing(self, mean: np.ndarray) -> None:
        """The posterior mean of their rates, given how many guesses they seem to have made.

        Each trial is judged by the rate that the other trials imply (Asuncion et al. 2009). If it
        counted for itself too, slow decisions would pass for guesses, and drifts come out high.
        """
        whole, odds = self._whole, mean[self._k :] ** 2
        alike = whole.guesses.alike
        decisions = (whole.counts - whole.members @ self.counts) @ whole.members
        made = _SHAPE + alike @ self.counts
        self.guessing = made / (_SHAPE + alike @ (odds * decisions))
        its_own = alike @ self.likelihood.chances_of_kinds(self._x(self.own[None], mean)[0])
        others = np.maximum(made[:, None] - its_own, _SHAPE) / made[:, None]
        self.likelihood = whole.with_kinds(whole.kinds * others)

    def find_peak(self, population: Population) -> None:
        """Move to the peak of the posterior."""
        own, mean, space = slice(self._n_own), population.mean, self._space
        prior = np.linalg.inv(population.covariance)

        def posterior(x: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            cost, gradient, hessian = safe_derivatives(self.likelihood, self._x(x, mean))
            pull = (x - mean[own]) @ prior
            cost = cost + (pull * (x - mean[own])).sum(axis=1) / 2
            return cost, gradient[:, own] + pull, hessian[:, own, own] + prior

        offsets = space.slack(self._x(np.zeros((1, self._n_own)), mean))[0]
        limits = Space(
            space.basis[own, own], space.even[own], space.rows[own], offsets, space.weights
        )
        x = np.array([self.nearest_to(mean[own]), mean[own]])
        # A narrow spike can be the highest peak, so take the one with the most probability.
        peaks = climb(posterior, x[limits.allows(x)], limits)
        best = min(peaks, key=lambda peak: peak.value - np.linalg.slogdet(peak.covariance)[1] / 2)
        # A little of the population's spread lets the first draws leave a limit.
        self.own, self.covariance = best.x, best.covariance + population.covariance / 400

    def summary(self, population: Population) -> tuple[np.ndarray, np.ndarray]:
        """The precision and shift of the Gaussian that gives the same posterior moments.

        They come from importance sampling. Taking the slope at the peak
        instead, as Laplace's method does, would keep the bias of separate fits.
        """
        own, mean = slice(self._n_own), population.mean
        x = self._x(self.own + _WIDER * self._draws @ np.linalg.cholesky(self.covariance).T, mean)
        allowed = self._space.allows(x)
        x, draws = x[allowed], self._draws[allowed]
        if len(x) < 2:
            x, draws = self._x(self.own[None], mean), 0 * self._draws[:1]
        cost, gradient, hessian = safe_derivatives(self.likelihood, x)
        apart = x[:, own] - mean[own]
        prior = (np.linalg.solve(population.covariance, apart.T).T * apart).sum(axis=1)
        logs = np.nan_to_num((draws**2).sum(axis=1) / 2 - prior / 2 - cost, nan=-np.inf)
        weights = np.exp(logs - logs.max())
        weights /= weights.sum()
        self.effective_share = 1 / weights.dot(weights) / len(self._draws)
        centre, gradient, hessian = self._regression(
            x, np.nan_to_num(gradient), np.nan_to_num(hessian), weights
        )

        roots, likelihood = centre[self._k :], self.likelihood
        expected = (likelihood.counts / (1 + likelihood.members @ roots**2)) @ likelihood.members
        self.counts = np.maximum(roots**2 * expected - roots * gradient[self._k :] / 2, 0)
        scale = np.append(np.ones(self._k), np.sqrt(self.guessing))
        centre, gradient, hessian = (
            centre / scale,
            gradient * scale,
            hessian * np.outer(scale, scale),
        )
        unit = self._space.basis[own, own]
        bends, axes = np.linalg.eigh(unit.T @ hessian[own, own] @ unit)
        back = np.linalg.solve(unit.T, axes)
        hessian[own, own] = (back * np.abs(bends)) @ back.T
        return hessian, hessian @ centre - gradient

    def move(self, own: np.ndarray, covariance: np.ndarray, mean: np.ndarray) -> None:
        """Towards a new posterior, as far as the last summary can be trusted."""
        step = own - self.own
        step /= max(np.sqrt(step @ np.linalg.solve(covariance, step)) / _LONGEST_MOVE, 1)
        moves = self.own + step * 0.5 ** np.arange(8)[:, None]
        if (allowed := self._space.allows(self._x(moves, mean))).any():
            self.own = moves[allowed.argmax()]
        self.covariance = (covariance + covariance.T) / 2

    def _regression(
        self, x: np.ndarray, gradients: np.ndarray, hessians: np.ndarray, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The mean point and gradient, and the slope of the gradient on the person's own entries.

        By Stein's identity, that slope gives the Gaussian the posterior's own covariance. The mean
        Hessian is larger, and serves as the weight of two draws, in case few draws count.
        """
        own, centre, gradient = slice(self._n_own), weights @ x, weights @ gradients
        hessian, apart = np.tensordot(weights, hessians, 1), (x - centre)[:, own]
        left = gradients - gradient - apart @ hessian[own]
        squares = (apart.T * weights) @ apart + 2 * weights.dot(weights) * self.covariance
        slope = self._seen @ np.linalg.solve(squares, (apart.T * weights) @ left)
        left -= apart @ slope
        hessian[own] += slope
        hessian[self._n_own :, own] = hessian[own, self._n_own :].T
        hessian[self._n_own :, self._n_own :] -= ((left.T * weights) @ left)[
            self._n_own :, self._n_own :
        ]
        return centre, gradient, (hessian + hessian.T) / 2

    def _x(self, own: np.ndarray, mean: np.ndarray) -> np.ndarray:
        x = np.tile(mean, (len(own), 1))
        x[:, : self._n_own], x[:, self._k :] = own, mean[self._k :] * np.sqrt(self.guessing)
        return x

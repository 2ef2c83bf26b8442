"""The hierarchical fit. `python -m benchmarks.recovery groups` runs its calibration at length."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import ddm_helpers as ddm
from ddm_helpers import DDM
from ddm_helpers.models.fitting.population import (
    Population,
    best_covariance,
    owed_to_the_covariance,
)
from ddm_helpers.report import FitWarning

from .guessers import BY_BLOCK, CLASS_MEANS, a_class

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
DELAYS = "non_decision[accuracy]", "non_decision[speed]"


def assert_near(group, true):
    assert group.converged
    for name, value in true.items():
        assert group.params[name] == pytest.approx(value, abs=4 * group.stderr[name]), name


@pytest.mark.parametrize("guessing", [False, True])
def test_a_large_class_is_recovered_and_shrinkage_earns_its_place(guessing, rng):
    trials, truth = a_class(120, 60, rng, guessing)
    group = ddm.fit_group(trials, by=BY_BLOCK, quiet=True)
    assert_near(group, CLASS_MEANS)
    delay = group.difference(*DELAYS)
    assert abs(delay.estimate) < 3 * delay.stderr < 0.015
    for name in ("drift[speed]", "bound[accuracy]", "non_decision[speed]"):
        # The error of a standard deviation, doubled for the error of measuring each person
        assert group.spread[name] == pytest.approx(truth[name].std(), rel=3 * 2 / np.sqrt(240))
    alone = ddm.fit(trials, by=BY_BLOCK, each="subject", quiet=True).table
    shrunk, separate = (((t[truth.columns] - truth) ** 2).mean() for t in (group.subjects, alone))
    assert (shrunk < 0.8 * separate).all()


def test_slow_decisions_do_not_vouch_for_themselves_as_guesses():
    """Beside a fit of the true model, sampling error cancels. A bias of 0.4 errors covers 93%."""
    trials = a_class(150, 120, np.random.default_rng(0))[0]
    default = ddm.fit_group(trials, by=BY_BLOCK, quiet=True)
    true = ddm.fit_group(trials, by=BY_BLOCK, lapse=1e-6, quiet=True)
    for name in CLASS_MEANS:
        assert abs(default.params[name] - true.params[name]) < 0.4 * true.stderr[name], name


def test_intervals_cover_in_small_classes(rng):
    groups = [ddm.fit_group(a_class(15, 60, rng)[0], by=BY_BLOCK, quiet=True) for _ in range(20)]
    checks = [(g.interval("bound[speed]"), 0.7) for g in groups]
    checks += [(g.difference(*DELAYS).interval, 0) for g in groups]
    covered = sum(low < true < high for (low, high), true in checks)
    assert stats.binomtest(covered, len(checks), 0.95).pvalue > 1e-3


def test_with_gaussian_people_it_is_the_textbook_answer(rng):
    values = rng.normal(3, 5, 40)  # each measured with a variance of 1
    precision, shift = np.ones((40, 1, 1)), values[:, None]
    covariance = best_covariance(precision, shift, Population(np.zeros(1), np.eye(1)))
    assert covariance.item() == pytest.approx(values.var(ddof=1) - 1, rel=0.01)
    information, _ = Population(np.zeros(1), covariance).marginal(precision, shift)
    assert information.sum() ** -0.5 == pytest.approx(stats.sem(values), rel=0.01)


def test_errors_allow_for_a_spread_that_is_estimated(rng):
    """People do not differ in their second value, and those with a high first are measured best."""
    scores = []
    for _ in range(300):
        first = rng.normal(size=60)
        sure = 8 * np.exp(1.2 * first)
        precision = np.array([np.diag([100, weight]) for weight in sure])
        seen = np.c_[first, 0 * first] + rng.normal(size=(60, 2)) / np.c_[10 + 0 * sure, sure**0.5]
        shift = (precision @ seen[..., None])[..., 0]
        covariance = best_covariance(precision, shift, Population(np.zeros(2), np.eye(2)))
        information, score = Population(np.zeros(2), covariance).marginal(precision, shift)
        mean = (error := np.linalg.inv(information.sum(axis=0))) @ score.sum(axis=0)
        extra = owed_to_the_covariance(error @ information, information, score - information @ mean)
        scores.append(mean[1] / np.sqrt([error[1, 1], error[1, 1] + extra[1, 1]]))
    without, with_it = np.std(scores, axis=0)
    assert with_it == pytest.approx(1, abs=3 / np.sqrt(2 * 300))
    assert without > 1 + 3 / np.sqrt(2 * 300)


def test_two_groups_of_people_are_compared(rng):
    who = np.repeat(np.arange(30), 150)
    bounds = rng.normal(0.8, 0.08, 30) + 0.3 * (np.arange(30) < 10)
    trials = DDM(drift=1.3, bound=bounds[who], non_decision=0.3).simulate(who.size, rng=rng)
    trials = trials.assign(id=who, age=np.where(who < 10, "old", "young"))
    group = ddm.fit_group(trials, subject="id", by={"bound": "age"})
    gap = group.difference("bound[old]", "bound[young]")
    assert gap.estimate == pytest.approx(0.3, abs=3 * gap.stderr)
    assert gap.stderr == pytest.approx(0.09 * np.sqrt(1 / 10 + 1 / 20), rel=0.5)
    assert group.subjects["bound[old]"].notna().tolist() == [True] * 10 + [False] * 20


def test_a_regressor_a_deadline_and_a_common_spread(rng):
    who, theta = np.repeat(np.arange(10), 300), rng.normal(size=3000)
    bound = rng.normal(1, 0.1, 10)[who] + 0.08 * theta
    trials = DDM(drift=1.5, bound=bound, non_decision=0.3, drift_sd=1).simulate(3000, rng=rng)
    trials = trials.where(trials.rt < 2).assign(subject=who, theta=theta)
    group = ddm.fit_group(trials, bound="theta", free="drift_sd", deadline=2, lapse=0.001)
    assert_near(group, {"drift": 1.5, "bound": 1, "bound[theta]": 0.08, "drift_sd": 1})
    assert group.spread["drift_sd"] == 0
    total = group.combination({"bound": 1, "bound[theta]": 2})
    assert total.estimate == pytest.approx(group.model(theta=2).bound)


def test_a_person_with_no_errors_and_a_condition_that_someone_missed(rng):
    trials, _ = a_class(12, 80, rng)
    trials.loc[trials.subject == 0, "choice"] = 1
    trials = trials[(trials.subject != 1) | (trials.block == "speed")]
    trials = trials[(trials.subject != 2) | (np.arange(len(trials)) % 80 == 0)]  # two trials
    assert_near(group := ddm.fit_group(trials, by=BY_BLOCK, quiet=True), CLASS_MEANS)
    assert group.subjects["drift[speed]"].idxmax() == 0
    assert group.subjects["drift[speed]"].max() < 3
    assert group.subjects["bound[accuracy]"].isna().tolist() == [False, True] + [False] * 10


def test_many_slopes_that_nobody_differs_in(rng):
    theta, dbs = rng.normal(size=2000), rng.integers(2, size=2000)
    trials = DDM(drift=0.5, bound=1, non_decision=0.4).simulate(2000, rng=rng)
    trials = trials.assign(subject=np.arange(2000) % 14, theta=theta, dbs=dbs)
    group = ddm.fit_group(trials, **dict.fromkeys(BY_BLOCK, "dbs * theta"))
    assert_near(group, {name: 0 for name in group.params if "[" in name})


def test_a_fit_repeats_whatever_the_unit_of_evidence(rng):
    trials, _ = a_class(8, 60, rng)
    usual, scaled = ddm.fit_group(trials), ddm.fit_group(trials, noise=0.1)
    assert scaled.subjects.bound.tolist() == pytest.approx(0.1 * usual.subjects.bound)


def test_someone_at_chance_is_named(rng):
    trials, _ = a_class(10, 100, rng)
    trials.loc[trials.subject == 4, "choice"] = np.resize([1, -1], 200)
    with pytest.warns(FitWarning, match=r"guessing \(subject 4\).*ddm.screen"):
        ddm.fit_group(trials)


def test_hurrying_lowers_the_bound_of_37_people_and_not_their_drift(published):
    trials = ddm.data.speed_accuracy(keep_missing=True)
    group = ddm.fit_group(
        trials[trials.subject.map(ddm.screen(trials).keep)], by=BY_BLOCK, quiet=True
    )
    bound, drift = (group.difference(f"{n}[accuracy]", f"{n}[speed]") for n in ("bound", "drift"))
    assert bound.interval[0] < 0.83 - 0.67 < bound.interval[1] < 0.25
    assert drift.interval[0] < 0 < drift.interval[1]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda t: t[t.subject == 0], {}, "names one person.*Use ddm.fit"),
        (lambda t: t, {"subject": "sub"}, "no column 'sub'"),
        (lambda t: t.assign(rt=t.rt.where(t.subject > 0)), {"deadline": 9}, "'0' never responded"),
        (lambda t: t[(t.block == "speed") | (t.subject == 0)], {"by": BY_BLOCK}, "Fewer than two"),
        (lambda t: t, {"each": "block"}, "Cannot fit or fix each"),
        (lambda t: t.assign(n=np.arange(len(t)) % 50), {"by": {"drift": "n"}}, "from 1 to 40"),
    ],
)
def test_bad_input_is_named(change, options, message, rng):
    with pytest.raises(ValueError, match=message):
        ddm.fit_group(change(a_class(4, 30, rng)[0]), **options)


def test_two_people_get_a_wide_interval_and_a_warning(rng):
    with pytest.warns(FitWarning, match="2 people are too few"):
        group = ddm.fit_group(a_class(2, 100, rng)[0])
    assert np.ptp(group.interval("bound")) > 8 * group.stderr["bound"]
    with pytest.raises(ValueError, match="There is no 'bonud'. The names are 'drift'"):
        group.difference("bonud", "drift")
    assert isinstance(group.subjects, pd.DataFrame)


def test_a_slope_on_a_trait_of_each_person(rng):
    age, who = rng.uniform(20, 80, 30), np.repeat(np.arange(30), 100)
    bound = 0.6 + 0.008 * age + rng.normal(0, 0.08, 30)
    trials = DDM(drift=1.3, bound=bound[who], non_decision=0.3).simulate(3000, rng=rng)
    group = ddm.fit_group(trials.assign(subject=who, age=age[who]), bound="age")
    assert_near(group, {"bound": 0.6, "bound[age]": 0.008})
    assert group.stderr["bound[age]"] == pytest.approx(0.1 / age.std() / np.sqrt(30), rel=0.5)


@pytest.mark.parametrize("conflict", ["low", "high"])
def test_many_values_a_person_settle_whatever_the_rounding(published, conflict):
    trials = ddm.data.patients().query("conflict == @conflict")
    formulas = dict.fromkeys(["drift", "bound", "non_decision"], "dbs * theta")
    fits = [
        ddm.fit_group(trials.assign(rt=trials.rt * (1 + nudge)), quiet=True, **formulas)
        for nudge in (0, 1e-12, 1e-9)
    ]
    assert all(fit.converged for fit in fits)
    for name, error in fits[0].stderr.items():
        assert np.ptp([fit.params[name] for fit in fits]) < 0.02 * error, name

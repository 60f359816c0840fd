"""What the figures are said to mean."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats
from support import amounts, last, leverlab, rates, result, results, scenario_of

from engine.many_runs.comparison import Comparison, interval, plus_minus
from engine.many_runs.moments import FEWEST_FOR_AN_INTERVAL, Moments
from engine.many_runs.report import report_of
from engine.many_runs.runner import ExperimentRunner
from engine.many_runs.split import with_usual_runs
from engine.many_runs.sweeps import with_study
from engine.one_run.race import Race
from engine.play.match import replayed
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from engine.text import InputError

SWAPS = rates(0.9, 0.1, change=[{"after": 50, "means": [0.1, 0.9]}])


def split(machine, pulls, runs=4000, **more):
    return last(ExperimentRunner().split(replace(scenario_of(machine, "ucb", pulls, runs), **more))).findings


def means_at_the_end(trial):
    (race := Race()).load(trial)
    return race.approach(trial.length).means[-1].tolist()


def test_a_change_after_the_last_pull_does_not_count():
    scenario = scenario_of(SWAPS, "thompson", 50)
    assert (
        results(scenario)[0].finals.mean.tolist()
        == result(rates(0.9, 0.1), "thompson", 50).finals.mean.tolist()
    )
    assert replayed(scenario, [0] * 50).means.tolist() == means_at_the_end(Trial(scenario)) == [0.9, 0.1]


def test_it_does_count_in_a_frozen_test_that_goes_on_and_when_dragged():
    assert means_at_the_end(Trial(scenario_of(SWAPS, "ucb", 50), frozen_after=50)) == [0.1, 0.9]
    assert means_at_the_end(Trial(scenario_of(rates(0.9, 0.1), "ucb", 50)).with_mean(0, 0.4, 50)) == [
        0.4,
        0.1,
    ]


def test_the_truth_of_a_drifting_match_is_that_of_its_last_pull():
    match = replayed(scenario_of(amounts(0, 0, sd=0, drift=1), "ucb", 5), [0] * 5)
    assert match.means[0] == match.you.paid[-1]


@pytest.mark.parametrize(
    "machine", [rates(0.3, 0.3), rates(0.1, 0.9, change=[{"after": 9, "means": [0.5, 0.5]}])]
)
def test_equal_levers_have_no_winner_to_name(machine):
    found = split(machine, 100, 200)
    assert [found.as_json()[side]["names_best"] for side in ("even", "bandit")] == [None, None]
    assert [row[-1] for row in found.readable_table()] == ["—", "—"]


def test_a_split_is_no_surer_than_the_evidence():
    a, b = stats.beta(21, 981), stats.beta(27, 975)
    chance = integrate.quad(lambda x: b.pdf(x) * a.cdf(x), 0, 0.1)[0]
    found = split(rates(0.02, 0.026, trials=[1000, 1000], names=["A", "B"]), 20_000)
    assert (found.favourite.lever, found.favourite.chance) == (1, pytest.approx(chance, abs=0.004))
    assert "“B” really is the best is 81%" in str(found.premise())
    luck = np.random.default_rng(1)
    truths = np.array([a.rvs(10**5, luck), b.rvs(10**5, luck)])
    wins = luck.binomial(10_000, truths) + luck.random(truths.shape)
    even = found.results[0]
    assert even.final("names_best").mean == pytest.approx(
        np.mean(wins.argmax(0) == truths.argmax(0)), abs=0.017
    )
    assert even.regret.mean == pytest.approx(
        10_000 * np.abs(truths[0] - truths[1]).mean(), abs=4 * even.regret.se
    )


def test_amounts_carry_their_evidence_too():
    found = split(amounts(10, 11, sd=5, trials=[200, 200]), 10, 200)
    assert found.favourite.chance == pytest.approx(stats.norm.cdf(2), abs=0.004)


def test_an_even_split_splits_every_batch():
    assert split(rates(0.2, 0.6), 1000, 200, batch=1000).results[0].regret.mean == pytest.approx(200)


def test_the_split_command_gives_one_answer_from_enough_runs():
    first, second = (
        json.loads(leverlab("split", "five-slots", "--pulls", 50, "--json").stdout) for _ in range(2)
    )
    assert (first, set(first["even"]["names_best"])) == (second, {"mean", "se"})
    assert with_usual_runs(bundled("thousand-levers")).runs == 1000
    asked = json.loads(leverlab("split", "five-slots", "--runs", 300, "--seed", 4, "--json").stdout)
    assert (asked["runs"], asked["seed"]) == (300, 4)


def test_an_unfinished_comparison_has_no_leader_and_makes_no_promise():
    scenario = bundled("ten-slots", runs=200, pulls=50)
    whole = Comparison(scenario, tuple(results(scenario)))
    page = report_of(replace(whole, results=(*whole.results[:2], None, None)))
    assert ("leads" in report_of(whole), "same figures" in report_of(whole)) == (True, True)
    assert ("leads" in page, "same figures" in page, page.count("not run yet"), "Unfinished" in page) == (
        False,
        False,
        2,
        True,
    )


def test_an_interval_is_given_only_where_it_covers():
    regrets = result(rates(0.2, 0.4, 0.5, 0.6), "thompson", 500, 100_000).regrets
    samples = Moments.of(np.random.default_rng(1).choice(regrets, (4000, FEWEST_FOR_AN_INTERVAL)))
    assert np.mean(np.abs(samples.mean - regrets.mean()) <= samples.margin) > 0.93
    assert ["±" in plus_minus(Moments.of(regrets[:runs])) for runs in (5, 20, 199, 200)] == [
        False,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("mean", "margin", "words"),
    [
        (19.4745, 0.0036, "19.47"),
        (3.618, 0.055, "3.618 ± 0.055"),
        (0.0005, 0, "0.000500"),
        (1234.6, 27, "1,235 ± 27"),
    ],
)
def test_figures_have_the_digits_that_mean_something(mean, margin, words):
    assert interval(mean, margin) == words


@pytest.mark.parametrize(
    ("machine", "name", "label"),
    [
        (rates(0.1, 0.2), "ucb", "UCB c=1.41"),
        (amounts(1, 2, sd=0.35), "ucb", "UCB c=0.7"),
        (amounts(300, 310), "greedy", "Greedy, start 0"),
        (amounts(300, 310), "epsilon-greedy", "ε-greedy 0.1, start 0"),
        (rates(0.1, 0.2), "epsilon-greedy", "ε-greedy 0.1"),
    ],
)
def test_a_label_shows_what_decides_the_result(machine, name, label):
    assert scenario_of(machine, name).labels() == [label]


@pytest.mark.parametrize("policy", POLICIES.values(), ids=POLICIES)
def test_one_label_means_one_setting(policy):
    machines = rates(0.1, 0.2), rates(0.1, 0.2, 0.3), amounts(1, 2, sd=3), amounts(1, 2)
    tolds = [scenario_of(machine, "random", pulls).told for machine in machines for pulls in (50, 5000)]
    settings = {(Entry(policy).title(told), *Entry(policy).values(told).values()) for told in tolds}
    assert len(settings) == len({title for title, *_values in settings})


def test_a_study_does_not_name_a_default_that_moves_with_it():
    study = last(
        ExperimentRunner().study(with_study(scenario_of(amounts(0, 1), "ucb", runs=32), "sd", "1 4"))
    ).findings
    assert (study.labels(), [row[0] for row in study.readable_table()]) == (["UCB"], ["UCB c=2", "UCB c=8"])


def test_a_study_of_the_number_of_levers_does_not_drop_changes():
    with pytest.raises(InputError, match="changes"):
        with_study(bundled("four-changes"), "arms")

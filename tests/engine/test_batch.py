from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from support import SLOTS, TESTBED, amounts, at, rates, result, results, results_of, scenario_of, trace

from engine.many_runs.batch import KEPT_RUNS, Batch
from engine.many_runs.comparison import Comparison
from engine.many_runs.pool import run_batches
from engine.scenarios.bundled import bundled


def figures(outcome):
    return [
        array.tolist()
        for array in (
            outcome.curves.mean,
            outcome.curves.se,
            outcome.finals.mean,
            outcome.regrets,
            outcome.rewards,
        )
    ]


def test_threads_and_neighbours_change_no_digit():
    scenario = bundled("ten-slots", pulls=700, runs=1500)
    alone = results(replace(scenario, entries=scenario.entries[3:]), threads=1)[0]
    for threads in (2, 7):
        assert figures(results(scenario, threads)[3]) == figures(alone)


@pytest.mark.parametrize(("level", "runs"), [(0, 5), (0, 70), (1e6, 70)])
def test_curves_and_errors_are_those_of_the_single_runs(level, runs):
    scenario = scenario_of(amounts(level, level + 0.01, sd=0.01), "ucb", 6000, runs)
    pulls = np.array([trace(scenario, run, fast=True) for run in range(runs)])
    outcome, marks = results(scenario)[0], Batch(scenario, scenario.entries[0]).marks.astype(int)
    rewards = np.add.reduceat(pulls[:, :, at.REWARD] - level, np.append(0, marks[:-1]), axis=1) / np.diff(
        marks, prepend=0
    )
    for curve, values, origin in (
        ("regret", pulls[:, marks - 1, at.REGRET], 0),
        ("reward", rewards, level),
    ):
        assert outcome.curve(curve).mean - origin == pytest.approx(values.mean(axis=0), abs=1e-6)
        assert outcome.curve(curve).se == pytest.approx(stats.sem(values), rel=1e-3, abs=1e-9)
    assert outcome.reward.se == pytest.approx(stats.sem(pulls[:, -1, at.EARNED] - 6000 * level), rel=1e-4)
    assert outcome.final("best_at_end").mean == pytest.approx(pulls[:, -1, at.ON_BEST].mean())


def test_stopped_work_is_kept_and_can_go_on():
    scenario = scenario_of(TESTBED, "ucb", 1000, 20_000)
    batch = Batch(scenario, scenario.entries[0])
    work = run_batches([batch])
    while not batch.result:
        next(work)
    work.close()
    assert 0 < batch.result.runs < 20_000
    assert figures(results_of([batch])[0]) == figures(results(scenario)[0])


def test_every_run_counts_though_not_all_are_listed():
    scenario = scenario_of(TESTBED, "greedy", 10, 3 * KEPT_RUNS)
    outcome = results(scenario)[0]
    assert (outcome.runs, len(outcome.regrets)) == (3 * KEPT_RUNS, KEPT_RUNS)
    assert trace(scenario, outcome.worst_run)[-1, at.REGRET] == outcome.worst_regret >= outcome.regrets.max()


def test_stuck_runs_are_those_that_settle_on_a_wrong_lever():
    assert result(TESTBED, "greedy", 1000, 4000).final("stuck").mean == pytest.approx(0.64, abs=0.03)
    assert result(SLOTS, "random", 1000).final("stuck").mean == 0


def test_the_ranking_pairs_runs_and_admits_a_close_call():
    scenario = scenario_of(rates(0.4, 0.6), "epsilon-greedy", 200, 300, epsilon=0.2)
    entry = scenario.entries[0]
    scenario = replace(
        scenario, entries=(entry.setting("epsilon", 0.9), entry, entry.setting("epsilon", 0.2001))
    )
    leader, close, far = (comparison := Comparison(scenario, tuple(results(scenario)))).ranking
    assert (*map(comparison.verdict, (leader, close)), far.index) == ("leads", "too close to call", 0)
    interval = stats.ttest_rel(far.result.regrets, leader.result.regrets).confidence_interval()
    assert (far.gap.mean - far.gap.margin, far.gap.mean + far.gap.margin) == pytest.approx(interval)

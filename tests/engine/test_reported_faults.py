"""Mistakes that have been reported against other bandit programs."""

import numpy as np
import pytest
from support import after, amounts, at, rates, result, scenario_of, trace

from engine.one_run.snapshot import snapshot_of
from engine.scenarios.reading import scenario_from_table


def test_two_equal_estimates_tie_fairly_over_a_thousand_seeds():
    second = sum(
        after(scenario_of(rates(0.5, 0.5), "greedy", seed=seed)).decision().lever for seed in range(1000)
    )
    assert 437 <= second <= 563


@pytest.mark.parametrize("seed", range(5))
def test_ucb_takes_the_untried_lever(seed):
    assert after(scenario_of(amounts(0.1, -5, sd=0), "ucb", seed=seed), 0).decision().lever == 1


def test_a_neglected_levers_bonus_grows():
    scenario = scenario_of(amounts(1, 1, sd=0), "ucb", c=1)
    assert after(scenario, 0, 1).decision().scores[0] > after(scenario, 0).decision().scores[0]


def test_ucb_has_no_nan_on_the_first_pull():
    assert after(scenario_of(rates(0.5, 0.5), "ucb")).decision().scores.tolist() == [np.inf, np.inf]


def test_full_exploration_reaches_the_last_lever():
    pulls = trace(scenario_of(rates(1, 0, 0, 0), "epsilon-greedy", 400, epsilon=1))
    assert np.bincount(pulls[:, at.LEVER].astype(int)) == pytest.approx([100] * 4, abs=35)


def test_greed_goes_by_the_average_and_not_the_sum():
    machine = rates(1, 1, change=[{"after": 3, "means": [0, 1]}])
    decision = after(scenario_of(machine, "epsilon-greedy", epsilon=0), *[0] * 10, 1).decision()
    assert (decision.totals.tolist(), decision.pulls.tolist(), decision.lever) == ([3, 1], [10, 1], 1)


@pytest.mark.parametrize(
    ("means", "temperature", "first"), [((1, 0), 0.001, 1.0), ((1000, 999), 1, 1 / (1 + np.exp(-1)))]
)
def test_softmax_does_not_overflow(means, temperature, first):
    chances = (
        after(scenario_of(amounts(*means, sd=0), "softmax", temperature=temperature), 0, 1).decision().chances
    )
    assert chances == pytest.approx([first, 1 - first])


def test_exp3_does_not_overflow():
    assert result(rates(1, 0), "exp3", 100_000, 16, gamma=0.5).reward.mean == pytest.approx(75_000, rel=0.005)


def test_thompson_after_ten_wins_in_ten():
    run = after(scenario_of(rates(1, 0), "thompson"), *[0] * 10)
    assert "Beta(11, 1)" in str(snapshot_of([run]).why.sentence)


def test_two_numbers_of_a_curve_do_not_read_as_three():
    wins = after(scenario_of(rates(1, 0), "thompson", 2000), *[0] * 1200)
    assert "Beta(1201, 1)" in str(snapshot_of([wins]).why.sentence)
    large = after(scenario_of(amounts(0.2, 7000, sd=0), "thompson"), 0, 1)
    assert "Normal(7000, " in str(snapshot_of([large]).why.sentence)


def test_thompson_never_counts_amounts_as_wins():
    run = after(scenario_of(amounts(0.2, 7, sd=0), "thompson"), 0, 1)
    assert run.decision().scores.tolist() == [0.2, 7]
    assert "Normal(7.00" in str(snapshot_of([run]).why.sentence)


def test_a_discount_of_a_half_halves_the_count():
    assert after(
        scenario_of(rates(1, 0), "discounted-ucb", discount=0.5), 0, 1
    ).decision().pulls.tolist() == [0.5, 1]


def test_a_lucky_win_does_not_lower_regret():
    pulls = trace(scenario_of(rates(0.4, 0.5), "random", 200))
    lucky = (pulls[:, at.LEVER] == 0) & (pulls[:, at.REWARD] == 1)
    assert lucky.any()
    assert np.diff(pulls[:, at.REGRET], prepend=0)[lucky] == pytest.approx(0.1)


def test_rates_of_zero_and_one_are_certain():
    pulls = trace(scenario_of(rates(0, 1), "random", 200_000), fast=True)
    assert (pulls[:, at.REWARD] == pulls[:, at.LEVER]).all()


def test_two_unseeded_runs_differ():
    first, second = (scenario_from_table({"pulls": 20, "machine": amounts(0, 0)}) for _ in range(2))
    assert not np.array_equal(trace(first), trace(second))


@pytest.mark.parametrize("policy", ["greedy", "epsilon-greedy", "ucb", "thompson"])
def test_the_best_lever_is_found_when_all_rewards_are_negative(policy):
    assert result(amounts(-9, -3, -6), policy, 200, 200).final("best_at_end").mean > 0.85

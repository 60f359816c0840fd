"""Figures from outside. Each must agree within four standard errors, both sides' errors combined."""

import math

import numpy as np
import pytest
from support import SLOTS, TESTBED, assert_agrees, rates, result, results, scenario_of

from engine.kernel.divergence import kl, largest_rate_within
from engine.many_runs.lower_bound import lai_robbins_constant
from engine.many_runs.moments import Moments
from engine.scenarios.bundled import bundled
from engine.scenarios.machine import machine_from_table
from engine.theory.gittins_index import gittins_table
from engine.theory.optimal_play import solve


def last_pulls(outcome, curve):
    """The last two marks of a 1,000-pull run cover about its last 20 pulls."""
    curves = outcome.curve(curve)
    spans = np.diff(outcome.marks[-3:])
    return Moments(curves.count, np.average(curves.mean[-2:], weights=spans), curves.squares[-2:].mean())


@pytest.mark.parametrize(
    ("policy", "parameters", "reward", "best"),
    [
        ("greedy", {}, 1.01, 0.35),
        ("epsilon-greedy", {"epsilon": 0.01}, 1.30, 0.59),
        ("epsilon-greedy", {"epsilon": 0.1}, 1.37, 0.80),
        ("optimistic", {"initial": 5, "step": 0.1}, 1.49, 0.86),
        ("epsilon-greedy", {"epsilon": 0.1, "step": 0.1}, 1.35, 0.76),
        ("ucb", {"c": 2}, 1.48, 0.85),
    ],
)
def test_sutton_and_barto_testbed(policy, parameters, reward, best):
    outcome = result(TESTBED, policy, 1000, 2000, **parameters)
    assert_agrees(last_pulls(outcome, "reward"), reward, 0.013)
    assert_agrees(last_pulls(outcome, "best_share"), best, 0.01)


def test_the_best_possible_reward_on_the_testbed_is_1_54():
    outcome = result(TESTBED, "random", 100, 20_000)
    assert_agrees(Moments.of((outcome.regrets + outcome.rewards) / 100), 1.5388)


def test_ucb_spikes_at_pull_eleven():
    reward = result(TESTBED, "ucb", 1000, 2000, c=2).curve("reward").mean
    assert reward[10] > reward[9] + 0.8
    assert reward[10] > reward[11:15].max() + 0.1


@pytest.mark.parametrize(("baseline", "best"), [(True, 0.85), (False, 0.48)])
def test_gradient_with_and_without_its_baseline(baseline, best):
    outcome = result(TESTBED | {"shift": 4}, "gradient", 1000, 2000, step=0.1, baseline=baseline)
    assert_agrees(last_pulls(outcome, "best_share"), best, 0.01)


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("ten-slots", [(240, 6), (405, 14), (275, 1), (40.5, 0.5)]),
        ("testbed", [(406, 3), (182, 1)]),
    ],
)
def test_the_bundled_tutorial_experiments(name, published):
    for outcome, (regret, error) in zip(results(bundled(name, runs=4000)), published, strict=True):
        assert_agrees(outcome.regret, regret, error)


def test_kl_ucb_on_ten_slots():
    assert_agrees(result(SLOTS, "kl-ucb", 5000, 1000).regret, 53, 1)


@pytest.mark.parametrize(
    ("policy", "pulls", "wins"),
    [
        *(("thompson", *case) for case in ((5, 2.716379630), (10, 5.704544183), (20, 11.931791513))),
        *(("ucb", *case) for case in ((5, 2.727777778), (10, 5.600919312), (20, 11.523745226))),
        *(("bayes-optimal", *case) for case in ((5, 2.888888889), (20, 12.431264906), (60, 38.562343247))),
    ],
)
def test_exact_expected_wins_on_two_levers(policy, pulls, wins):
    assert_agrees(result(SLOTS | {"arms": 2}, policy, pulls, 1_000_000).reward, wins)


@pytest.mark.parametrize(
    ("pulls", "wins"), [(5, 2.888888889), (10, 6.021785714), (20, 12.431264906), (60, 38.562343247)]
)
def test_the_value_of_optimal_play_to_the_last_digit(pulls, wins):
    assert solve(pulls)[0] == pytest.approx(wins, abs=6e-10)


def test_optimal_play_on_jackos_machine():
    outcome = result(rates(0.3, 0.5), "bayes-optimal", 60, 100_000)
    assert_agrees(outcome.reward, 27.667781620)
    assert_agrees(Moments.of((outcome.rewards - 27.667781620) ** 2), 23.650456468)


@pytest.mark.parametrize(
    ("discount", "a", "b", "index"),
    [
        *((0.9, 1, 1, 0.7029), (0.9, 2, 1, 0.8001), (0.9, 3, 1, 0.8452), (0.9, 1, 2, 0.5001)),
        *((0.9, 1, 3, 0.3796), (0.9, 2, 2, 0.6346), (0.9, 3, 3, 0.6010), (0.9, 10, 2, 0.8695)),
        (0.99, 1, 1, 0.8699),
    ],
)
def test_gittins_indices_to_the_last_digit(discount, a, b, index):
    assert round(gittins_table(discount)[a + b - 2, a - 1], 4) == index


def test_kl_divergence():
    assert kl(0.1, 0.9) == pytest.approx(1.757779, abs=2e-6)
    assert kl(0.4, 0.5) == pytest.approx(0.020135, abs=2e-6)
    assert kl(0, 0.5) == kl(1, 0.5) == pytest.approx(math.log(2))


@pytest.mark.parametrize(
    ("p", "bounds"), [(0.1, (0.378391, 0.519475, 0.734714)), (0.9, (0.994489, 0.999285, 0.999995))]
)
def test_kl_upper_bounds(p, bounds):
    assert [largest_rate_within(p, d) for d in (0.2, 0.4, 0.9)] == pytest.approx(bounds, abs=2e-6)


@pytest.mark.parametrize(
    ("means", "constant"), [((0.1, 0.5, 0.9), 1.24), ([n / 10 for n in range(1, 10)], 7.52)]
)
def test_lai_robbins_constant(means, constant):
    assert round(lai_robbins_constant(machine_from_table(rates(*means))), 2) == constant


@pytest.mark.parametrize(("policy", "regret", "sd"), [("kl-ucb", 270, 76), ("thompson", 493, 175)])
def test_bessons_changing_machine(policy, regret, sd):
    outcome = result(bundled("four-changes").machine.as_table(), policy, 5000, 1000)
    assert_agrees(outcome.regret, regret, sd / math.sqrt(1000))
    assert outcome.regret.sd == pytest.approx(sd, rel=0.15)


@pytest.mark.parametrize(
    ("policy", "parameters", "regret", "error"),
    [
        ("ucb", {}, 837.2, 0.5),
        ("sliding-window-ucb", {"window": 1214}, 338.7, 0.7),
        ("discounted-ucb", {"discount": 0.9975}, 381.4, 0.3),
    ],
)
def test_garivier_and_moulines_machine(policy, parameters, regret, error):
    changes = [{"after": 2999, "lever": 2, "mean": 0.9}, {"after": 4999, "lever": 2, "mean": 0.3}]
    scenario = scenario_of(
        rates(0.5, 0.3, 0.4, change=changes), policy, 10_000, c=math.sqrt(0.5), **parameters
    )
    assert_agrees(results(scenario)[0].regret, regret, error)


def test_sutton_and_bartos_drifting_exercise():
    with_step, with_average = results(bundled("drifting"))
    assert with_step.regret.mean < 0.55 * with_average.regret.mean

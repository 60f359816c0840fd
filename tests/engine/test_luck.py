import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from support import SLOTS, amounts, at, rates, scenario_of, trace

from engine.kernel import dice, luck, maths
from engine.many_runs.moments import Moments, student_95
from engine.simulation.simulator import Simulator


@given(st.floats(1e-300, 1e300))
def test_log_has_fifteen_digits(x):
    assert maths.log(x) == pytest.approx(math.log(x), rel=1e-15, abs=1e-300)


@given(st.floats(-700, 700))
def test_exp_has_fifteen_digits(x):
    assert maths.exp(x) == pytest.approx(math.exp(x), rel=1e-15)


@given(st.floats(2**-53, 1 - 2**-53))
def test_normal_quantile_matches_scipy(share):
    assert luck.normal_quantile(share) == pytest.approx(stats.norm.ppf(share), rel=1.2e-9, abs=1e-15)


def test_the_hash_is_splitmix64():
    with np.errstate(over="ignore"):
        assert [luck.bits_at(np.uint64(0), n) for n in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_gaussian_payouts_are_normal_and_unrelated():
    rewards = trace(scenario_of(amounts(3, 3, sd=2), "random", pulls=200_000), fast=True)[:, at.REWARD]
    assert stats.kstest(rewards, stats.norm(3, 2).cdf).pvalue > 0.001
    assert abs(np.corrcoef(rewards[:-1], rewards[1:])[0, 1]) < 4 / math.sqrt(len(rewards))


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (1, 0), (0, 7), (3, 2), (400, 30)])
def test_thompsons_draws_follow_the_beta_distribution(wins, losses):
    scenario = scenario_of(SLOTS | {"arms": 1000}, "thompson", pulls=301)
    simulator = Simulator(scenario, scenario.entries[0])
    assert simulator.machine_code.result()
    simulator.step(0, 1)
    draws, record = [], simulator.checkpoint()
    record.counts[:], record.totals[:] = wins + losses, wins
    for t in range(1, 301):
        simulator.restore(record)
        simulator.step(t, t + 1)
        draws.append(simulator.now.scores.copy())
    assert stats.kstest(np.concatenate(draws), stats.beta(1 + wins, 1 + losses).cdf).pvalue > 0.001


def test_beta_takes_shapes_below_one():
    patient = dice.Dice(np.uint64(7), 0, False, dice.counter())
    with np.errstate(over="ignore"):
        draws = [dice.beta(patient, 0.5, 0.3) for _ in range(3000)]
    assert stats.kstest(draws, stats.beta(0.5, 0.3).cdf).pvalue > 0.001


@given(st.integers(0, 2**63 - 1), st.sampled_from([rates(0.3, 0.6, 0.5), amounts(0, 1, 2)]))
def test_the_nth_pull_of_a_lever_pays_every_policy_the_same(seed, machine):
    first, second = (trace(scenario_of(machine, name, 30, seed=seed)) for name in ("random", "ucb"))
    for lever in range(3):
        paid = [pulls[pulls[:, at.LEVER] == lever, at.REWARD].tolist() for pulls in (first, second)]
        shared = min(map(len, paid))
        assert paid[0][:shared] == paid[1][:shared]


@pytest.mark.parametrize("freedom", [5, 9, 30, 199, 1000])
def test_students_t_matches_scipy(freedom):
    assert student_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=2e-3)


@given(st.lists(st.floats(-5, 5), min_size=4, max_size=40), st.sampled_from([0, 1e6, -1e9]))
def test_merged_moments_equal_those_of_the_whole(offsets, level):
    values = level + np.array(offsets)
    merged = Moments.of(values[:2]) + Moments.of(values[2:])
    assert merged.mean == pytest.approx(values.mean())
    assert merged.se == pytest.approx(stats.sem(values - level), abs=1e-6)

"""What every kind of reward must do, and the exponential one against scipy."""

from math import log

import numpy as np
import pytest
from scipy import optimize, stats
from support import at, last, result, scenario_of, trace

from engine.classroom.challenge import new_challenge, read_challenge
from engine.kernel.view import Lever
from engine.many_runs.lower_bound import lai_robbins_constant
from engine.one_run.race import Race
from engine.play import strength
from engine.play.debrief import debrief
from engine.play.match import replayed
from engine.policies import POLICIES
from engine.rewards import FAMILIES
from engine.scenarios.machine import example_of, machine_from_table
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.trial import Trial
from engine.simulation.simulator import Simulator
from engine.text import InputError

every_family = pytest.mark.parametrize("reward", FAMILIES)
WAITS = {"reward": "exponential", "means": [0.5, 1, 2]}


def drawn(reward):
    if FAMILIES[reward].resamples:
        return example_of(reward).as_table()
    return {"reward": reward, "arms": 4, "draw": "uniform"} | ({"prize": 2} if reward == "jackpot" else {})


@every_family
def test_a_lever_pays_its_mean_on_average(reward):
    pulls = trace(scenario_of(example_of(reward).as_table(), "random", 100_000), fast=True)
    paid = pulls[pulls[:, at.LEVER] == 0, at.REWARD]
    assert abs(paid.mean() - 0.3) < 4 * stats.sem(paid)


@every_family
def test_every_policy_that_fits_plays_the_same_interpreted_and_can_say_why(reward):
    told = machine_from_table(drawn(reward)).told(30)
    for name in (name for name, policy in POLICIES.items() if not policy.refusal(told)):
        scenario, race = scenario_of(drawn(reward), name, 30), Race()
        assert np.array_equal(trace(scenario), trace(scenario, fast=True)), name
        race.load(Trial(scenario))
        assert not any("nan" in str(race.approach(pull).why.sentence) for pull in range(10)), name


@every_family
def test_it_survives_a_file_and_a_class_code_and_can_be_played(reward):
    scenario = scenario_of(drawn(reward), "thompson", 20)
    assert scenario_from_table(scenario.as_table()) == scenario
    for machine in (drawn(reward), example_of(reward).as_table()):
        challenge = read_challenge(new_challenge(scenario_of(machine, "ucb", 20)).code)
        assert challenge.scenario.machine == machine_from_table(machine)
    assert new_challenge(scenario).typable or reward in ("jackpot", "observed")
    assert last(debrief(replayed(scenario, [0, 1] * 10))).places[0].games == 10_000
    assert last(strength.measure(scenario.told, scenario.entries))[0].level >= 3


def test_a_copy_without_the_family_refuses_its_files_and_codes(monkeypatch):
    codes = [new_challenge(scenario_of(machine, "ucb", 20)).code for machine in (drawn("exponential"), WAITS)]
    monkeypatch.delitem(FAMILIES, "exponential")
    for code, refusal in zip(codes, ("newer Leverlab", 'not "exponential"'), strict=True):
        with pytest.raises(InputError, match=refusal):
            read_challenge(code)


def test_exponential_payouts_follow_their_distribution():
    paid = trace(scenario_of(WAITS | {"means": [3, 3]}, "random", 100_000), fast=True)[:, at.REWARD]
    assert stats.kstest(paid, stats.expon(scale=3).cdf).pvalue > 0.001


@pytest.mark.parametrize("divergence", [1e-6, 1e-3, 0.2, 0.9, 5, 16])
def test_the_exponential_upper_bound_is_the_root_of_the_divergence(divergence):
    exact = optimize.brentq(lambda q: 0.9 / q - 1 - log(0.9 / q) - divergence, 0.9, 1e9, xtol=1e-14)
    lever = Lever(0, 1, 0.9, 0.9, 0, 0, None)
    assert FAMILIES["exponential"].largest_mean_within(lever, divergence) == pytest.approx(exact, rel=1e-8)


@pytest.mark.parametrize("pulls", [1, 7])
def test_thompson_draws_exponential_means_from_the_inverse_gamma(pulls):
    scenario = scenario_of(drawn("exponential") | {"arms": 1000}, "thompson")
    simulator = Simulator(scenario, scenario.entries[0])
    assert simulator.machine_code.result()
    simulator.step(0, 1)
    record, draws = simulator.checkpoint(), []
    record.counts[:], record.totals[:] = pulls, 5
    for t in range(1, 50):
        simulator.restore(record)
        simulator.step(t, t + 1)
        draws += simulator.now.scores.tolist()
    assert stats.kstest(draws, stats.invgamma(pulls, scale=5).cdf).pvalue > 0.001


@pytest.mark.parametrize("policy", ["thompson", "kl-ucb"])
def test_exponential_regret_grows_at_the_rate_of_lai_and_robbins(policy):
    early, late = (float(result(WAITS, policy, pulls, 2000).regret.mean) for pulls in (2000, 20_000))
    assert (late - early) / log(10) == pytest.approx(
        lai_robbins_constant(machine_from_table(WAITS)), rel=0.25
    )

"""What must hold for any policy in the registry, a new one included."""

import itertools
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats
from support import SLOTS, TESTBED, after, amounts, at, compiled, rates, result, results, scenario_of, trace

from engine.many_runs.comparison import gap_between
from engine.native import WIDE
from engine.one_run.race import Race
from engine.parameter import LARGEST
from engine.policies import POLICIES
from engine.scenarios.machine import machine_from_table
from engine.scenarios.trial import Trial
from engine.simulation.simulator import Simulator
from engine.text import InputError

MACHINES = {
    "two rates": rates(0.3, 0.6),
    "slots": SLOTS | {"arms": 5},
    "rare wins": rates(0.02, 0.15, 0.05),
    "drifting rates": SLOTS | {"arms": 2, "drift": 0.01},
    "testbed": TESTBED,
    "changing": amounts(0, 1, 0.5, change=[{"after": 30, "means": [0.2, 1.2, -1]}]),
    "near 300": amounts(250, 300, 310, sd=[40, 10, 90]),
    "tight near 300": amounts(298, 302, 300, sd=2),
    "drawn near 300": TESTBED | {"arms": 4, "shift": 300, "scale": 20, "sd": 30},
    "negative": amounts(-9, -3, -6),
}
FITTING = [
    (name, kind)
    for (name, policy), (kind, machine) in itertools.product(POLICIES.items(), MACHINES.items())
    if not policy.refusal(machine_from_table(machine).told(200))
]
every_policy = pytest.mark.parametrize("name", POLICIES)
every_pairing = pytest.mark.parametrize(("name", "kind"), FITTING)


@every_pairing
def test_interpreted_compiled_and_batched_runs_are_identical(name, kind):
    scenario = scenario_of(MACHINES[kind], name, pulls=45, runs=40)
    interpreted = trace(scenario, run=37)
    assert np.array_equal(interpreted, trace(scenario, run=37, fast=True))
    compiled(POLICIES[name], WIDE)
    batch = results(scenario)[0]
    assert (batch.regrets[37], batch.rewards[37]) == tuple(interpreted[-1, [at.REGRET, at.EARNED]])


@every_policy
def test_a_seed_fixes_everything(name):
    first, again, other = (
        result(SLOTS | {"arms": 2}, name, runs=40, seed=seed).rewards for seed in (5, 5, 6)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@every_pairing
def test_defaults_beat_chance(name, kind):
    outcome, chance = (result(MACHINES[kind], each, 200, 2000) for each in (name, "random"))
    gap = gap_between(outcome, chance)
    # Greedy starts at 0 by definition, so where every reward is far above 0 its first pull is its last choice.
    if name == "top-two-thompson" and machine_from_table(MACHINES[kind]).levers == 2:
        assert abs(gap.mean) < 0.1 * chance.regret.mean  # it gives each of the top two half of the pulls
    elif name == "random" or (name == "greedy" and "300" in kind):
        assert abs(gap.mean) <= 4 * gap.se
    else:
        assert gap.mean < -4 * gap.se


@pytest.mark.parametrize(("name", "kind"), [pair for pair in FITTING if pair[1] in ("two rates", "near 300")])
def test_the_ends_of_every_range_give_numbers_and_a_reason(name, kind):
    told = machine_from_table(MACHINES[kind]).told(200)
    parameters = [each for each in POLICIES[name].parameters if not each.refusal(told)]
    for ends in itertools.product(*({each.low, min(each.high, LARGEST), each.high} for each in parameters)):
        values = {
            each.name: each.stored(min(end, 1) if each.kind == "switch" else end)
            for each, end in zip(parameters, ends, strict=True)
        }
        scenario = scenario_of(MACHINES[kind], name, 200, 32, **values)
        outcome = results(scenario)[0]
        assert np.isfinite([outcome.curves.mean, outcome.curves.se]).all(), values
        race = Race()
        race.load(Trial(scenario))
        for pull in range(1, 6):
            assert "nan" not in str(race.approach(pull).why.sentence), values


@every_policy
def test_equal_levers_are_treated_alike(name):
    levers = 2 if name == "bayes-optimal" else 3
    scenario = scenario_of(rates(*[0] * levers), name, pulls=7)
    compiled(POLICIES[name])
    first, last = [], []
    for run in range(600):
        picks = Simulator(scenario, scenario.entries[0], run=run).traced_step(0, 7).lever.astype(int)
        first.append(picks[0])
        last.append(picks[-1])
    for picks in (first, last):
        assert stats.chisquare(np.bincount(picks, minlength=levers)).pvalue > 1e-4


@every_policy
def test_the_same_history_gives_the_same_choice_whatever_is_hidden(name):
    for machines in ((rates(1, 0.1), rates(1, 0.9)), (amounts(3, -50), amounts(3, 300))):
        if not POLICIES[name].refusal(machine_from_table(machines[0]).told(100)):
            low, high = (after(scenario_of(machine, name), 0, 0, 0).decision() for machine in machines)
            assert (low.lever, repr(low.given), low.scores.tolist()) == (
                high.lever,
                repr(high.given),
                high.scores.tolist(),
            )


@every_policy
def test_sliders_offer_only_allowed_values(name):
    for machine, parameter in itertools.product(MACHINES.values(), POLICIES[name].parameters):
        if parameter.kind != "switch":
            stops = parameter.slider_stops(machine_from_table(machine).told(200))
            assert len(stops) >= 8
            assert [parameter.checked(stop) for stop in stops] == sorted(stops)


@pytest.mark.parametrize(
    ("name", "machine", "pulls", "reason"),
    [
        *(
            (name, TESTBED | {"arms": 2}, 50, "win or lose")
            for name in ("ucb-tuned", "exp3", "gittins", "bayes-optimal")
        ),
        ("bayes-optimal", SLOTS, 50, "two levers"),
        ("bayes-optimal", rates(0.1, 0.2), 201, "200 pulls"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(name, machine, pulls, reason):
    with pytest.raises(InputError, match=f"{name}.*{reason}"):
        scenario_of(machine, name, pulls)


def test_explore_then_commit_stays_with_the_winner_of_its_tries():
    machine = rates(0, 1, 0, change=[{"after": 6, "means": [1, 0, 1]}])
    pulls = trace(scenario_of(machine, "explore-then-commit", 40, tries=2))
    assert sorted(pulls[:3, at.LEVER]) == sorted(pulls[3:6, at.LEVER]) == [0, 1, 2]
    assert set(pulls[6:, at.LEVER]) == {1}
    assert pulls[:, at.EXPLORING].sum() == 6


def test_the_first_reward_replaces_the_start_unless_there_is_a_step():
    for step, estimate in ((0, 2), (0.25, 8)):
        scenario = scenario_of(amounts(2, 2, sd=0), "greedy", initial=10, step=step)
        assert after(scenario, 0).decision().estimates.tolist() == [estimate, 10]


def test_a_window_forgets_exactly_the_older_pulls():
    run = after(scenario_of(rates(1, 0), "sliding-window-ucb", window=3), 0, 0, 1, 0, 1)
    assert run.decision().pulls.tolist() == [1, 2]


def test_exp3_weights_grow_by_reward_over_chance():
    decision = after(scenario_of(rates(1, 0), "exp3", gamma=0.2), 0).decision()
    assert decision.scores == pytest.approx([0.2 * 1 / (0.5 * 2), 0])
    assert decision.chances[0] == pytest.approx(0.8 * np.exp(0.2) / (np.exp(0.2) + 1) + 0.1)


def test_ucb_tuned_follows_its_formula():
    scores = after(scenario_of(rates(1, 0), "ucb-tuned", 2000), *[0] * 999, 1).decision().scores
    doubt = np.log(1001) / np.array([999, 1])
    assert scores == pytest.approx([1, 0] + np.sqrt(doubt * np.minimum(0.25, np.sqrt(2 * doubt))))


@pytest.mark.parametrize(("discount", "error"), [(0.9, 0.0001), (0.99, 0.0006)])
def test_gittins_past_the_edge_of_its_table(discount, error):
    from engine.theory.gittins_index import gittins_table

    for seed, mean in enumerate((0.02, 0.3, 0.5, 0.97)):
        decision = after(
            scenario_of(rates(mean, 0), "gittins", 700, seed=seed, discount=discount), *[0] * 600
        ).decision()
        assert decision.scores[0] == pytest.approx(
            gittins_table(discount, 600, care=2)[600, int(decision.totals[0])], abs=error
        )


@every_policy
def test_the_arrow_ends_where_the_bar_stands_at_the_next_pull(name):
    race = Race()
    race.load(Trial(scenario_of(rates(0.4, 0.6), name, pulls=30)))
    shown = [race.approach(pull) for pull in range(1, 31)]
    arrows = [(now, later) for now, later in pairwise(shown) if now.why.moved_to is not None]
    assert [now.why.moved_to for now, _later in arrows] == [
        later.why.heights[now.lever] for now, later in arrows
    ]
    assert (
        arrows
        or shown[-1].why.beliefs
        or name in ("gradient", "exp3", "gittins", "horizon-gittins", "bayes-optimal")
    )

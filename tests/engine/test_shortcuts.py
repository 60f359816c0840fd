"""Runs side by side skip levers that cannot win. A single run scores them all, so it is the check."""

import numpy as np
import pytest
from scipy import special
from support import amounts, at, rates, results, scenario_of, trace

from engine.kernel import bounds
from engine.kernel.dice import Dice, beta, counter
from engine.kernel.luck import as_uniform, normal_quantile
from engine.policies import BUILT_IN, POLICIES
from engine.policy_library import load_all
from engine.scenarios.reading import scenario_from_table

SKIPPING = [name for name, each in BUILT_IN.items() if each.steady or each.rising or each.has_bounds]
MANY = {
    "drawn": {"reward": "bernoulli", "arms": 131, "draw": "uniform"},
    "rare wins, so many ties": rates(*np.linspace(0.001, 0.03, 100).tolist()),
    "gaussian, each with its own noise": amounts(*[0.0, 0.1] * 56, sd=np.linspace(0.5, 2, 112).tolist()),
}
FIVE = rates(0.3, 0.1, 0.5, 0.2, 0.4)
KINDS = [{"name": "a", "share": 0.5, "means": [0.2, 0.6]}, {"name": "b", "share": 0.5, "means": [0.7, 0.1]}]
FEW = {
    "two alike": {"machine": rates(0.5, 0.5)},
    "never and always": {"machine": rates(0.0, 1.0, 1.0)},
    "gaussian": {"machine": {"reward": "gaussian", "arms": 10, "draw": "normal"}},
    "far from zero": {"machine": amounts(9e8, 9e8 + 1e-4, 9e8, sd=1e-4)},
    "waiting times": {"machine": {"reward": "exponential", "means": [1, 2, 2.5]}},
    "late": {"machine": FIVE, "delay": 20},
    "in batches": {"machine": FIVE, "batch": 10},
    "with visitors": {"machine": {"reward": "bernoulli", "segment": KINDS}},
}


def assert_same_as_alone(scenario):
    alone = [trace(scenario, run, fast=True)[-1, [at.REGRET, at.EARNED]] for run in range(scenario.runs)]
    assert results(scenario)[0].kept.T.tolist() == np.array(alone).tolist()


@pytest.mark.parametrize("machine", MANY)
@pytest.mark.parametrize("policy", SKIPPING)
def test_skipping_among_many_levers_changes_no_digit(policy, machine):
    assert_same_as_alone(scenario_of(MANY[machine], policy, pulls=1500, runs=33))


@pytest.mark.parametrize("case", FEW)
@pytest.mark.parametrize("policy", [name for name, each in BUILT_IN.items() if each.has_bounds])
def test_choosing_by_bounds_changes_no_digit(policy, case):
    table = {"pulls": 3000, "runs": 64, "seed": 1, "policy": [{"id": policy}]}
    assert_same_as_alone(scenario_from_table(table | FEW[case]))


@pytest.mark.parametrize(
    ("policy", "parameters"),
    [
        ("ucb", {"c": 0}),
        ("ucb", {"c": 1000}),
        ("thompson", {"prior_wins": 0.5, "prior_losses": 0.5}),
        ("thompson", {"prior_wins": 1 - 1e-9}),
        ("thompson", {"prior_wins": 1e9, "prior_losses": 1e9}),
        ("thompson", {"prior_wins": 1e9}),
        ("thompson", {"prior_wins": [1, 30, 2, 0.05, 7], "prior_losses": 5}),
    ],
)
def test_nor_do_extreme_parameters(policy, parameters):
    assert_same_as_alone(scenario_of(FIVE, policy, pulls=2000, runs=64, **parameters))


@pytest.mark.parametrize(("hurried", "narrow_share"), [(True, 0.85), (False, 0.97)])
def test_every_beta_draw_lies_within_its_bounds(hurried, narrow_share):
    shapes, narrow = np.random.default_rng(0).choice([1, 1, 1.5, 2, 3, 8, 100, 1e6], (6000, 2)), 0
    with np.errstate(all="ignore"):
        for place, (a, b) in enumerate(shapes.tolist()):
            draw = beta(Dice(np.uint64(7), place, False, counter()), a, b)
            low, high = bounds.beta_bounds(Dice(np.uint64(7), place, hurried, counter()), a, b)
            assert low <= draw <= high
            narrow += high - low < 0.05
    assert narrow > narrow_share * len(shapes)


@pytest.mark.parametrize("quantile", [bounds.rough_quantile, bounds.close_quantile])
def test_a_quick_normal_quantile_keeps_within_its_error(quantile):
    lower = np.r_[np.arange(3000), np.geomspace(3000, 2**23, 4000).astype(int)]
    for step in (*lower, *(2**24 - 1 - lower)):
        z, error, known = quantile(np.float32(step * 2.0**-24))
        # The roll itself lies anywhere in the step.
        assert not known or abs(special.ndtri(np.array([step, step + 1]) * 2.0**-24) - z).max() < error
        assert known or min(step, 2**24 - step) < 2**24 / 2000


def test_no_roll_gives_more_than_the_largest_normal():
    assert normal_quantile(as_uniform(np.uint64(2**64 - 1))) < bounds.LARGEST_NORMAL


@pytest.mark.parametrize(("policy", "promise"), [("greedy", "steady"), ("ucb", "has_bounds")])
def test_a_copy_of_a_built_in_policy_makes_none_of_its_promises(tmp_path, policy, promise):
    (path := tmp_path / "mine.py").write_text(
        POLICIES[policy].source.replace(f'id="{policy}"', 'id="copied"'), encoding="utf-8"
    )
    assert getattr(POLICIES[policy], promise) and not getattr(load_all([path])[0], promise)

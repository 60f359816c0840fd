"""Runs side by side skip levers that cannot win. A single run scores them all, so it is the check."""

import numpy as np
import pytest
from scipy import stats
from support import amounts, at, rates, results, scenario_of, trace

from engine.kernel.ceilings import beta_ceiling, largest_square
from engine.kernel.dice import Dice, beta, counter
from engine.policies import BUILT_IN, POLICIES
from engine.policy_library import load_all

SKIPPING = [name for name, each in BUILT_IN.items() if each.steady or each.rising or each.has_ceiling]
MACHINES = {
    "drawn": {"reward": "bernoulli", "arms": 131, "draw": "uniform"},
    "rare wins, so many ties": rates(*np.linspace(0.001, 0.03, 100).tolist()),
    "gaussian, each with its own noise": amounts(*[0.0, 0.1] * 56, sd=np.linspace(0.5, 2, 112).tolist()),
}


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize("policy", SKIPPING)
def test_skipping_changes_no_digit(policy, machine):
    scenario = scenario_of(MACHINES[machine], policy, pulls=1500, runs=33)
    alone = [trace(scenario, run, fast=True)[-1, at.REGRET] for run in range(33)]
    assert results(scenario)[0].regrets.tolist() == alone


def test_no_draw_passes_its_ceiling():
    shapes, passed, useful = np.random.default_rng(0).choice([1, 1, 1.5, 2, 3, 8, 100, 1e6], (6000, 2)), 0, 0
    with np.errstate(over="ignore"):
        for place, (a, b) in enumerate(shapes.tolist()):
            draw = beta(Dice(np.uint64(7), place, False, counter()), a, b)
            ceiling = beta_ceiling(Dice(np.uint64(7), place, True, counter()), a, b)
            passed, useful = passed + (draw > ceiling), useful + (ceiling < draw + 0.1)
    assert passed == 0 and useful > len(shapes) / 2


def test_the_bound_on_a_normal_draw_holds_from_the_centre_to_the_farthest_tail():
    for share in [*np.geomspace(2.0**-53, 0.1, 400), *np.linspace(0.1, 0.5, 2000)]:
        assert largest_square(np.float32(4 * share * (1 - share))) >= stats.norm.ppf(share) ** 2


def test_a_copy_of_a_built_in_policy_makes_none_of_its_promises(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        POLICIES["greedy"].source.replace('id="greedy"', 'id="copied"'), encoding="utf-8"
    )
    assert POLICIES["greedy"].steady and not load_all([path])[0].steady

"""What a policy file can do beyond one score for one lever."""

import numpy as np
import pytest
from scipy import optimize
from support import after, at, compiled, rates, result, scenario_of, trace

from engine.native import WIDE
from engine.paths import ROOT
from engine.policy_library import load_all
from engine.scenarios.reading import scenario_from_table
from engine.text import InputError

FOLDER = ROOT / "tests" / "policies"


@pytest.fixture
def both():
    for policy in load_all([FOLDER / "elimination.py", FOLDER / "tsallis.py"]):
        compiled(policy), compiled(policy, WIDE)


def test_successive_elimination_drops_each_lever_for_good_and_takes_a_list(both):
    scenario = scenario_of(rates(0, 1, 0.5), "elimination", 600)
    levers = trace(scenario, fast=True)[:, at.LEVER]
    assert np.array_equal(levers, trace(scenario)[:, at.LEVER])
    assert ((levers == 0).sum(), set(levers[300:])) == (pytest.approx(4 * 0.49 * np.log(600), abs=1.5), {1})
    paced = trace(scenario_of(rates(0.5, 0.5), "elimination", 40, pace=[1, 3]), fast=True)
    assert paced[:, at.LEVER].sum() == 30


def test_tsallis_inf_has_its_exact_chances_and_learns_from_late_rewards(both):
    decision = after(scenario_of(rates(0, 1, 1), "tsallis"), 0).decision()
    losses = np.array([3, 0, 0])
    level = optimize.brentq(lambda x: (2 / (losses - x) ** 2).sum() - 1, -9, -1)
    assert decision.chances == pytest.approx(2 / (losses - level) ** 2)
    table = {"machine": rates(0, 1, 1), "policy": [{"id": "tsallis"}], "pulls": 9, "delay": 2}
    late = after(scenario_from_table(table), 0, 0, 0, 0).decision()  # two losses, each at a chance of a third
    assert np.exp(-late.scores[0] / 2) - np.exp(-late.scores[1] / 2) == pytest.approx(6 / np.sqrt(5))
    assert (
        result(rates(0.3, 0.6), "tsallis", 2000).regret.mean
        < 0.5 * result(rates(0.3, 0.6), "exp3", 2000).regret.mean
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("range(turn.levers)", "range(turn.levers + 1)", r"line 16: IndexError: there is no such lever"),
        ("notes=2", "notes=3", r"unpack|notes"),
        ("return out, since", "return out, since, 0", "notes"),
        ("return out, since", "return out", "notes"),
        ("notes=2", "notes=99", "from 1 to 16"),
    ],
)
def test_a_mistake_with_them_is_named(tmp_path, old, new, cause):
    (path := tmp_path / "mine.py").write_text(
        (FOLDER / "elimination.py").read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(InputError, match=cause):
        load_all([path])

import json
import re

import numpy as np
import pytest
from support import SLOTS, at, last, leverlab, rates, results, scenario_of, trace

from engine.native import SOLO
from engine.native.store import KERNELS
from engine.paths import ROOT
from engine.play.debrief import debrief
from engine.play.match import replayed
from engine.policies import POLICIES
from engine.policy_library import TEMPLATE, load_all, template_for
from engine.rewards import FAMILIES
from engine.scenarios.file import open_file
from engine.simulation.simulator import Simulator
from engine.text import InputError

HEAD = "import math, os, sys, time\nfrom engine.policy import Policy\nPRIOR = (0.5, 0.5)\ndef score(lever, turn, given):\n"
TAIL = '    return lever.estimate\nPOLICY = Policy(id="mine", name="Mine", score=score)\n'


def load(tmp_path, body):
    """The body begins on line 5."""
    (path := tmp_path / "mine.py").write_text(
        HEAD + "".join(f"    {line}\n" for line in body.split("\n")) + TAIL
    )
    return load_all([path])[0]


MISTAKES = [
    ("1 / 0", "ZeroDivisionError"),
    ("return math.nan", "NaN"),
    ("return None", "TypeError"),
    ("return PRIOR[lever.number + 2]", "IndexError"),
    ("sys.exit()", "may not end the program"),
    ("while True: pass", "does not seem to end"),
    ("return score(lever, turn, given)", "RecursionError"),
]


@pytest.mark.parametrize(
    ("line", "cause"),
    [*MISTAKES, ("if lever.pulls = 0: pass", "SyntaxError"), ("lever.wins", "AttributeError")],
)
def test_a_mistake_is_reported_with_its_line_at_loading(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"mine.py, line 5: .*{cause}"):
        load(tmp_path, line)
    assert "mine" not in POLICIES


@pytest.mark.parametrize(("line", "cause"), MISTAKES)
def test_a_mistake_that_comes_late_is_reported_with_its_line_and_pull(tmp_path, line, cause):
    load(tmp_path, f"if turn.t == 77:\n    {line}")
    with pytest.raises(InputError, match=f"mine.py, line 6: .*{cause}.*at pull 77"):
        trace(scenario_of(SLOTS, "mine"))


def test_machine_code_reports_the_same_mistakes(tmp_path):
    load(
        tmp_path,
        "if turn.t == 77 and turn.levers == 2:\n    return math.nan\n"
        "if turn.t == 77 and turn.levers == 3:\n    return turn.table[lever.number]\n"
        "while turn.t == 77 and turn.levers == 4:\n    pass",
    )
    for levers, fault in ((2, "line 6: .*NaN"), (3, "line 8: IndexError"), (4, "line 9: .*not seem to end")):
        with pytest.raises(InputError, match=f"{fault}.*at pull 77"):
            trace(scenario_of(SLOTS | {"arms": levers}, "mine"), fast=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("os._exit(3)", "may not end the program"),
        ("time.sleep(1000)", "still busy"),
        ("sum(1 for _ in iter(int, 1))", "still busy"),
        ("import ctypes; ctypes.memmove(8, 16, 8)", "crashed"),
    ],
)
def test_a_crash_or_a_hang_at_a_late_pull_costs_only_a_child_process(tmp_path, line, cause):
    load(tmp_path, f"if turn.t == 40:\n    {line}")
    with pytest.raises(InputError, match=f"mine.py, line 6: .*({cause}).*at pull 40"):
        results(scenario_of(SLOTS, "mine", runs=40))
    load(tmp_path, "pass")
    assert np.array_equal(trace(scenario_of(SLOTS, "mine")), trace(scenario_of(SLOTS, "greedy")))


def test_a_match_goes_on_when_an_opponent_hangs(tmp_path):
    load(tmp_path, "if turn.t == 40:\n    time.sleep(1000)")
    match = replayed(scenario_of(rates(1, 0), "mine", pulls=50), [0] * 50)
    (fault,) = match.faults
    assert re.match("mine.py, line 6: .*at pull 40", fault)
    assert (match.you.score, match.opponents[0].score) == (50, match.opponents[0].levers.count(0))
    assert last(debrief(match)).places == (None,)


def test_arithmetic_is_the_same_interpreted_and_compiled(tmp_path):
    terms = "1 / left, 1 // left, left**-1, -math.log(left), math.exp(800 - left), math.pow(left, -2)"
    load(tmp_path, f"left = turn.horizon - turn.t\nif turn.t > 35:\n    return lever.estimate + min({terms})")
    scenario = scenario_of(SLOTS, "mine", pulls=60)
    assert np.array_equal(trace(scenario), trace(scenario, fast=True))


def test_the_usual_functions_of_math_all_compile(tmp_path):
    names = (
        "sin cos tan asin acos atan sinh cosh tanh exp expm1 log log2 log10 log1p sqrt erf erfc lgamma fabs"
    )
    terms = [f"math.{name}(x)" for name in (*names.split(), "floor", "ceil")]
    terms += [f"math.{name}(x, x + 1)" for name in ("atan2", "pow", "hypot", "copysign")]
    load(
        tmp_path, f"x = (1 + lever.total) / (2 + lever.pulls)\nreturn round({' + '.join(terms)} + x % 0.3, 6)"
    )
    assert np.array_equal(trace(scenario := scenario_of(SLOTS, "mine")), trace(scenario, fast=True))


@pytest.mark.parametrize("importing", ["import", "lazy import"])
def test_a_constant_from_another_file_counts_as_soon_as_it_is_edited(tmp_path, importing):
    head = f"import sys\nsys.path.insert(0, {str(tmp_path)!r})\n{importing} knobs\n"
    (path := tmp_path / "mine.py").write_text(head + HEAD + "    return lever.number == knobs.LEVER\n" + TAIL)
    for lever in (1, 2):
        (tmp_path / "knobs.py").write_text(f"LEVER = {lever}")
        assert load_all([path])[0].origin.helpers == (str(tmp_path / "knobs.py"),)
        assert set(trace(scenario_of(SLOTS, "mine"), fast=True)[:, at.LEVER]) == {lever}


def load_with_helper(tmp_path, helper):
    (tmp_path / "helper.py").write_text(helper)
    head = f"import sys\nsys.path.insert(0, {str(tmp_path)!r})\nimport helper\n"
    (path := tmp_path / "mine.py").write_text(head + HEAD + "    helper.work(turn.t)\n" + TAIL)
    return load_all([path])[0]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while t == 40:\n        pass", "still busy"),
        ("if t != 40:\n        return 0\n    return work(t)", "Recursion"),
    ],
)
def test_what_machine_code_could_not_stop_is_interpreted(tmp_path, body, cause):
    policy = load_with_helper(tmp_path, f"def work(t):\n    {body}\n")
    with pytest.raises(InputError, match=f"mine.py, line 8: .*{cause}.*at pull 40"):
        results(scenario_of(SLOTS, "mine", runs=40))
    assert KERNELS.why_interpreted(policy) == "helper.py, line 1: def work"


def test_a_global_in_another_file_is_refused_too(tmp_path):
    with pytest.raises(InputError, match=r"changes “helper\.SEEN”"):
        load_with_helper(tmp_path, "SEEN = []\ndef work(t):\n    SEEN.append(t)\n")


def test_a_memory_without_its_parameter_is_refused(tmp_path):
    source = POLICIES["sliding-window-ucb"].source.replace('"window"', '"span"').replace('id="', 'id="my-')
    (path := tmp_path / "mine.py").write_text(source, encoding="utf-8")
    with pytest.raises(InputError, match="needs a parameter called “window”"):
        load_all([path])


def test_a_policy_that_keeps_a_global_is_refused_by_its_name(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        f"SEEN = {{}}\n{HEAD}    SEEN[lever.number] = lever.estimate\n{TAIL}"
    )
    with pytest.raises(InputError, match="changes “SEEN”"):
        load_all([path])


def test_nothing_that_a_policy_is_handed_leads_to_the_hidden_means(tmp_path):
    search = """import numpy
found = [lever, turn, given]
for each in found:
    assert not (isinstance(each, float) and each == 0.123456)
    if isinstance(each, numpy.ndarray):
        found += [*each.ravel().tolist(), *([] if each.base is None else [each.base])]
    elif isinstance(each, (tuple, list)):
        found += each
assert len(found) > 20"""
    load(tmp_path, search)
    assert len(trace(scenario_of(rates(0.123456, 0.9), "mine", pulls=5))) == 5


@pytest.mark.parametrize("extra", ["", "softmax=True,", "exploration=lambda turn, given: 0.3,"])
def test_the_chance_of_an_outcome_is_how_often_that_lever_is_pulled(tmp_path, extra):
    """Each pull weighted by 1 / chance counts once, on average."""
    (path := tmp_path / "mine.py").write_text(f"""
from engine.policy import Policy, Why
def learn(lever, turn, outcome, given):
    return lever.note + (1 / outcome.chance if outcome.pulled else 0.0)
def belief(lever, turn, given):
    return lever.note
def score(lever, turn, given):
    return 1.0 if lever.number < 2 else 0.0
POLICY = Policy(id="mine", name="Mine", score=score, learn=learn, belief=belief, {extra})
""")
    load_all([path])
    scenario = scenario_of(rates(0.5, 0.5, 0.5), "mine", pulls=100_001)
    simulator = Simulator(scenario, scenario.entries[0], frozen_after=100_000)
    assert simulator.machine_code.result()
    simulator.step(0, scenario.pulls)
    notes = simulator.now.scores[: 3 if extra else 2]
    assert notes == pytest.approx([100_000] * len(notes), rel=0.04)


@pytest.mark.parametrize("line", ["time.time()", "print(turn.t)"])
def test_what_numba_cannot_compile_is_interpreted_with_a_note_on_the_line(tmp_path, line):
    policy = load(tmp_path, f"pass\n{line}")
    assert KERNELS.request(policy, FAMILIES["bernoulli"], SOLO).result() is None
    assert "mine.py, line 6" in KERNELS.why_interpreted(policy)
    assert np.array_equal(trace(scenario_of(SLOTS, "mine", 20)), trace(scenario_of(SLOTS, "greedy", 20)))


def test_a_built_in_policys_file_works_as_ones_own_but_not_under_its_id(tmp_path):
    (path := tmp_path / "engine.py").write_text(POLICIES["thompson"].source, encoding="utf-16")
    with pytest.raises(InputError, match="already has the id “thompson”"):
        load_all([path])
    path.write_text(POLICIES["thompson"].source.replace('id="thompson"', 'id="copy"'), encoding="utf-8-sig")
    load_all([path])
    assert np.array_equal(trace(scenario_of(SLOTS, "copy")), trace(scenario_of(SLOTS, "thompson")))


def test_a_scenario_never_runs_a_file(tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in ("mine", "mine.py", (tmp_path / "mine.py").as_posix()):
        (path := tmp_path / "s.toml").write_text(
            f'pulls = 5\n[machine]\nreward = "gaussian"\nmeans = [0, 1]\n[[policy]]\nid = "{name}"'
        )
        with pytest.raises(InputError, match="load its file first"):
            open_file(path)
    assert not (tmp_path / "ran").exists()


def test_the_tutorial_goes_from_the_template_to_beating_thompson(tmp_path):
    page = (ROOT / "docs" / "own-policy.md").read_text(encoding="utf-8")
    first, improved = re.findall(r"(?s)```python\n(.*?)```", page)[:2]
    template = template_for(path := tmp_path / "my_policy.py").decode()
    assert first in template == TEMPLATE.read_text(encoding="utf-8")
    path.write_text(template.replace(first, improved).replace("default=3.0", "default=1.0"), encoding="utf-8")
    (command,) = re.findall(r"^leverlab (compare .*)$", page, re.MULTILINE)
    done = leverlab(*command.split(), "--json", cwd=tmp_path)
    regrets = {policy["id"]: policy["regret"]["mean"] for policy in json.loads(done.stdout)["policies"]}
    assert done.stderr == ""
    assert regrets["my-policy"] < regrets["thompson"] - 1
    assert all(f"{regrets[name]:.2f}" in page for name in ("my-policy", "thompson"))

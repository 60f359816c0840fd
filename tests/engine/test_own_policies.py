import json
import re

import numpy as np
import pytest
from support import SLOTS, leverlab, scenario_of, trace

from engine.native import SOLO
from engine.native.store import KERNELS
from engine.own import trial_run
from engine.own.library import TEMPLATE, load_all, template_for
from engine.paths import ROOT
from engine.policies import POLICIES
from engine.scenarios.file import open_file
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


def test_a_crash_or_a_hang_outside_python_costs_only_the_child(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"mine\.py: A policy may not end"):
        load(tmp_path, "os._exit(3)")
    monkeypatch.setattr(trial_run, "SECONDS", 1)
    with pytest.raises(InputError, match=r"mine\.py, line 5: It was still busy"):
        load(tmp_path, "time.sleep(1000)")


@pytest.mark.parametrize("line", ["time.time()", "print(turn.t)"])
def test_what_numba_cannot_compile_is_interpreted_with_a_note_on_the_line(tmp_path, line):
    policy = load(tmp_path, f"pass\n{line}")
    assert KERNELS.request(policy, SOLO).result() is None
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
    path.write_text(template.replace(first, improved), encoding="utf-8")
    (command,) = re.findall(r"^leverlab (compare .*)$", page, re.MULTILINE)
    done = leverlab(*command.split(), "--json", cwd=tmp_path)
    regrets = {policy["id"]: policy["regret"]["mean"] for policy in json.loads(done.stdout)["policies"]}
    assert done.stderr == ""
    assert regrets["my-policy"] < regrets["thompson"] - 1
    assert all(f"{regrets[name]:.2f}" in page for name in ("my-policy", "thompson"))

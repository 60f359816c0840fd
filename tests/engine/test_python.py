"""`import leverlab`, and the data that the command writes."""

import importlib.util
import io
import json
import math
import os
import re
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from jupyter_client.manager import start_new_kernel
from support import leverlab as command

import leverlab
from engine.paths import ROOT
from engine.policies import POLICIES
from engine.readable import Readable
from engine.typeset import latex_of, markdown_of

WEIGHT = 0.7


def like_ucb(lever, turn, given):
    return lever.estimate + WEIGHT * math.sqrt(math.log(turn.t) / lever.pulls) if lever.pulls else math.inf


def eager(lever, turn, given):
    return lever.estimate + math.sqrt(1 / (1 + lever.pulls))


def broken(lever, turn, given):
    return lever.estimat


def test_python_has_the_commands_digits(tmp_path):
    result = leverlab.compare("testbed", runs=70, pulls=60, seed=1)
    words = "compare testbed --runs 70 --pulls 60 --seed 1 --json --per-run runs.csv --trace 3 pulls.csv --curves curves.csv"
    printed = json.loads(command(*words.split(), cwd=tmp_path).stdout)["policies"]
    assert result.table()["regret"].tolist() == [each["regret"]["mean"] for each in printed]
    traced = leverlab.trace("testbed", run=3, pulls=60, seed=1)
    for name, columns in {"runs": result.runs(), "curves": result.curves(), "pulls": traced}.items():
        written = pd.read_csv(tmp_path / f"{name}.csv")
        pd.testing.assert_frame_equal(
            written.drop(columns="name", errors="ignore"),
            pd.DataFrame(columns).drop(columns="name", errors="ignore"),
            check_dtype=False,
            check_exact=True,
        )
    runs, pulls = pd.DataFrame(result.runs()), pd.DataFrame(traced)
    assert runs.groupby("label", sort=False).regret.mean().tolist() == pytest.approx(result.table()["regret"])
    assert pulls[pulls.pull == 60].regret.tolist() == pytest.approx(runs[runs.run == 3].regret.tolist())
    assert runs.groupby("id").c.first().dropna().to_dict() == {"ucb": 2}


def test_every_column_is_documented():
    page = (ROOT / "docs" / "data.md").read_text(encoding="utf-8")
    parameters = {each.name for policy in POLICIES.values() for each in policy.parameters}
    scenario = {
        "pulls": 20, "runs": 3, "delay": 2, "last_part": 0.5, "policy": [{"id": "ucb"}],
        "machine": {"reward": "bernoulli", "segment": [{"name": "a", "share": 0.5, "means": [0.1, 0.5]}, {"name": "b", "share": 0.5, "means": [0.6, 0.2]}]},
    }  # fmt: skip
    result, study = leverlab.compare(scenario), leverlab.study(scenario, vary={"c": [1, 2], "delay": [0, 1]})
    tables = (
        result.table(),
        result.runs(),
        result.curves(),
        study.table(),
        study.runs(),
        leverlab.trace(scenario),
    )
    names = {re.sub("_se$", "", name) for table in tables for name in table} - parameters
    assert {name for name in names if f"`{name}`" not in page} == set()


def test_a_study_from_numpy_values_and_a_dict():
    scenario = {
        "pulls": 40,
        "machine": {"reward": "bernoulli", "means": np.array([0.2, 0.6])},
        "policy": [{"id": "epsilon-greedy"}],
    }
    table = leverlab.study(
        scenario, vary={"epsilon": np.array([0.1, 1.0])}, runs=np.int64(2000), seed=2
    ).table()
    assert table["epsilon"].tolist() == [0.1, 1]
    assert table["regret"][1] == pytest.approx(40 * 0.2, abs=0.15)


def test_a_function_plays_compiled_and_leaves_no_trace(capsys):
    table = leverlab.compare("five-slots", like_ucb, runs=64, seed=1).table()
    regrets = dict(zip(table["id"], table["regret"], strict=True))
    assert regrets["like_ucb"] == pytest.approx(regrets["ucb"])
    assert not capsys.readouterr().err
    assert "like_ucb" not in POLICIES
    with pytest.raises(leverlab.InputError, match=r"at “return lever\.estimat”.*estimate"):
        leverlab.compare("five-slots", broken)


def test_a_function_may_use_a_lazy_import(tmp_path):
    (path := tmp_path / "cell.py").write_text(
        "lazy import math\ndef eager(lever, turn, given):\n    return lever.estimate + math.sqrt(1 / (1 + lever.pulls))\n"
    )
    spec = importlib.util.spec_from_file_location("cell", path)
    spec.loader.exec_module(cell := importlib.util.module_from_spec(spec))
    lazily, plainly = (
        leverlab.compare("five-slots", each, runs=40, seed=1).table() for each in (cell.eager, eager)
    )
    assert lazily["regret"].tolist() == plainly["regret"].tolist()


def test_names_stay_text_in_latex_and_markdown():
    table = Readable(["Policy", "Regret"], 1, [["a|b_\\input{x} ε", "1 ± 5%"]].__getitem__)
    assert r"a\textbar{}b\_\textbackslash{}input\{x\} $\epsilon$ & 1 $\pm$ 5\% \\" in latex_of(table)
    assert r"| a\|b\_\\input{x} ε | 1 ± 5% |" in markdown_of(table)


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # from Jupyter's client, on Windows
def test_the_wheel_works_in_a_notebook(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name.split("/")[0].split("-")[0] for name in wheel.namelist()} == {"leverlab"}
        wheel.extractall(site := tmp_path / "site")
    manager, client = start_new_kernel(cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})

    def cell(code, on_output=lambda: None):
        shown = io.StringIO()

        def hear(message):
            content = message["content"]
            shown.write(
                content.get("text")
                or content.get("data", {}).get("text/html")
                or content.get("data", {}).get("text/plain")
                or content.get("ename", "")
            )
            if "%" in content.get("text", ""):
                on_output()

        client.execute_interactive(code, timeout=120, output_hook=hear)
        return shown.getvalue()

    try:
        assert cell("import leverlab, sys, pandas; leverlab.HOME.parent.name") == "'site'"
        first, *others = re.findall(
            r"(?s)```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
        )
        assert "<table" in cell(first)
        for code in others:
            assert "<table" in (output := cell(code))
            assert "interpreted" not in output
        interrupts = [manager.interrupt_kernel]
        output = cell(
            "leverlab.compare('testbed', runs=10**6, pulls=10**5)", lambda: interrupts and interrupts.pop()()
        )
        assert output.endswith("KeyboardInterrupt")
        assert "<table" in cell("leverlab.compare('quick-match')")
        assert cell("[name for name in sys.modules if name.startswith(('PySide', 'gui'))]") == "[]"
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)

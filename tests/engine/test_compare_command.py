import csv
import json
import os
import sys

import pytest
from support import leverlab, results

from engine.scenarios.bundled import bundled


def test_json_has_the_engines_figures_with_any_threads_and_imports_no_qt():
    expected = results(bundled("testbed", runs=300, pulls=200, seed=9))
    arguments = ("compare", "testbed", "--json", "--runs", 300, "--pulls", 200, "--seed", 9, "--threads")
    one, three = leverlab(*arguments, 1, PYTHONPROFILEIMPORTTIME="1"), leverlab(*arguments, 3)
    assert (one.stdout, three.stderr) == (three.stdout, "")
    assert "numpy" in one.stderr
    assert "PySide6" not in one.stderr
    report = json.loads(one.stdout)
    assert [report[key] for key in ("format", "pulls", "runs", "seed")] == [1, 200, 300, 9]
    assert [policy["label"] for policy in report["policies"]] == ["ε-greedy 0.1", "UCB c=2"]
    for policy, outcome in zip(report["policies"], expected, strict=True):
        for key in ("regret", "reward", "best_at_end"):
            assert policy[key] == {"mean": outcome.final(key).mean, "se": outcome.final(key).se}


def test_the_table_and_the_csv(tmp_path):
    (tmp_path / "my.toml").write_text(
        'pulls = 10\nruns = 1\n[machine]\nreward = "bernoulli"\nmeans = [1, 1]\n[[policy]]\nid = "ucb"\nlabel = "=红"',
        encoding="utf-8",
    )
    done = leverlab("compare", "my.toml", "--csv", "out.csv", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert done.stdout.splitlines()[-1].split() == ["=红", "0.00", "leads", "10.0", "100%", "0%", "100%"]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert (row["label"], float(row["reward"]), f"seed {row['seed']}" in done.stdout) == ("'=红", 10, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("compare", "testbd"), "Did you mean “testbed”"),
        (("compare", "."), ".: "),
        (("compare", "testbed", "--runs", "0"), "--runs: must be a whole number from 1 to 1,000,000"),
        (("compare", "testbed", "--runs", "20", "--csv", "no/such/folder.csv"), "folder.csv: No such file"),
        (("missing.toml",), "missing.toml: There is no such file"),
    ],
)
def test_bad_input_ends_with_status_2_and_one_message(words, cause):
    done = leverlab(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    import pty
    import subprocess
    import termios

    from engine.paths import ROOT

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    with subprocess.Popen(
        [sys.executable, ROOT / "main.py", "compare", "testbed", "--runs", "1000000"], stderr=theirs
    ) as child:
        os.close(theirs)
        seen = os.read(ours, 4096)
        child.terminate()
    os.close(ours)
    assert b"%" in seen

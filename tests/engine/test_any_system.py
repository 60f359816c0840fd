"""What differs between Linux, Windows and macOS."""

import hashlib
import os
import subprocess
import sys
import threading

import pytest
from support import leverlab

from engine.files import write_whole
from engine.many_runs.sweeps import typed_values
from engine.paths import ROOT
from engine.play import scores
from engine.play.match import replayed
from engine.policy_library import TEMPLATE, load_all
from engine.scenarios.bundled import bundled
from engine.text import InputError
from engine.theory.gittins_index import gittins_table


def test_a_save_waits_for_a_reader_that_holds_the_file(tmp_path):
    write_whole(path := tmp_path / "a.txt", b"old")
    threading.Timer(0.2, path.open("rb").close).start()
    write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"new"]


def test_a_read_only_file_is_refused_and_nothing_is_left_beside_it(tmp_path):
    write_whole(path := tmp_path / "a.txt", b"old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write to any file")
    with pytest.raises(InputError, match="Permission denied"):
        write_whole(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_a_reader_that_leaves_early_causes_no_traceback():
    command = [sys.executable, ROOT / "main.py", "compare", "testbed", "--runs", "20", "--curves", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_a_progress_bar_starts_no_other_python():
    program = (
        "import psutil; from engine.cli.progress import outcome_of\n"
        "outcome_of(share for share in (0.5, 1.0)); print(psutil.Process().children())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT).strip() == b"[]"


def test_scores_go_to_a_file_that_excel_reads(tmp_path):
    scores.save(scores.saved_from(replayed(bundled("quick-match", pulls=1), [0]), "王波"))
    leverlab("scores", "--out", tmp_path / "a.csv")
    text = (tmp_path / "a.csv").read_text(encoding="utf-8")
    assert (text[0], "王波" in text) == ("\ufeff", True)


def test_a_long_policy_file_loads(tmp_path):
    (path := tmp_path / "long.py").write_bytes(TEMPLATE.read_bytes() + b"# a remark\n" * 30_000)
    assert load_all([path])[0].id == "my-policy"


@pytest.mark.parametrize(("discount", "digest"), [(0.9, "924f453552236793"), (0.99, "544f3e9797d7a44f")])
def test_the_gittins_table_has_the_same_bits_everywhere(discount, digest):
    assert hashlib.sha256(gittins_table(discount).tobytes()).hexdigest()[:16] == digest


@pytest.mark.parametrize("typed", ["0.1,0.25", "0.1, 0.25", "0.1 0.25", "0,1 0,25", "0,1; 0,25"])
def test_a_list_of_values_with_either_decimal_mark(typed):
    assert typed_values(typed, whole=False) == (0.1, 0.25)

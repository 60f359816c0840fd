import csv
import json
import tomllib

import psutil
import pytest
from homework import FAULTS, RULES, hand_in, hand_in_all
from support import leverlab

from engine.scenarios.bundled import bundled
from engine.text import InputError
from engine.tournament import steward
from engine.tournament.entrants import entrants_in
from engine.tournament.feedback import feedback_for
from engine.tournament.marking import assignment, marking


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def marked(folder, scenarios, seconds=60):
    *_earlier, tournament = marking(entrants_in(folder), scenarios, seconds)
    return tournament


def test_a_class_is_marked_and_each_failure_is_a_row_of_its_own(tmp_path):
    folder = hand_in_all(tmp_path / "in", 2, ("syntax", "endless", "crash", "late"))
    hand_in(folder / "=王波_4471_assignsubmission_file_" / "mine.py", RULES[0].format(c=0.25))
    outputs = "--csv", "marks.csv", "--html", "marks.html", "--feedback", "back"
    done = leverlab("tournament", "in", "quick-match", "--seed", "7", *outputs, cwd=tmp_path)
    assert done.returncode == 0
    assert "no sandbox" in done.stderr
    rows = {row["name"]: row for row in rows_of(tmp_path / "marks.csv")}
    assert {name: row["status"] for name, row in rows.items()} == {
        **dict.fromkeys(("student 01", "student 02", "'=王波"), "ok"),
        **dict.fromkeys(("syntax", "crash", "late"), "error"),
        "endless": "timeout",
    }
    assert all(
        "line 1" in row["message"] and not row["rank"] for row in rows.values() if row["status"] != "ok"
    )
    assert rows["student 01"]["rank"] == rows["'=王波"]["rank"]  # the same rule on the same luck
    assert int(rows["student 01"]["worst_rank"]) > int(rows["student 01"]["best_rank"])

    alone = leverlab(
        "compare", "quick-match", "--seed", "7", "--policy", "in/student 02.py", "--json", cwd=tmp_path
    )
    assert float(rows["student 02"]["regret"]) == json.loads(alone.stdout)["policies"][0]["regret"]["mean"]
    assert "Thompson" in done.stdout
    assert "SyntaxError" in (tmp_path / "marks.html").read_text(encoding="utf-8")

    bad_run = tomllib.loads((tmp_path / "back" / "student 02 bad run.toml").read_text(encoding="utf-8"))
    assert bad_run["seed"] != 7
    arguments = "--policy", "in/student 02.py", "--trace", str(bad_run["run"]["number"]), "-"
    replay = leverlab("compare", "back/student 02 bad run.toml", *arguments, cwd=tmp_path).stdout
    regret = [
        float(row["regret"]) for row in csv.DictReader(replay.splitlines()) if row["id"] == "my-policy"
    ][-1]
    assert f"your regret is {regret:.1f}" in (tmp_path / "back" / "student 02 feedback.html").read_text(
        encoding="utf-8"
    )


def test_the_untouched_template_loses_to_thompson(tmp_path):
    tournament = marked(hand_in(tmp_path / "mine.py"), assignment(seed=3))
    (entry,) = tournament.entries
    gap = tournament.gap(entry, tournament.par)
    assert gap.mean > 0
    assert not gap.too_close
    assert "On “Quick match” you lose to Thompson sampling" in feedback_for(tournament, entry).page


def test_the_limits_on_time_and_memory_end_only_that_entry(tmp_path, monkeypatch):
    before = set(psutil.Process().children(recursive=True))
    hand_in(tmp_path / "dice.py", FAULTS["dice"])
    hand_in(tmp_path / "good.py")
    entries = {each.name: each for each in marked(tmp_path, [bundled("ten-slots", runs=200)], 3).entries}
    assert (entries["good"].status, entries["dice"].status) == ("ok", "timeout"), entries["dice"].message
    assert "lever.dice" in entries["dice"].message

    monkeypatch.setattr(steward, "MOST_MEGABYTES", 450)
    (tmp_path / "hog.py").write_text("import time\nhoard = b'x' * 500_000_000\ntime.sleep(4)")
    (hog,) = marked(tmp_path / "hog.py", [bundled("quick-match")]).entries
    assert (hog.status, hog.message) == ("error", "It took more than 450 MB of memory.")
    left = set(psutil.Process().children(recursive=True)) - before
    assert not [each for each in left if steward.is_alive(each) and "--tournament-entry" in each.cmdline()]


def test_an_entry_is_not_charged_for_a_stranger_that_has_the_id_of_its_ended_child():
    stranger, ended = psutil.Process(), psutil.Process()
    ended._ident = (stranger.pid, 1.0)  # psutil tells them apart by when they began
    assert steward.bytes_of(stranger) > steward.bytes_of(ended) == 0


def test_entries_are_found_as_learning_platforms_unpack_them(tmp_path):
    with pytest.raises(InputError, match="no Python file"):
        entrants_in(tmp_path)
    for name in (
        "Ann.py",
        "ann/policy.py",
        "bo/a.py",
        "bo/b.py",
        "cy/src/rule.py",
        "__MACOSX/x.py",
        "._Ann.py",
    ):
        hand_in(tmp_path / name)
    (tmp_path / "cy" / "helper.py").write_text("x = 1")
    (tmp_path / "di").mkdir()
    found = {each.name: each.fault or each.file for each in entrants_in(tmp_path)}
    assert found == {
        "Ann.py": "Ann.py",
        "ann": "ann/policy.py",
        "bo": "The folder holds several policy files: a.py, b.py. Keep one.",
        "cy": "cy/src/rule.py",
        "di": "There is no Python file in this folder.",
    }


def test_feedback_is_never_written_among_the_entries(tmp_path):
    hand_in(tmp_path / "a.py")
    done = leverlab("tournament", ".", "--feedback", "back", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "back").exists()) == (2, False)

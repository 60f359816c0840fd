"""Kills, full disks and two copies at once: nothing that was saved is lost."""

import os
import subprocess
import sys

import pytest

from engine.classroom.round_file import load_round, saved_rounds
from engine.ladder.awards import load_awards
from engine.ladder.level import own_levels
from engine.paths import ROOT
from engine.play import scores
from engine.room.journal import Journal
from engine.room.room import Room
from engine.scenarios.file import open_file
from gui.settings import Settings

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX file size limits")

SAVES = """
import os, resource, signal, sys
from dataclasses import replace
from pathlib import Path
from engine.classroom.challenge import new_challenge
from engine.classroom.result_code import result_code
from engine.classroom.intake import collect
from engine.classroom.round_file import begin_round, save_round
from engine.ladder.awards import Award, save_award
from engine.own_files import adopt
from engine.play import scores
from engine.play.match import replayed
from engine.room.journal import Journal
from engine.room.room import Room
from engine.scenarios.bundled import bundled
from engine.scenarios.file import save_run, save_scenario
from engine.text import InputError
from engine.scenarios.trial import Trial
from gui.settings import Settings

folder, kind, mishap = Path(os.environ["LEVERLAB_DATA"]), *sys.argv[1:]
scenario = bundled("quick-match")
challenge, match = new_challenge(scenario), scores.saved_from(replayed(scenario, [0] * 50))
path, stored = begin_round(challenge)
save = {
    "scenario": lambda name: save_scenario(folder / "s.toml", replace(scenario, title=name)),
    "run": lambda name: save_run(folder / "s.toml", Trial(replace(scenario, title=name)), 7),
    "settings": lambda name: Settings(folder=name).save(),
    "round": lambda name: save_round(path, collect(stored, result_code(challenge, name, [0] * 50) * (name != "old"))),
    "scores": lambda name: scores.save(replace(match, id=name, player=name)),
    "stars": lambda name: save_award(Award("level", name, 3)),
    "own level": lambda name: adopt(stick / name / "mine.toml", "levels"),
    "journal": lambda name: Room(Journal(afresh=name == "old")).join(name),
}[kind]
folder.mkdir()
for name in ("old", "new"):
    ((stick := folder / "stick") / name).mkdir(parents=True)
    (stick / name / "mine.toml").write_text(f"# {name}\\n" + Path("tests/stored/level.toml").read_text())
save("old")
# Past 40 bytes, a write either kills the process on the spot or fails as on a full disk.
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if mishap == "kill" else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))
try:
    save("new")
except InputError:
    sys.exit(2)
"""
STILL_OLD = {
    "scenario": lambda folder: open_file(folder / "s.toml").trial.scenario.title == "old",
    "run": lambda folder: open_file(folder / "s.toml").trial.scenario.title == "old",
    "settings": lambda folder: Settings.load().folder == "old",
    "round": lambda folder: [load_round(path).results for path in saved_rounds()] == [()],
    "scores": lambda folder: [match.player for match in scores.everything()] == ["old"],
    "stars": lambda folder: load_awards() == [("level", "old", 3)],
    "own level": lambda folder: [level.path.read_text()[:5] for level in own_levels()] == ["# old"],
    "journal": lambda folder: list(Room(Journal(afresh=False)).by_token) == ["old"],
}
GO_ON_REGARDLESS = ("settings", "journal")


@pytest.mark.parametrize("mishap", ["kill", "full disk"])
@pytest.mark.parametrize("kind", STILL_OLD)
def test_a_save_that_is_cut_short_leaves_the_old_one(data_folder, kind, mishap):
    done = subprocess.run([sys.executable, "-B", "-c", SAVES, kind, mishap], cwd=ROOT, capture_output=True)
    assert (
        done.returncode < 0 if mishap == "kill" else done.returncode == (0 if kind in GO_ON_REGARDLESS else 2)
    ), done.stderr
    assert STILL_OLD[kind](data_folder)


PLAY_AND_QUIT = """
import sys, main
from PySide6.QtCore import QTimer
from gui import application

def show(window, usual=application.show):
    usual(window)
    for turn in range(50):
        window.current.table.pick(0)
    QTimer.singleShot(100, window.close)

application.show = show
sys.argv = ["leverlab", "play"]
sys.exit(main.main())
"""


def test_two_copies_start_at_once_on_damaged_settings_and_cache(data_folder, tmp_path):
    from engine.native import SOLO, cache
    from engine.native.parts import parts_for
    from engine.native.target import this_computer
    from engine.policies import POLICIES
    from engine.rewards import FAMILIES

    data_folder.mkdir()
    (data_folder / "settings.json").write_bytes(b"\0" * 99)
    for part in (part for policy in POLICIES.values() for part in parts_for(policy, FAMILIES["bernoulli"])):
        path = tmp_path / "cache" / cache.name_of(part, SOLO, this_computer())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"\x1f\x8b damaged")
    environment = os.environ | {"LEVERLAB_CACHE": str(tmp_path / "cache")}
    copies = [
        subprocess.Popen(
            [sys.executable, "-c", PLAY_AND_QUIT], cwd=ROOT, env=environment, stderr=subprocess.PIPE
        )
        for _ in range(2)
    ]
    assert [(copy.communicate(timeout=100)[1], copy.returncode) for copy in copies] == [(b"", 0)] * 2
    assert len(scores.everything()) == 2


GIVE_UP = """
import os, sys, time, main
from pathlib import Path
from PySide6.QtCore import QTimer
from engine.files import write_whole
from gui import application
from gui.jobs import in_one_step

def show(window, usual=application.show):
    usual(window)
    os.fsync = lambda file: time.sleep(60)
    window.saving.start(path, in_one_step(write_whole, path, b"new"))
    QTimer.singleShot(100, lambda: window.close() or window.quitting.question.quit_button.click())

path, application.show, sys.argv = Path(sys.argv[1]), show, ["leverlab"]
sys.exit(main.main())
"""


def test_giving_up_a_save_ends_with_a_failure_and_leaves_no_draft(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    (folder / "run.toml").write_text("old")
    done = subprocess.run([sys.executable, "-c", GIVE_UP, folder / "run.toml"], cwd=ROOT, timeout=50)
    assert (done.returncode, [path.read_text() for path in folder.iterdir()]) == (1, ["old"])

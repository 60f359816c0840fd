"""Each feature of the window, at its usual size and at ten times it: how long it takes, and the worst frame."""

import random
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit

from benchmarks.harness import (
    Frames,
    compile_everything,
    open_window,
    scratch_folder,
    seconds_for,
    wait,
)
from benchmarks.table import duration, write_table
from engine.classroom.result_code import result_code
from engine.ladder.level import bundled_levels
from engine.lessons.lesson import Lesson
from engine.many_runs.runner import ExperimentRunner
from engine.play import scores
from engine.play.database import database
from engine.play.match import replayed
from engine.policies import POLICIES
from engine.policy import Entry
from engine.policy_library import load_all
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.actions import make_action
from gui.classroom.homework_dialog import HomeworkDialog
from gui.shell.plot_dialog import PlotDialog
from gui.shell.screen_specs import CLASS, COMPARE, LEARN, PLAY, TABS, WATCH
from gui.shell.window import Window
from tests.driving import answer_file_dialog
from tests.homework import hand_in_all

FOLDER = Path(scratch_folder())
ALL_FRAMES: list[float] = []
TABLE: dict[str, list[tuple[str, float, float]]] = defaultdict(list)  # by feature: size, seconds, worst frame


def timed(name: str, action: Callable[[], object], until: Callable[[], object] = lambda: True) -> None:
    """A name of the form “feature: size” gets a place in the docs."""
    with Frames() as frames:
        wait(random.uniform(0.032, 0.048))  # a user acts at any moment of a frame
        seconds = seconds_for(action, until)
        wait(0.2)
    ALL_FRAMES.extend(frames.gaps)
    feature, _colon, size = name.partition(": ")
    TABLE[feature] += [(size, seconds, frames.worst)] * bool(size)
    late = sum(gap > 20 for gap in frames.gaps)
    print(f"{name:58}{1000 * seconds:7.0f} ms   worst frame {frames.worst:4.0f} ms, {late} late", flush=True)


def row_of(feature: str, cases: list[tuple[str, float, float]]) -> list[str]:
    ends = (f"{duration(seconds)} for {size}" for size, seconds, _worst in (cases[0], cases[-1]))
    return [feature, *ends, f"{max(worst for *_rest, worst in cases):.0f} ms"]


def saved(name: str, window: Window, action: QAction, file_name: str) -> None:
    """From the answer to the file dialog until the file is whole."""
    (path := FOLDER / file_name).unlink(missing_ok=True)
    action.trigger()
    dialog = window.findChildren(QFileDialog)[-1]
    dialog.findChildren(QLineEdit, "fileNameEdit")[0].setText(str(path))
    wait(0.2)
    timed(name, dialog.accept, path.exists)


def the_window(window: Window) -> None:
    for visit in ("first", "later"):
        for place in (*TABS[1:], WATCH):
            timed(f"{visit} visit to {place.folder}", partial(window.go_to, place))
    for _twice in range(2):
        timed("theme", window.menus.theme.trigger)
        timed("language", window.menus.language.trigger)
    window.menus.theme.trigger()
    for place in (*TABS[1:], WATCH):
        timed(f"visit to {place.folder} in a new theme", partial(window.go_to, place))
    timed("resize", lambda: window.resize(1880, 1060))
    timed("resize, to another type size", lambda: window.resize(1280, 720))
    timed("resize, and back", lambda: window.resize(1920, 1080))
    for name, show in {
        "typing": window.type_levers,
        "even split": window.ask_about_split,
        "source": window.built(WATCH).sidebar.policies.source_button.click,
        "open": window.menus.open.trigger,
    }.items():
        timed(f"dialog for {name}", show)
        for dialog in window.findChildren(QDialog):
            dialog.close()


def watching(window: Window) -> None:
    watch = window.go_to(WATCH)
    playback, (save_run, save_as_scenario, export_pulls) = watch.playback, watch.file_actions

    def scrub() -> None:
        for _move in range(30):
            playback.seek(random.randrange(watch.trial.length))
            wait(5, lambda: playback.settled)

    usual = {"ten-slots": 1_000_000, "thousand-levers": 20_000, "visitors": 100_000, "late-news": 100_000}
    for name, size in usual.items():
        for pulls in (size, 10 * size):
            trial = Trial(bundled(name, pulls=pulls))
            timed(
                f"Watching `{name}` to its end: {pulls:,} pulls",
                partial(watch.open, trial, pulls),
                lambda: playback.settled,
            )
            timed("  30 jumps on its timeline", scrub)
            saved("  save", window, save_run, "run.toml")
            watch.open(Trial(bundled("five-slots")))
            timed("  open", partial(window.opening.open_path, FOLDER / "run.toml"), lambda: playback.settled)
    for changes in (1500, 15_000):
        blocks = (
            f"[[machine.change]]\nafter = {pull}\nmeans = [0.25, {random.random():.4f}]\n"
            for pull in range(changes)
        )
        head = 'pulls = 99_999\n[machine]\nreward = "bernoulli"\nmeans = [0.5, 0.5]\n'
        (path := FOLDER / "long.toml").write_text(head + "".join(blocks))
        timed(
            f"Opening a scenario: {changes:,} changes",
            partial(window.opening.open_path, path),
            lambda changes=changes: len(watch.trial.scenario.machine.change) == changes and playback.settled,
        )
        saved("  save", window, save_as_scenario, "copy.toml")
    for pulls in (50_000, 500_000):
        watch.open(Trial(bundled("ten-slots", pulls=pulls)), pulls)
        wait(5, lambda: playback.settled)
        saved(f"Pulls as CSV: {4 * pulls:,}", window, export_pulls, "pulls.csv")
    window.menus.export.trigger()
    dialog = window.findChild(PlotDialog)
    for suffix in ("pdf", "svg", "png"):
        save = make_action(dialog, "", dialog.save_button.click)
        saved(f"Exporting a plot: {suffix.upper()}", window, save, f"plot.{suffix}")


class FirstPaint(QObject):
    at = 0.0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.event(event)
            self.at = self.at or perf_counter()
            return True
        return False


def playing(window: Window) -> None:
    play, painted = window.go_to(PLAY), FirstPaint()
    play.table.stage.installEventFilter(painted)
    for pulls in (50, 500):
        play.open(bundled("quick-match", pulls=pulls))
        delays = []
        for turn in range(pulls - 1):
            wait(random.uniform(0.032, 0.048) if turn < 50 else 0)
            painted.at, began = 0.0, perf_counter()
            QTest.keyClick(window.windowHandle(), Qt.Key(Qt.Key.Key_1 + turn % 5))
            wait(1, lambda: painted.at)
            delays.append(1000 * (painted.at - began))
        print(
            f"key to first moving frame, {pulls} pulls: median {sorted(delays)[pulls // 2]:.0f} ms, worst {max(delays):.0f} ms"
        )

        def debriefed() -> bool:
            found = play.debrief.why.found
            return bool(
                found and found.likeness and all(place and place.games == 10_000 for place in found.places)
            )

        timed(
            f"From the last pull to its review: {pulls} pulls",
            partial(play.table.pick, 0),
            lambda: play.debrief.grades,
        )
        timed("  and to the robots' reviews", lambda: None, lambda: len(play.debrief.grades) == 3)
        timed(f"The charts behind “Why?”: {pulls} pulls", play.debrief.why_button.click, debriefed)
    for pulls in (20, 200):
        duel = bundled("duel", pulls=pulls)
        timed(
            f"Perfect play getting ready: {pulls} pulls",
            partial(play.open, duel),
            lambda: play.table.match.ready,
        )
    for number, level in enumerate(bundled_levels(), 1):
        timed(
            f"Dealing a level: level {number}",
            lambda level=level: (play.show_lobby(), play.open_level(level)),
            lambda: play.page is play.table and play.table.match.ready,
        )
    match = scores.saved_from(replayed(bundled("quick-match"), [0] * 50))
    play.show_lobby()
    play.lobby.modes.buttons[1].click()
    board = play.lobby.free.leaderboard
    for count in (10_000, 100_000):
        with database(writing=True) as connection:
            assert connection
            rows = (
                tuple(
                    vars(
                        replace(match, id=f"{count}-{n}", player=str(count), score=random.randrange(50))
                    ).values()
                )
                for n in range(count)
            )
            connection.execute("DELETE FROM matches")
            connection.executemany(
                f"INSERT INTO matches VALUES ({','.join('?' * len(scores.COLUMNS))})", rows
            )
        timed(
            f"The leaderboard: {count:,} matches",
            partial(play.lobby.free.offer, bundled("quick-match")),
            lambda count=count: any(row[1] == str(count) for row in board.table.content.rows),
        )
        timed("  today's, when none is from today", partial(scores.leaderboard, match.board, "9999"))


def comparing(window: Window) -> None:
    compare = window.go_to(COMPARE)
    worker = compare.worker

    def runs_drawn() -> int:
        findings = compare.results.findings
        result = findings.results[compare.results.selected] if findings.scenario is compare.scenario else None
        return int(result.runs) if result else 0

    def finished() -> bool:
        return bool(not worker.running and compare.results.findings.scenario is compare.scenario)

    def point_along() -> None:
        chart = compare.results.curves
        for step in range(60):
            QTest.mouseMove(chart.viewport(), QPoint(chart.width() * (step + 20) // 100, chart.height() // 2))
            wait(1 / 60)

    for runs in (2000, 20_000):
        compare.open(Trial(bundled("figure-2-4", runs=runs)))
        for index, name in enumerate(("c", "epsilon")):
            compare.sidebar.policies.rows[index].click()
            wait(5, finished)
            slider, first, final = compare.sidebar.policies.controls[name].slider, [], []
            with Frames() as frames:
                for stop in random.sample(range(21, 99), 20):
                    began = perf_counter()
                    slider.setValue(stop)
                    wait(5, runs_drawn)
                    first.append(1000 * (perf_counter() - began))
                    wait(5, lambda: runs_drawn() == runs)  # noqa: B023
                    final.append(1000 * (perf_counter() - began))
                    wait(0.05)
            ALL_FRAMES.extend(frames.gaps)
            print(
                f"slider {name}, {runs:,} runs, worst of 20: first curve {max(first):.0f} ms, final {max(final):.0f} ms;{frames}"
            )
        timed(
            f"The study of figure 2.6: {runs:,} runs",
            partial(compare.open, Trial(bundled("figure-2-6", runs=runs))),
            finished,
        )
    for count in (10, 100):
        entries = tuple(Entry(POLICIES["ucb"], {"c": 0.03 * n}) for n in range(1, count + 1))
        scenario = replace(bundled("figure-2-4"), entries=entries)
        timed(f"Comparing UCBs: {count} policies", partial(compare.open, Trial(scenario)), finished)
        timed(f"Pointing along their curves for a second: {count} policies", point_along)
        for action, name in zip(
            compare.file_actions[1:4], ("report.html", "table.csv", "curves.csv"), strict=True
        ):
            saved(f"  its {name}", window, action, name)


def teaching(window: Window) -> None:
    learn = window.go_to(LEARN)

    def to_the_verdict(lesson: Lesson) -> None:
        learn.open(lesson)
        while learn.player.step != "verdict":
            wait(0.02)
            learn.player.move_by(1)

    for number, lesson in enumerate(learn.lessons, 1):
        timed(
            f"Clicking through to a verdict: lesson {number}",
            partial(to_the_verdict, lesson),
            lambda: learn.player.session.verdict,
        )
    window.built(PLAY).lobby.free.offer(bundled("quick-match"))
    classroom = window.go_to(CLASS)
    timed(
        "opening the room", partial(window.room.open, "127.0.0.1", 0, True), lambda: window.room.status.link
    )
    for count in (30, 300):
        classroom.begin()
        wait(0.2)
        codes = (
            result_code(classroom.round.challenge, f"Player {n}", random.choices(range(5), k=50))
            for n in range(count)
        )
        chat = "\n".join(f"Player {n}: 这是我的 {code}" for n, code in enumerate(codes))
        (FOLDER / "chat.txt").write_text(chat, encoding="gbk")
        timed(
            f"A chat with result codes: {count} players",
            partial(classroom.take_results, [FOLDER / "chat.txt"], ""),
            lambda count=count: len(classroom.round.players) == count,
        )
        timed(f"Their reviews: {count} players", lambda: None, lambda: not classroom.round.reviewing)
        saved("  their table", window, classroom.csv_action, "class.csv")
        saved("  their report", window, classroom.report_action, "class.html")


def marking(window: Window) -> None:
    classroom = window.go_to(CLASS)
    for files in (6, 60):
        classroom.ask_for_homework()
        answer_file_dialog(window, hand_in_all(FOLDER / f"class-{files}", files, faults=()))
        run = window.findChildren(HomeworkDialog)[-1].run_button
        timed(
            f"Marking homework: {files} files",
            run.click,
            lambda files=files: (marked := classroom.homework.marked) and marked.expected == files,
        )


def own_policy(window: Window) -> None:
    (path := FOLDER / "own.py").write_text(
        POLICIES["ucb"].source.replace('id="ucb"', 'id="own"'), encoding="utf-8"
    )
    (own,), best = load_all([path]), {}
    for policy in (POLICIES["ucb"], own) * 4:
        scenario = replace(bundled("ten-slots", runs=4000), entries=(Entry(policy),))
        seconds = seconds_for(lambda: deque(ExperimentRunner().compare(scenario), 0))  # noqa: B023
        best[policy] = min(seconds, best.get(policy, seconds))
    print(f"UCB from a user's file runs at {best[POLICIES['ucb']] / best[own]:.0%} of the built-in's speed")


def main() -> None:
    compile_everything()
    window = open_window(settle=0.03)
    timed("the first second, while screens are prepared", lambda: wait(1))
    for part in (the_window, watching, playing, comparing, teaching, marking, own_policy):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part(window)
    within = sum(gap <= 20 for gap in ALL_FRAMES) / max(1, len(ALL_FRAMES))
    print(f"{within:.1%} of all {len(ALL_FRAMES):,} timed frames came within 20 ms")
    if not sys.argv[1:]:
        rows = [row_of(feature, cases) for feature, cases in TABLE.items() if cases]
        write_table("window", ["", "Usual", "Larger", "Worst frame"], rows)
    window.close()


if __name__ == "__main__":
    main()

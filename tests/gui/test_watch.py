import errno
import os
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest
from driving import (
    LEFT_BUTTON,
    PATIENCE,
    answer_file_dialog,
    choose,
    click,
    drop,
    press,
    save_as,
    settle,
    type_into,
)
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QApplication, QComboBox, QLabel
from support import SLOTS, TESTBED, at, rates, scenario_of, trace

from engine.paths import ROOT
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled
from engine.scenarios.file import open_file
from engine.scenarios.trial import Trial
from gui.levers.art import amount
from gui.levers.cabinet import faces
from gui.levers.symbols import seven
from gui.panels.source_view import SourceView
from gui.plots.lines import LineChart
from gui.shell.screen_specs import WATCH
from gui.style.appearance import APPEARANCE


@pytest.fixture
def watch(window, qtbot):
    screen = window.screens[WATCH]
    screen.open(Trial(bundled("five-slots", seed=4)))
    settle(qtbot, screen)
    return screen


def test_space_runs_and_pauses_and_the_plots_follow(window, watch, qtbot):
    press(window, "+", "+", "+", "+", "+", "Space")
    qtbot.waitUntil(lambda: watch.run_view.snapshot.position >= 20)
    press(window, "Space")
    shown = settle(qtbot, watch)
    qtbot.wait(80)
    assert watch.run_view.snapshot is shown
    pulls = trace(watch.trial.scenario)[: shown.position]
    assert watch.run_view.race.plot.lines[0].y[-1] == pulls[-1, at.REGRET]
    assert watch.run_view.pulls.record.pulls.tolist() == np.bincount(pulls[:, at.LEVER].astype(int)).tolist()
    assert watch.run_view.why_bar.accessibleName().startswith(
        f"Why lever {pulls[-1, at.LEVER] + 1:.0f}? Its average"
    )


def test_a_plot_has_its_axes_in_its_very_first_frame(window, watch, qtbot):
    (chart := LineChart()).setParent(window)
    chart.resize(400, 300)
    chart.show()
    chart.show_lines(watch.run_view.race.plot)
    first = chart.grab().toImage()
    qtbot.wait(20)
    chart.refresh()
    assert chart.grab().toImage() == first


def test_the_plots_wait_for_the_reels(window, watch, qtbot):
    press(window, "Right")
    qtbot.waitUntil(lambda: watch.run_view.stage.spin is not None)
    assert (watch.run_view.pulls.record.pulls.sum(), watch.run_view.why_bar.lever) == (
        0,
        watch.run_view.stage.spin.lever,
    )
    settle(qtbot, watch)
    assert watch.run_view.pulls.record.pulls.sum() == 1


def test_stepping_scrubbing_and_reset(window, watch, qtbot):
    press(window, *["Right"] * 7, "Left", "Left")
    assert settle(qtbot, watch).position == 5
    click(watch.transport.timeline)
    assert settle(qtbot, watch).position == pytest.approx(250, abs=3)
    press(window, "End", "Home")
    assert settle(qtbot, watch).position == 0


def test_full_speed_finishes_a_million_pulls(window, watch, qtbot):
    type_into(watch.sidebar.machine.pulls, "1000000")
    watch.transport.speed.setValue(watch.transport.speed.maximum())
    click(watch.run_button)
    shown = settle(qtbot, watch)
    assert (shown.position, shown.compiled, watch.run_button.text().strip()) == (1_000_000, True, "Run")
    assert shown.curves[0].regret[-1] == trace(watch.trial.scenario, fast=True)[-1, at.REGRET]


def test_a_slider_replays_the_same_moment_with_the_new_value(window, watch, qtbot):
    press(window, "End")
    before = settle(qtbot, watch)
    click(watch.sidebar.policies.controls["c"].slider)
    after = settle(qtbot, watch)
    assert after.trial.racers[0].chosen["c"] == pytest.approx(2, abs=0.1)
    assert after.position == 500
    assert after.curves[0].regret[-1] > before.curves[0].regret[-1]
    assert after.curves[1].regret[-1] == before.curves[1].regret[-1]


def test_up_to_four_rivals_race(watch, qtbot):
    policies = watch.sidebar.policies
    for _ in range(5):
        click(policies.add_button)
    settle(qtbot, watch)
    assert len({line.name for line in watch.run_view.race.plot.lines}) == 5
    click(policies.rows[1])
    assert (settle(qtbot, watch).trial.lead, set(policies.controls)) == (1, {"epsilon", "initial", "step"})
    click(policies.remove_button)
    assert len(settle(qtbot, watch).curves) == 4


@pytest.mark.parametrize(
    "machine", [rates(0.2, 0.7), TESTBED | {"shift": 300}, SLOTS | {"arms": 30}, SLOTS | {"arms": 1000}]
)
def test_every_policy_is_drawn_and_explained(window, watch, qtbot, machine):
    press(window, "T")
    watch.open(Trial(scenario_of(machine, "random", 3)), 3)
    for policy in POLICIES.values():
        if not policy.refusal(watch.trial.scenario.told):
            choose(watch.sidebar.policies.chooser, str(policy.name))
            shown = settle(qtbot, watch)
            window.grab()
            assert set(watch.sidebar.policies.controls) == {parameter.name for parameter in policy.parameters}
            assert shown.trial.racers[0].policy is policy
            assert str(shown.why.sentence) in watch.run_view.why_bar.accessibleName()


def test_dragging_a_true_mean_changes_the_machine_from_that_pull(window, watch, qtbot):
    watch.playback.seek(100)
    before = settle(qtbot, watch)
    assert watch.run_view.stage.scene.truth is None
    click(watch.reveal_button)
    chart = watch.run_view.estimates
    start = chart.truth_handle(2)
    end = QPointF(start.x(), float(chart.frame.y(0.05))).toPoint()
    QTest.mousePress(chart.viewport(), LEFT_BUTTON, pos=start.toPoint())
    QTest.mouseMove(chart.viewport(), end)
    QTest.mouseRelease(chart.viewport(), LEFT_BUTTON, pos=end)
    after = settle(qtbot, watch)
    assert after.means[-1, 2] == pytest.approx(0.05, abs=0.015)
    assert np.array_equal(after.means[:-1], before.means[:-1])
    assert watch.run_view.race.plot.marks == [(100, "lever 3 changed")]


def test_a_crowd_of_levers_shows_its_leaders_and_one_can_be_dragged(window, watch, qtbot):
    watch.open(Trial(bundled("thousand-levers", seed=1)), 9000)
    before, chart = settle(qtbot, watch), watch.run_view.estimates
    click(watch.reveal_button)
    leader, best = int(before.record.pulls.argmax()), int(before.means[-1].argmax())
    assert (chart.levers[0], {best, before.lever} <= set(chart.levers), len(chart.levers) < 15) == (
        leader,
        True,
        True,
    )
    assert [words for _column, words in chart.frame.across.ticks] == [str(n + 1) for n in chart.levers]
    start = chart.truth_handle(leader).toPoint()
    QTest.mousePress(chart.viewport(), LEFT_BUTTON, pos=start)
    QTest.mouseMove(chart.viewport(), start + QPoint(0, 60))
    QTest.mouseRelease(chart.viewport(), LEFT_BUTTON, pos=start + QPoint(0, 60))
    assert np.flatnonzero(settle(qtbot, watch).means[-1] != before.means[-1]).tolist() == [leader]


def test_freezing_at_the_end_runs_a_test(window, watch, qtbot):
    press(window, "End")
    settle(qtbot, watch)
    press(window, "F", "End")
    shown = settle(qtbot, watch)
    assert (shown.position, watch.freeze_button.isChecked()) == (625, True)
    assert [figure.name for figure in watch.run_view.figures.figures] == [
        "Pull",
        "While learning",
        "In the test",
    ]


def test_a_large_scenario_is_read_in_the_background(window, watch, qtbot, tmp_path):
    changes = "".join(f"[[machine.change]]\nafter = {pull}\nmeans = [0.1, 0.9]\n" for pull in range(2000))
    (tmp_path / "long.toml").write_text(
        f'pulls = 5000\n[machine]\nreward = "bernoulli"\nmeans = [0.5, 0.5]\n{changes}'
    )
    drop(window, tmp_path / "long.toml")
    qtbot.waitUntil(lambda: len(watch.trial.scenario.machine.change) == 2000, timeout=PATIENCE)


def test_a_saved_run_comes_back_by_drop(window, watch, qtbot, tmp_path):
    watch.playback.seek(123)
    saved = settle(qtbot, watch)
    press(window, "Ctrl+S")
    save_as(qtbot, window, tmp_path / "我的 run")
    press(window, "N")
    assert settle(qtbot, watch).trial != saved.trial
    drop(window, tmp_path / "我的 run.toml")
    shown = settle(qtbot, watch)
    assert (shown.trial, shown.position, shown.curves[0].earned[-1]) == (
        saved.trial,
        123,
        saved.curves[0].earned[-1],
    )


def test_on_a_slow_disk_the_window_goes_on_and_the_later_save_wins(
    window, watch, qtbot, tmp_path, monkeypatch
):
    disk_answers, path = threading.Event(), tmp_path / "run.toml"
    delays = [lambda: disk_answers.wait(PATIENCE / 1000)]
    monkeypatch.setattr(os, "fsync", lambda _file: delays and delays.pop()())
    for position in (10, 20):
        watch.playback.seek(position)
        settle(qtbot, watch)
        window.progress.hide()
        press(window, "Ctrl+S")
        answer_file_dialog(window, path)
        qtbot.waitUntil(lambda: window.progress.isVisible() and window.isActiveWindow(), timeout=PATIENCE)
    assert (window.progress.label.text(), path.exists()) == ("Writing run.toml…", False)
    threading.Timer(0.1, disk_answers.set).start()
    window.close()
    assert open_file(path).position == 20


def test_a_save_that_fails_says_why_and_not_that_it_saved(
    window, watch, qtbot, tmp_path, monkeypatch, complaints
):
    def full(_file):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", full)
    press(window, "Ctrl+S")
    save_as(qtbot, window, tmp_path / "run.toml")
    assert complaints.pop() == window.banner.label.text() == f"{tmp_path / 'run.toml'}: The disk is full."
    assert not (tmp_path / "run.toml").exists()


def test_the_pulls_are_exported(window, watch, qtbot, tmp_path):
    press(window, "End")
    settle(qtbot, watch)
    watch.file_actions[-1].trigger()
    save_as(qtbot, window, tmp_path / "a.csv")
    assert len((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()) == 1 + 2 * 500


def test_bad_input_is_explained_and_the_run_stays(window, watch, qtbot, tmp_path, complaints):
    press(window, "End")
    shown = settle(qtbot, watch)
    (tmp_path / "bad.toml").write_text("'<b>puls</b>' = 3")
    drop(window, tmp_path / "bad.toml")
    assert "bad.toml: There is no key “<b>puls</b>”" in complaints.pop() == window.banner.label.text()
    type_into(watch.sidebar.policies.controls["c"].field, "-1")
    assert "“c” must be a number from 0" in complaints.pop()
    type_into(watch.sidebar.machine.seed, "lucky")
    assert "“seed” must be a whole number" in complaints.pop()
    assert (settle(qtbot, watch), watch.sidebar.machine.seed.text()) == (shown, "4")
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText for label in window.findChildren(QLabel) if label.text()
    )


def test_a_fault_in_the_engine_thread_is_shown_and_logged(window, watch, qtbot, complaints, caplog):
    press(window, "End")
    shown = settle(qtbot, watch)
    broken = replace(POLICIES["ucb"], table=lambda given, told: 1 / 0)
    watch.playback.edit(watch.trial.with_scenario(watch.trial.scenario.with_entry(0, Entry(broken))))
    qtbot.waitUntil(lambda: bool(complaints))
    assert "ZeroDivisionError" in complaints.pop()
    assert "Traceback" in caplog.text
    assert settle(qtbot, watch) is shown
    press(window, "Left")
    assert settle(qtbot, watch).position == 499


def test_settings_are_remembered_and_damage_is_survived(open_window, data_folder):
    window = open_window()
    press(window, "Ctrl+T", "+")
    window.close()
    APPEARANCE.theme_name = "dark"
    window = open_window()
    assert (APPEARANCE.theme_name, window.screens[WATCH].playback.speed) == ("light", 2)
    window.close()
    (data_folder / "settings.json").write_bytes(b'{"theme": 7, \xff')
    open_window()
    assert APPEARANCE.theme_name == "dark"


def test_controls_have_names_and_ignore_a_passing_wheel(window, watch):
    trial = watch.trial
    for kind in (QAbstractButton, QAbstractSlider, QComboBox):
        for control in filter(lambda each: each.isVisible() and each.focusPolicy(), watch.findChildren(kind)):
            assert control.accessibleName() or control.text()
    for control in (
        watch.sidebar.machine.levers,
        watch.sidebar.machine.chooser,
        watch.sidebar.policies.controls["c"].slider,
    ):
        none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
        QApplication.sendEvent(
            control, QWheelEvent(QPointF(5, 5), QPointF(), QPoint(), QPoint(0, -120), *none)
        )
    assert watch.trial is trial


def test_the_source_is_one_click_away(window, watch):
    click(watch.sidebar.policies.source_button)
    assert "given.c * sqrt(log(turn.t) / lever.pulls)" in window.findChild(SourceView).text.toPlainText()


def test_the_reels_show_what_was_paid():
    assert faces(True, 0, 5, 1.0) == (seven,) * 3
    assert all(len(set(faces(True, 0, pulls, 0.0))) == 3 for pulls in range(1, 50))
    paid = (1.426, -0.5, 9.999, 305.44, -305.4, 12_345, -2.5e6)
    assert [amount(each) for each in paid] == ["+1.43", "−0.50", "+10.0", "305.4", "−305", "12.3k", "−2.5M"]


CLOSE_IN_MID_RUN = """
import sys, main
from PySide6.QtCore import QTimer
from gui import application
from gui.shell.screen_specs import WATCH

def show(window, usual=application.show):
    usual(window)
    watch = window.screens[WATCH]
    watch.playback.set_speed(float("inf"))
    watch.run_action.trigger()
    watch.run_view.shown.connect(lambda shown: QTimer.singleShot(400, window.menus.quit.trigger) if shown.position else None)

application.show = show
sys.argv = ["leverlab", "thousand-levers"]
sys.exit(main.main())
"""


def test_closing_in_mid_run_and_mid_compile_is_silent(tmp_path):
    environment = os.environ | {"LEVERLAB_CACHE": str(tmp_path / "cold")}
    done = subprocess.run(
        [sys.executable, "-c", CLOSE_IN_MID_RUN], cwd=ROOT, env=environment, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(("second", "shown"), [(0.768, ["77.2%", "76.8%"]), (0.7, ["77%", "70%"])])
def test_the_best_lever_is_told_from_a_close_second(window, watch, qtbot, second, shown):
    watch.open(Trial(scenario_of(rates(0.772, second), "ucb")))
    settle(qtbot, watch)
    press(window, "T")
    assert [watch.run_view.stage.scene.truth_words(lever)[1] for lever in (0, 1)] == shown


def test_a_prior_is_dragged_and_the_run_follows(window, qtbot):
    window.watch(Trial(scenario_of(rates(0.1, 0.9), "thompson")), 1)
    watch = window.current
    chart = watch.sidebar.policies.priors
    qtbot.waitUntil(lambda: chart.isVisible() and chart.frame.box.width() > 50)
    start = QPointF(float(chart.frame.x(1)), float(chart.frame.y(0.5)))
    QTest.mousePress(chart.viewport(), Qt.MouseButton.LeftButton, pos=start.toPoint())
    QTest.mouseMove(chart.viewport(), QPointF(start.x() + 110, float(chart.frame.y(0.9))).toPoint())
    QTest.mouseRelease(chart.viewport(), Qt.MouseButton.LeftButton)
    (wins, other_wins), (losses, other_losses) = watch.trial.scenario.entries[0].chosen.values()
    assert (wins / (wins + losses), wins > 20, other_wins, other_losses) == (
        pytest.approx(0.9, abs=0.03),
        True,
        1,
        1,
    )
    assert f"Beta({wins:.0f}, " in str(settle(qtbot, watch).why.sentence)


@pytest.mark.parametrize("name", ["visitors", "features", "late-news", "jackpots", "revenue", "orders"])
def test_the_stage_shows_the_visitor_and_the_letters_of_that_pull(window, qtbot, name):
    window.watch(Trial(scenario := bundled(name, seed=1)), 149)
    press(window, "T", "Right")
    shown, scene, pulls = (
        settle(qtbot, window.current),
        window.current.run_view.stage.scene,
        trace(scenario, fast=True),
    )
    window.grab()
    assert (scene.record.waiting.sum(), shown.means[-1, shown.lever]) == (
        scenario.lateness.delay,
        pulls[149, at.MEAN],
    )
    assert not scenario.machine.has_visitors or scene.arrivals.visitor.number == 150

import base64
import re

import pytest
from driving import (
    LEFT_BUTTON,
    PATIENCE,
    choose,
    click,
    finished,
    press,
    save_as,
    settle,
    turn_wheel,
    type_into,
)
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from support import rates, results, scenario_of

from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.notices import NOTICES
from gui.panels.split_dialog import SplitDialog
from gui.plots.read_off import read_off
from gui.shell.screen_specs import COMPARE, WATCH


@pytest.fixture
def compare(window, qtbot):
    press(window, "Ctrl+3")
    finished(qtbot, window.screens[COMPARE])
    return window.screens[COMPARE]


def test_a_run_is_carried_over_from_watch_and_marked(window, qtbot):
    watch = window.screens[WATCH]
    watch.open(Trial(bundled("close-call", runs=100), run=7), 10_000)
    regret = settle(qtbot, watch).curves[0].regret[-1]
    click(watch.compare_button)
    comparison = finished(qtbot, compare := window.screens[COMPARE])
    lines = {line.name: line for line in compare.results.curves.plot.lines}
    assert lines["The run you came from"].y[-1] == comparison.results[0].regrets[7] == regret
    assert (compare.results.swarms.marked_run, "Lai-Robbins (long run)" in lines) == (7, True)


def test_a_flurry_of_slider_moves_ends_on_the_last_value_and_spares_the_other_policy(compare, qtbot):
    before, slider = compare.results.findings, compare.sidebar.policies.controls["epsilon"].slider
    for stop in range(20, 41):
        slider.setValue(stop)
        qtbot.wait(2)
    after = finished(qtbot, compare)
    assert (compare.scenario.entries[0].chosen["epsilon"], after.results[1] is before.results[1]) == (
        0.4,
        True,
    )
    assert compare.results.curves.plot.lines[0].y[-1] == pytest.approx(
        results(compare.scenario)[0].regret.mean
    )
    assert [row[0] for row in compare.results.table.content.rows] == ["UCB c=2", "ε-greedy 0.4"]


@pytest.mark.parametrize("place", [0, 1, 30])
def test_a_click_on_a_dot_replays_exactly_that_run(window, compare, qtbot, place):
    chart = compare.results.swarms
    runs, x, y = chart.dots(chart.frame, 1)
    click(chart.viewport(), QPointF(x[place], y[place]))
    watch = window.current
    press(window, "End")
    assert place > 1 or watch.trial.run == runs[place]
    assert (
        settle(qtbot, watch).curves[watch.trial.lead].regret[-1]
        == compare.results.findings.results[1].regrets[watch.trial.run]
    )


def test_cancel_keeps_what_is_done(window, compare, qtbot):
    type_into(compare.runs, "1000000")
    qtbot.waitUntil(lambda: "left" in str(compare.status.words), timeout=PATIENCE)
    click(compare.cancel_button)
    qtbot.waitUntil(lambda: compare.cancel_button.text() == "Go on")
    done = compare.results.findings.results[0].runs
    assert 0 < done < 1_000_000
    click(compare.cancel_button)
    qtbot.waitUntil(lambda: compare.results.findings.results[0].runs != done)
    assert compare.results.findings.results[0].runs > done


def test_a_parameter_study_and_its_exports(window, compare, qtbot, tmp_path, complaints):
    type_into(compare.runs, "64")
    click(compare.mode.buttons[1])
    choose(compare.study_controls.subject, "Number of levers")
    type_into(compare.study_controls.values, "2, 5 0")
    assert "2 to 1,000" in complaints.pop()
    type_into(compare.study_controls.values, "2, 5 20")
    finished(qtbot, compare)
    assert [line.x.tolist() for line in compare.results.curves.plot.lines] == [[2, 5, 20]] * 2
    compare.report_action.trigger()
    save_as(qtbot, window, tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    pictures = [base64.b64decode(data) for data in re.findall(r'base64,([^"]+)', page)]
    assert [b"Number of levers" in picture for picture in pictures] == [True] * 3
    assert ("seed = 1" in page, "http" in page) == (True, False)


def test_an_even_split_or_a_bandit(window, qtbot):
    window.watch(Trial(bundled("streptomycin")))
    press(window, "Ctrl+B")
    dialog = window.findChild(SplitDialog)
    qtbot.waitUntil(lambda: "10,000 runs" in str(dialog.status.words), timeout=PATIENCE)
    assert any(label.text().endswith("Patients: 107") for label in dialog.findChildren(QLabel))
    even, bandit = (float(side.figures[0].value) for side in dialog.sides)
    assert (even, bandit < 5) == (pytest.approx(107 / 2 * (38 / 55 - 17 / 52), abs=0.1), True)


def at_pull(chart, pull):
    return QPoint(round(float(chart.frame.x(pull))), round(chart.frame.box.center().y()))


def test_a_dragged_stretch_fills_the_plot_and_reads_off_the_engines_figures(compare, qtbot):
    chart, results = compare.results.curves, compare.results.findings.results
    QTest.mousePress(chart.viewport(), LEFT_BUTTON, pos=at_pull(chart, 500))
    QTest.mouseRelease(chart.viewport(), LEFT_BUTTON, pos=at_pull(chart, 1000))
    across, up = chart.frame.across, chart.frame.up
    assert ((across.low, across.high), up.low > 0) == (pytest.approx((500, 1000), abs=8), True)
    pull, readings = read_off(chart.frame, chart.whole.lines, at_pull(chart, 700).x())
    mark = results[0].marks.tolist().index(pull)
    assert pull == pytest.approx(700, abs=10)
    assert [each.value for each in readings] == [result.curve("regret").mean[mark] for result in results]
    compare.sidebar.policies.controls["epsilon"].slider.setValue(40)
    finished(qtbot, compare)
    assert chart.frame.across == across
    click(chart.all_button)
    assert (chart.frame.across.high, chart.all_button.isVisible()) == (2000, False)


def test_the_wheel_and_the_keys_zoom_and_a_shorter_run_shows_whole(window, qtbot):
    watch = window.screens[WATCH]
    watch.open(Trial(bundled("five-slots", pulls=5000)), 5000)
    settle(qtbot, watch)
    chart = watch.run_view.race
    qtbot.waitUntil(lambda: chart.frame.across.high == 5000)
    turn_wheel(chart, QPointF(at_pull(chart, 4000)), 5)
    low, high = chart.stretch
    assert 2000 < low < 4000 < high < 5000
    chart.setFocus(Qt.FocusReason.TabFocusReason)
    press(window, "Left", "Up")
    assert (chart.stretch[1] - chart.stretch[0], watch.playback.target) == (
        pytest.approx((high - low) / 2),
        5000,
    )
    watch.open(Trial(bundled("five-slots", pulls=100)), 100)
    qtbot.waitUntil(lambda: (chart.stretch, chart.frame.across.high) == (None, 100))


def test_on_rare_wins_no_bound_is_drawn_and_a_notice_leaves_the_table_in_view(compare, qtbot, window):
    compare.open(Trial(scenario_of(rates(0.02, 0.021, 0.026), "thompson", 2000, 100)))
    finished(qtbot, compare)
    assert len(compare.results.curves.plot.lines) == 1
    NOTICES.tell("The table is on the clipboard.")
    table = compare.results.table
    assert table.mapTo(window, table.rect().bottomLeft()).y() < window.banner.y()

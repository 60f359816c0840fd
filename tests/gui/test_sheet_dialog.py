import itertools

import numpy as np
import pytest
from driving import choose, click, press
from PySide6.QtCore import QPointF, QThread
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from support import SLOTS, amounts, rates, scenario_of, trace

from engine.scenarios.bundled import BUNDLED, bundled
from gui.sheets.import_dialog import ImportDialog
from gui.sheets.typing_dialog import TypingDialog
from gui.style.appearance import APPEARANCE


@pytest.fixture
def parent(qtbot):
    APPEARANCE.apply()
    qtbot.addWidget(widget := QWidget())
    widget.show()
    yield widget
    for thread in widget.findChildren(QThread):
        assert thread.wait(10_000)


@pytest.fixture
def taken():
    return []


def import_sheet(*details):
    (dialog := ImportDialog(*details)).open()
    return dialog


def read(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.status.words)
    return dialog


def typing(qtbot, parent, scenario, taken):
    (dialog := TypingDialog(parent, scenario, taken.append)).open()
    dialog.activateWindow()
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def test_a_file_is_previewed_and_then_used(qtbot, parent, taken, tmp_path):
    (path := tmp_path / "May.csv").write_text("arm,views,clicks\n<b>A</b>,10,1\nB,10,3\nTotal,20,4")
    dialog = read(qtbot, import_sheet(parent, path, taken.append))
    assert [each.currentText() for each in dialog.controls.choosers.values()] == [
        "Lever names",
        "Trials",
        "Successes",
    ]
    assert dialog.rows.content.rows[0] == ["2", "<b>A</b>", "10", "1"]
    assert dialog.levers.content.rows[1][1] == "30.00%"
    assert "may differ" in dialog.note.text() and "sum of other rows: row 4 (“Total”)." in dialog.note.text()
    dialog.lower_is_better.click()
    click(read(qtbot, dialog).use_button)
    assert [(each.title, each.machine.means) for each in taken] == [("May", (0.9, 0.7))]


def test_a_doubt_is_settled_with_the_controls(qtbot, parent, taken):
    dialog = read(qtbot, import_sheet(parent, "A\t100\t20\nB\t200\t30", taken.append))
    assert len(dialog.answers.buttons) > 1 and not dialog.use_button.isEnabled()
    for place, role in ((1, "Mean"), (2, "Spread (sd)")):
        choose(dialog.controls.choosers[place], role)
        read(qtbot, dialog)
    click(dialog.use_button)
    assert (taken[0].machine.means, taken[0].machine.sd) == ((100, 200), (20, 30))


def test_an_answer_settles_a_doubt_and_choosing_other_results_frees_the_old_column(qtbot, parent, taken):
    dialog = read(qtbot, import_sheet(parent, "arm,views,clicks,x\nA,10,2,1\nB,10,4,3", taken.append))
    dialog.answers.buttons[0].click()
    assert read(qtbot, dialog).scenario.machine.means == (0.2, 0.4)
    choose(dialog.controls.choosers[3], "Successes")
    assert read(qtbot, dialog).scenario.machine.means == (0.1, 0.3)
    assert dialog.controls.choosers[2].currentText() == "Not used"


def test_a_table_on_its_side_is_turned_and_a_click_brings_a_row_back(qtbot, parent, taken):
    dialog = read(qtbot, import_sheet(parent, "What,A,B,C\nViews,10,10,20\nClicks,1,3,4", taken.append))
    dialog.answers.buttons[0].click()
    assert (read(qtbot, dialog).scenario.machine.names, dialog.controls.transpose.isChecked()) == (
        ("A", "B"),
        True,
    )
    dialog.rows.picked.emit(2)
    assert read(qtbot, dialog).scenario.machine.means == (0.1, 0.3, 0.2)


def test_retyping_a_name_keeps_the_evidence_and_the_changes(qtbot, parent, taken):
    machine = rates(0.1, 0.2, trials=[50, 60], change=[{"after": 5, "means": [0.3, 0.1]}])
    dialog = typing(qtbot, parent, before := scenario_of(machine, "ucb"), taken)
    press(dialog, "X")
    click(dialog.use_button)
    after = taken[0].machine
    assert (after.names[0].lower(), after.trials, after.change) == ("x", (50, 60), before.machine.change)


def test_a_missing_file_is_named(qtbot, parent, taken, tmp_path):
    dialog = read(qtbot, import_sheet(parent, tmp_path / "gone.csv", taken.append))
    assert "gone.csv" in dialog.fault.text()
    dialog.accept()
    assert taken == []


def test_closing_while_it_reads_stops_the_work(qtbot, parent, taken):
    dialog = import_sheet(parent, "A,1\nB,0\n" * 200_000, taken.append)
    with qtbot.waitSignal(dialog.destroyed):
        dialog.reject()
    qtbot.waitUntil(lambda: not parent.findChildren(QThread))
    assert taken == []


def test_typing_keeps_the_length_and_takes_a_cell_still_open(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(rates(0.1, 0.2), "ucb", pulls=77), taken)
    click(dialog.add_button)
    press(dialog, "Right", "4")
    QTest.keyClicks(QApplication.focusWidget(), "0%")
    dialog.fields["drift"].setText("0.01")
    click(dialog.use_button)
    (scenario,) = taken
    assert (scenario.machine.means, scenario.machine.drift, scenario.pulls) == ((0.1, 0.2, 0.4), 0.01, 77)
    assert [entry.policy.id for entry in scenario.entries] == ["ucb"]


def test_enter_finishes_a_cell_and_a_wrong_one_is_named(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(amounts(5, 0.5), "ucb"), taken)
    choose(dialog.kind, "Win/lose")
    click(dialog.use_button)
    assert "Row 1" in dialog.fault.text()
    press(dialog, "Right", "1", "Return")
    qtbot.waitUntil(lambda: dialog.scenario is not None)
    assert (dialog.scenario.machine.means, taken) == ((1, 0.5), [])


def test_a_wrong_field_is_named_as_the_editor_shows_it(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(SLOTS, "ucb"), taken)
    dialog.fields["shift"].setText("0.5")
    assert dialog.fault.text().startswith("“Shift, Scale” gives 1.5.")


@pytest.mark.parametrize("name", BUNDLED)
def test_the_editor_gives_back_what_it_was_given(qtbot, parent, taken, name):
    scenario = bundled(name)
    edited = TypingDialog(parent, scenario, taken.append).scenario
    assert (edited.lateness, edited.entries, edited.machine.levers) == (
        scenario.lateness,
        scenario.entries,
        scenario.machine.levers,
    )
    assert np.allclose(trace(edited.with_number("pulls", 20)), trace(scenario.with_number("pulls", 20)))


def test_kinds_of_visitor_and_late_news_are_set_up_without_a_file(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(rates(0.1, 0.2), "thompson", prior_wins=[2, 3]), taken)
    choose(dialog.visitors, "Of several kinds")
    dialog.kinds.paste("Phone\t70%\nDesk\t30%")
    dialog.table.paste("X\t0.1\t0.5\nY\t0.3\t0.2\nZ\t0.2\t0.2")
    dialog.fields["delay"].setText("12")
    click(dialog.random_delay, QPointF(8, 8))
    click(dialog.use_button)
    (scenario,) = taken
    assert [(each.name, each.share, each.means) for each in scenario.machine.segment] == [
        ("Phone", 0.7, (0.1, 0.3, 0.2)),
        ("Desk", 0.3, (0.5, 0.2, 0.2)),
    ]
    assert (scenario.lateness, scenario.entries[0].chosen) == ((12, True, 1), {})


def test_every_choice_of_the_editor_gives_a_machine_at_once(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(rates(0.1, 0.2), "ucb"), taken)
    choosers = dialog.kind, dialog.draw, dialog.visitors
    for indices in itertools.product(*(range(each.count()) for each in choosers)):
        for chooser, index in zip(choosers, indices, strict=True):
            choose(chooser, chooser.itemText(index))
            assert dialog.scenario, (indices, dialog.fault.text())


def test_pasting_replaces_the_example_and_policies_that_no_longer_fit(qtbot, parent, taken):
    dialog = typing(qtbot, parent, scenario_of(SLOTS, "gittins"), taken)
    assert dialog.scenario.machine.as_table() == SLOTS
    choose(dialog.draw, "Typed in")
    dialog.table.setFocus()
    QApplication.clipboard().setText("Name\tMean\tsd\nX\t5\t1\nY\t7,5\t2\nZ\t9\t3\nW\t1\t1\n")
    press(dialog, "Ctrl+V")
    click(dialog.remove_button)
    click(dialog.use_button)
    machine = taken[0].machine
    assert (machine.names, machine.means, machine.sd) == (("Y", "Z", "W"), (7.5, 9, 1), (2, 3, 1))
    assert "gittins" not in [entry.policy.id for entry in taken[0].entries]

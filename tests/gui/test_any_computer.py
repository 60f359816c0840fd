"""Small and upright screens, other keyboards, and what macOS does to a window."""

import sys

import pytest
from driving import PATIENCE, press, type_into
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QPushButton,
    QScrollArea,
    QWidget,
)

from engine.classroom.challenge import new_challenge
from engine.classroom.result_code import result_code
from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from gui.keys import KEY_AT
from gui.shell.screen_specs import BOOTH, CLASS, LEARN, PLAY, TABS
from gui.style.appearance import APPEARANCE
from gui.style.language import speak


def scenes(window, qtbot):
    for place in (*TABS, BOOTH):
        window.go_to(place)
        yield window
    window.compare(Trial(bundled("figure-2-6", runs=32)), marked=False)
    yield window
    window.join(challenge := new_challenge(bundled("ten-slots", pulls=2)))
    for keys in (["1"], ["2", "1"], ["Space", "Space"]):
        press(window, *keys)
        yield window
    window.screens[PLAY].hand_in.done_button.click()
    yield window
    classroom = window.go_to(CLASS)
    classroom.take_results(
        [], f"{challenge.code}\n{result_code(challenge, 'Ann', [0, 1])} LVR11-MISTY-PED00-00000"
    )
    qtbot.waitUntil(lambda: bool(classroom.round and classroom.round.players), timeout=PATIENCE)
    yield window
    (learn := window.go_to(LEARN)).open(learn.lessons[0])
    while learn.player.step != "explanation":
        yield window
        learn.player.move_by(1)
    yield window
    QApplication.clipboard().setText("A\t0.1\nB\t0.2")
    for show in (window.type_levers, window.ask_about_split, window.opening.paste):
        show()
        (dialog,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
        yield dialog
        dialog.reject()


def cut_off(top):
    for widget in top.findChildren(QWidget):
        if widget.isVisible() and widget.window() is top and isinstance(widget, QAbstractButton | QLabel):
            scrolls = any(area.isAncestorOf(widget) for area in top.findChildren(QScrollArea))
            outside = not top.rect().contains(QRect(widget.mapTo(top, QPoint()), widget.size()))
            squeezed = isinstance(widget, QPushButton) and widget.width() < widget.sizeHint().width() - 2
            if squeezed or (outside and not scrolls):
                yield widget.text() or widget.accessibleName()


# The first leaves room for a title bar and a taskbar on 853 by 480.
@pytest.mark.parametrize(
    ("size", "language"), [((853, 410), "en"), ((853, 480), "zh"), ((480, 800), "en"), ((720, 1200), "zh")]
)
def test_every_screen_is_whole(window, qtbot, monkeypatch, size, language):
    monkeypatch.setattr(APPEARANCE, "still", True)
    speak(language)
    window.resize(*size)
    window.rescale()
    for top in scenes(window, qtbot):
        qtbot.wait(40)
        assert (top.width() <= size[0], top.height() <= size[1], list(cut_off(top))) == (True, True, [])


def press_at(window, place, gives):
    """The key that a US keyboard calls `place`, under a layout where it gives something else."""
    code = next(code for code, key in KEY_AT.items() if key == ord(place))
    codes = (0, code) if sys.platform == "darwin" else (code, 0)
    event = QKeyEvent(
        QEvent.Type.KeyPress, ord(gives.upper()), Qt.KeyboardModifier.NoModifier, *codes, 0, gives
    )
    QApplication.sendEvent(window.focusWidget(), event)


def test_the_number_row_of_a_french_keyboard_pulls_and_votes(window):
    window.play(bundled("quick-match"))
    for place, gives in zip("125", "&é(", strict=True):
        press_at(window, place, gives)
    assert window.current.table.match.you.levers == [0, 1, 4]
    (learn := window.go_to(LEARN)).open(learn.lessons[0])
    learn.player.move_by(len(learn.lessons[0].shows))
    press_at(window, "2", "é")
    assert learn.player.session.prediction == 1


def test_a_russian_layout_has_the_letter_keys_and_a_latin_one_goes_by_its_labels(window):
    press_at(window, "T", "y")
    assert not window.current.run_view.revealed
    press_at(window, "T", "е")
    assert window.current.run_view.revealed


def test_a_comma_that_could_be_either_mark_is_not_guessed(window, complaints):
    field = window.current.sidebar.policies.controls["c"].field
    type_into(field, "0,25")
    type_into(field, "1,414")
    assert "1.414 or 1414" in complaints.pop()
    assert window.current.trial.scenario.entries[0].chosen["c"] == 0.25


def test_leaving_the_full_screen_by_the_systems_own_button_ends_presenting(window, qtbot):
    window.kiosk.open()
    window.showNormal()
    qtbot.waitUntil(lambda: not APPEARANCE.presenting)
    assert (window.kiosk.on_duty, window.menuBar().isHidden()) == (False, False)


def test_the_cabinets_follow_the_pixel_ratio(window, qtbot, monkeypatch):
    stage = window.current.run_view.stage
    qtbot.waitUntil(lambda: stage.scene is not None)
    before = stage._planned()
    monkeypatch.setattr(stage, "devicePixelRatioF", lambda: 2.0)
    assert stage._planned() is not before

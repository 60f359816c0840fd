from driving import PATIENCE
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QDialog, QWidget

from gui.clock import CLOCK
from gui.shell.screen_specs import COMPARE, LEARN, PLAY, WATCH
from gui.style.appearance import APPEARANCE


class PaintsByFrame(QObject):
    def __init__(self, window):
        super().__init__(window)
        self.counts = [0]
        window.installEventFilter(self)
        CLOCK.tick.connect(self.next_frame)

    def next_frame(self):
        self.counts.append(0)

    def eventFilter(self, watched, event):
        self.counts[-1] += event.type() == QEvent.Type.Paint
        return False


def test_a_changing_screen_is_painted_once_a_frame_and_then_the_clock_rests(window, qtbot):
    qtbot.wait(100)
    paints, compare = PaintsByFrame(window), window.go_to(COMPARE)
    qtbot.waitUntil(lambda: not compare.worker.running, timeout=PATIENCE)

    def at_rest():
        frames = len(paints.counts)
        qtbot.wait(150)
        return len(paints.counts) == frames

    qtbot.waitUntil(at_rest)
    assert max(paints.counts) == 1


def test_a_new_theme_reaches_hidden_screens_and_open_dialogs(window):
    sidebar = window.go_to(COMPARE).sidebar
    window.go_to(WATCH)
    window.type_levers()
    window.menus.theme.trigger()
    window.go_to(COMPARE)
    button = window.findChild(QDialog).cancel_button
    assert sidebar.grab().toImage().pixelColor(1, 100).name().upper() == APPEARANCE.theme.panel
    assert (
        button.grab().toImage().pixelColor(5, button.height() // 2).name().upper() == APPEARANCE.theme.raised
    )


def test_a_change_of_theme_moves_nothing(window, qtbot):
    def places():
        qtbot.wait(50)
        return [widget.geometry() for widget in window.current.findChildren(QWidget) if widget.isVisible()]

    for place in (PLAY, LEARN, WATCH):
        window.go_to(place)
        before = places()
        window.menus.theme.trigger()
        assert places() == before


def test_a_fault_in_painting_is_reported_and_the_other_widgets_are_still_painted(window, qtbot, monkeypatch):
    (lobby := window.go_to(PLAY).lobby).modes.buttons[1].click()
    cards = lobby.free.gallery.cards
    monkeypatch.setattr("gui.play.opponents.draw_face", None)
    with qtbot.captureExceptions() as exceptions:
        qtbot.waitUntil(lambda: len(exceptions) >= len(cards))
        monkeypatch.undo()
    assert {kind for kind, _error, _traceback in exceptions} == {TypeError}

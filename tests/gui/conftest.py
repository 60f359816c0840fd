import gc

import pytest
from PySide6.QtCore import QEvent, QObject, QThread
from PySide6.QtWidgets import QWidget

from gui import application
from gui.notices import NOTICES
from gui.shell.screen_specs import WATCH
from gui.style.appearance import APPEARANCE


@pytest.fixture
def open_window(qtbot, qapp):
    """Opens real windows, and checks afterwards that none leaves a thread behind."""
    windows = []

    def make(screen=WATCH):
        APPEARANCE.presenting, APPEARANCE.settings_shown = False, True
        discard([window for window in windows if not window.isVisible()])
        window = application.start()
        windows.append(window)
        window.go_to(screen)
        window.showNormal()
        window.resize(1280, 700)
        window.rescale()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    def discard(unwanted):
        for window in unwanted:
            window.close()
            assert not [thread for thread in window.findChildren(QThread) if thread.isRunning()]
            windows.remove(window)
            window.deleteLater()
        qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()

    gc.freeze()  # only what the test makes need be searched for garbage
    yield make
    discard(list(windows))
    gc.unfreeze()


class StrayWindows(QObject):
    """A widget that is shown before it has a parent flashes up as a window, and takes the keyboard."""

    def __init__(self):
        super().__init__()
        self.seen = []

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget) and not watched.parent():
            self.seen.append(type(watched).__name__)
        return False


@pytest.fixture
def strays(qapp):
    qapp.installEventFilter(watcher := StrayWindows())
    yield watcher.seen
    qapp.removeEventFilter(watcher)


@pytest.fixture
def window(open_window):
    return open_window()


@pytest.fixture(autouse=True)
def complaints():
    """Faults shown to the user. A test that expects one takes it out of the list."""
    shown = []

    def note(text, fault):
        if fault:
            shown.append(text)

    NOTICES.posted.connect(note)
    yield shown
    NOTICES.posted.disconnect(note)
    assert shown == []

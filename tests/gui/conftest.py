import gc

import pytest
from PySide6.QtCore import QEvent, QThread

from gui import application
from gui.look import LOOK
from gui.notices import NOTICES


@pytest.fixture
def open_window(qtbot, qapp):
    """Opens real windows, and checks afterwards that none leaves a thread behind."""
    windows = []

    def make(screen="watch"):
        LOOK.presenting, LOOK.settings_shown = False, True
        window = application.start()
        windows.append(window)
        window.go_to(screen)
        window.showNormal()
        window.resize(1280, 700)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    yield make
    for window in windows:
        window.close()
        assert not [thread for thread in window.findChildren(QThread) if thread.isRunning()]
        window.deleteLater()
    windows.clear()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)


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

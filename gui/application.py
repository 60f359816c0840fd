"""Setting Qt up, and keeping the process alive and tidy."""

import ctypes
import gc
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.files import discard_drafts
from engine.native.store import KERNELS
from engine.paths import data_folder
from engine.policies import POLICIES
from engine.scenarios.scenario import USUAL_POLICIES
from gui.notices import LOG_NAME, NOTICES
from gui.settings import Settings
from gui.shell.window import Window
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE
from gui.style.language import speak, system_language

M_ARENA_MAX = -8
# How long the window waits for a Python worker, at each of the hundreds of calls that Qt makes in a frame
# Windows counts it in whole milliseconds, and at 0 its waiting threads spin.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.00005


def start() -> Window:
    gc.disable()  # a worker that collected a widget would crash; `run` collects on this thread
    if sys.platform == "linux":
        # With a heap for each passing thread, glibc comes to hoard half a gigabyte in a day's use.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    if sys.platform == "win32":  # or the taskbar shows Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("Leverlab")
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Leverlab")
    if app.style().name().lower() != "fusion":
        app.setStyle("Fusion")
    sys.setswitchinterval(SWITCH_SECONDS)
    settings = Settings.load()
    APPEARANCE.theme_name, APPEARANCE.still = settings.theme, settings.still
    SPEAKER.muted = settings.muted
    speak(settings.language or system_language())
    return Window(settings)


def show(window: Window) -> None:
    from pyqtgraph.util.garbage_collector import GarbageCollector

    catch_faults()
    window.show()
    gc.freeze()  # what exists by now lives to the end, and need not be searched again
    gc.set_threshold(700)
    window.garbage_collector = GarbageCollector(interval=0.5)
    QTimer.singleShot(300, window, compile_ahead)


def run(window: Window) -> int:
    show(window)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_details: window.quitting.insist())
    status = QApplication.exec() or int(window.quitting.lost)
    KERNELS.close()
    if window.quitting.lost or not window.stop_threads():
        discard_drafts()
        os._exit(status)  # Qt would abort on a running thread, and Python would wait for it
    return status


def show_alone(message: str) -> None:
    """A refusal, where there is no terminal to print it on and no window yet."""
    app = QApplication.instance() or QApplication(sys.argv[:1])
    box = QMessageBox(QMessageBox.Icon.Warning, app.applicationName(), message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()


def compile_ahead() -> None:
    """Have every policy ready before anyone asks. After the first launch this only reads the cache."""
    policies = [POLICIES[name] for name in (*USUAL_POLICIES, *POLICIES)]
    threading.Thread(target=KERNELS.request_all, args=[policies], name="compile ahead").start()


def catch_faults() -> None:
    """An exception in a slot is shown and logged, and the app goes on."""
    logging.raiseExceptions = False  # a full disk must not stop the talk
    logging.getLogger().addHandler(logging.NullHandler())
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(
            data_folder() / LOG_NAME, maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=False
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)
    sys.excepthook = lambda _kind, error, _traceback: NOTICES.report(error)

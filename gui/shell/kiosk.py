"""Watches a booth: any touch during the demo starts a match, and a match left alone gives way to the demo."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from gui.shell.frame import Frame
from gui.shell.screen_specs import BOOTH, PLAY

IDLE_MILLISECONDS = 45_000
TOUCHES = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.TouchBegin)
MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_Shift)


class KioskController(QObject):
    duty_changed = Signal(bool)

    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self.on_duty = False
        self.idle = QTimer(self, singleShot=True, interval=IDLE_MILLISECONDS)
        self.idle.timeout.connect(self.show_demo)
        window.demo_wanted.connect(self.show_demo)
        window.presenting_ends.connect(self._close)

    def open(self) -> None:
        self._window.set_presenting(True)
        self.set_on_duty(True)

    def _close(self) -> None:
        if self.on_duty:
            self.set_on_duty(False)

    def set_on_duty(self, on_duty: bool) -> None:
        window, self.on_duty = self._window, on_duty
        self.duty_changed.emit(on_duty)
        window.built(PLAY).set_in_booth(on_duty)
        if on_duty:
            window.windowHandle().installEventFilter(self)
            self.show_demo()
        else:
            window.windowHandle().removeEventFilter(self)
            self.idle.stop()
            window.go_to(PLAY)

    def show_demo(self) -> None:
        self.idle.stop()
        self._window.built(PLAY).show_lobby()
        self._window.go_to(BOOTH)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A key that a shortcut takes is never seen as a press, only as this question.
        asking = event.type() == QEvent.Type.ShortcutOverride
        if asking or event.type() in TOUCHES:
            self.idle.start()
            ordinary = not isinstance(event, QKeyEvent) or event.key() not in MODIFIERS
            if ordinary and not asking and self._window.current is self._window.screens.get(BOOTH):
                self._window.go_to(PLAY).start()
                return True
        return False

"""One heartbeat for all motion, so that everything due in a frame is painted together."""

from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

FRAME_MILLISECONDS = 16
NESTED_LAYOUTS = 12  # each tells the next of a change by an event of its own


class Clock(QObject):
    """Ticks only while someone keeps calling `wake`, so an idle window costs nothing."""

    tick = Signal(float)  # seconds since the last tick
    moved = Signal()  # everything has had its tick

    def __init__(self) -> None:
        super().__init__()
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._wanted = False
        self._last = 0.0

    def wake(self) -> None:
        self._wanted = True
        if not self._timer.isActive():
            self._last = perf_counter()
            self._timer.start(0)

    def _beat(self) -> None:
        if not self._wanted:
            self._timer.stop()
            return
        if not self._timer.interval():
            self._timer.start(FRAME_MILLISECONDS)
        now = perf_counter()
        elapsed, self._last, self._wanted = now - self._last, now, False
        self.tick.emit(elapsed)
        self.moved.emit()


CLOCK = Clock()


class OnePaintAFrame(QObject):
    """Left to itself, Qt paints a window after every small change, and half laid out."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._due = window, False
        window.installEventFilter(self)
        CLOCK.moved.connect(self._ask_for_paint)

    def _ask_for_paint(self) -> None:
        # Posted, not sent: under a call from Python, an exception in one widget's painting crashes PySide.
        self._due = True
        QCoreApplication.postEvent(self._window, QEvent(QEvent.Type.UpdateRequest))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        if not self._due:
            CLOCK.wake()
            return True
        self._due = False
        for _depth in range(NESTED_LAYOUTS):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return False

"""One heartbeat for all motion, so that everything due in a frame is painted together."""

from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

FRAME_MILLISECONDS = 16


class Clock(QObject):
    """Ticks only while someone keeps calling `wake`, so an idle window costs nothing."""

    tick = Signal(float)  # seconds since the last tick

    def __init__(self) -> None:
        super().__init__()
        self._timer = QTimer(self, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)
        self._wanted = False
        self._last = 0.0

    def wake(self) -> None:
        self._wanted = True
        if not self._timer.isActive():
            self._last = perf_counter()
            self._timer.start()

    def _beat(self) -> None:
        now = perf_counter()
        elapsed, self._last, self._wanted = now - self._last, now, False
        self.tick.emit(elapsed)
        if not self._wanted:
            self._timer.stop()


CLOCK = Clock()

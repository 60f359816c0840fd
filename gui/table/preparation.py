"""Some opponents think before a match. Pulls that are made meanwhile wait, and none is lost."""

from PySide6.QtCore import QObject, Signal

from engine.play.match import Match
from gui.jobs import JobSlot


class Preparation(QObject):
    due = Signal(int)  # a seat that was picked early

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._job = JobSlot(self)
        self._waiting: list[int] = []

    @property
    def under_way(self) -> bool:
        return self._job.busy

    def begin(self, match: Match) -> None:
        if not match.ready:
            self._job.start(match.prepare(), lambda _step: None, self._end)

    def hold(self, seat: int) -> None:
        self._waiting.append(seat)

    def cancel(self) -> None:
        self._job.cancel()
        self._waiting = []

    def _end(self, error: BaseException | None) -> None:
        waiting, self._waiting = self._waiting, []
        for seat in waiting:
            self.due.emit(seat)

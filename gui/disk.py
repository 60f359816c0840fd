"""Scores and rounds are read and written off the window's thread, because a USB stick can take seconds."""

import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from engine.text import InputError, _
from gui.jobs import Job, in_one_step
from gui.notices import NOTICES

RETRY_MILLISECONDS = 15_000


class Disk:
    """Errands run in the order given, so a read sees every earlier write."""

    def __init__(self) -> None:
        self._last: Job | None = None

    def run[Outcome](
        self,
        owner: QObject,
        errand: Callable[[], Outcome],
        then: Callable[[Outcome], object] = lambda _: None,
    ) -> Job:
        self._last = Job(owner, in_one_step(errand), then, after=self._last)
        return self._last

    def wait(self) -> None:
        if self._last:
            self._last.over.wait()


DISK = Disk()


class Write(NamedTuple):
    errand: Callable[[], object]
    then: Callable[[], object] | None


class Keeper(QObject):
    """Saves what must not be lost. What cannot be saved now waits in memory, and is tried again."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.fault: InputError | None = None
        self._waiting: dict[Hashable, Write] = {}
        self._lock = threading.Lock()
        self._job: Job | None = None
        self._queued = self._complained = False
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.flush)

    @property
    def unsaved(self) -> bool:
        return bool(self._waiting)

    @property
    def busy(self) -> bool:
        return bool(self._job and not self._job.over.is_set())

    def keep(
        self, key: Hashable, errand: Callable[[], object], then: Callable[[], object] | None = None
    ) -> None:
        """It takes the place of any write with the same key that is still waiting."""
        with self._lock:
            self._waiting[key] = Write(errand, then)
        self.flush()

    def flush(self) -> None:
        if self._waiting and not self._queued:
            self._queued = True
            self._job = DISK.run(self, self._write_all, self._take_outcome)

    def _write_all(self) -> list[Write]:
        self._queued, done, fault = False, [], None
        for key, write in self._waiting.copy().items():
            try:
                write.errand()
            except InputError as error:
                fault = error
                continue
            done.append(write)
            with self._lock:
                if self._waiting[key] is write:
                    del self._waiting[key]
        self.fault = fault
        return done

    def _take_outcome(self, done: list[Write]) -> None:
        for write in done:
            if write.then:
                write.then()
        if fault := self.fault:
            self._retry.start()
            if not self._complained:
                NOTICES.complain(
                    _("{cause}\nThis is not saved yet. Leverlab keeps trying while it is open.", cause=fault)
                )
        self._complained = bool(fault)

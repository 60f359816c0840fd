"""Scores and rounds are read and written off the window's thread, because a USB stick can take seconds."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from gui.jobs import Job, in_one_step

Outcome = TypeVar("Outcome")


class Disk:
    """Errands run in the order given, so a read sees every earlier write."""

    def __init__(self) -> None:
        self._last: Job | None = None

    def run(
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

"""Long work on a thread of its own. The work is a generator; what it yields reaches the window."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache
from math import inf
from time import perf_counter, sleep
from typing import Any

from PySide6.QtCore import QAbstractEventDispatcher, QObject, QThread, Signal

from gui.notices import NOTICES

Work = Generator[Any, None, Any]

SHORTEST_TURN, LONGEST_WAIT = 0.005, 0.02  # seconds, so that a window that never rests cannot stop the work
BETWEEN_NAPS, NAP = 0.003, 0.00005


def in_one_step[**Arguments](
    errand: Callable[Arguments, object], *arguments: Arguments.args, **named: Arguments.kwargs
) -> Work:
    """The arguments are taken now; the call is left to whoever runs the work."""
    yield errand(*arguments, **named)


class Precedence(QObject):
    """Python runs one thread at a time. A job that waits while the window is at work spares it many frames."""

    def __init__(self) -> None:
        super().__init__()
        self.window_at_rest = threading.Event()
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.awake.connect(self._wake)
        dispatcher.aboutToBlock.connect(self._rest)

    def _wake(self) -> None:
        self.window_at_rest.clear()

    def _rest(self) -> None:
        self.window_at_rest.set()


precedence = cache(Precedence)


class Job(QThread):
    """Calls `on_value` on the GUI thread with the latest value; older ones are skipped, never queued."""

    _offered = Signal()

    def __init__(
        self,
        owner: QObject,
        work: Work,
        on_value: Callable[[Any], object],
        on_end: Callable[[BaseException | None], object] = lambda error: None,
        after: Job | None = None,
        gives_way: bool = True,
    ) -> None:
        super().__init__(owner)
        self._work, self._on_value, self._on_end = work, on_value, on_end
        self._window_at_rest = precedence().window_at_rest
        self._turn_ends = self._next_nap = (
            0.0 if gives_way else inf
        )  # work that the window waits for does not
        self._latest: list[Any] = []
        self._lock = threading.Lock()
        self.error: BaseException | None = None
        self.cancelled = False
        self.over: threading.Event = threading.Event()
        self._predecessor = after.over if after else None
        self._offered.connect(self._deliver)
        self.finished.connect(self._end)
        self.start()

    def cancel(self) -> None:
        """Stop at the next yield. Nothing more is delivered."""
        self.cancelled = True  # plain Python, so it is safe on a job that Qt has already deleted

    def run(self) -> None:
        try:
            if self._predecessor:
                self._predecessor.wait()
            with closing(self._work):
                while not self.cancelled:
                    self._offer(next(self._work))
                    if self.isInterruptionRequested():
                        break  # only now, so that closing the window never skips a save
                    self._give_way()
        except StopIteration:
            pass
        except BaseException as error:
            self.error = error
        finally:
            self.over.set()

    def _give_way(self) -> None:
        if perf_counter() > self._next_nap:
            # Brief native calls drop the interpreter lock and snatch it back, and the window never gets to wake.
            sleep(NAP)
            self._next_nap = perf_counter() + BETWEEN_NAPS
        if perf_counter() > self._turn_ends and not self._window_at_rest.wait(LONGEST_WAIT):
            self._turn_ends = perf_counter() + SHORTEST_TURN

    def _offer(self, value: object) -> None:
        with self._lock:
            announced, self._latest = bool(self._latest), [value]
        if not announced:
            self._offered.emit()

    def _deliver(self) -> None:
        with self._lock:
            latest, self._latest = self._latest, []
        if latest and not self.cancelled:
            self._on_value(latest[0])

    def _end(self) -> None:
        self.wait()
        self.deleteLater()
        if not self.cancelled:
            if self.error:
                NOTICES.report(self.error)
            self._on_end(self.error)


class JobSlot(QObject):
    """Holds one job at a time. Starting another cancels the one before, and begins once that has stopped."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.busy = self.closed = False
        self._job: Job | None = None

    def start(
        self,
        work: Work,
        on_value: Callable[[Any], object],
        on_end: Callable[[BaseException | None], object] = lambda error: None,
        gives_way: bool = True,
    ) -> None:
        def end(error: BaseException | None) -> None:
            self.busy = False
            on_end(error)

        self.cancel()
        if not self.closed:  # Qt aborts if a thread outlives the window
            self.busy, self._job = True, Job(self, work, on_value, end, self._job, gives_way)

    def cancel(self) -> None:
        self.busy = False
        if self._job:
            self._job.cancel()

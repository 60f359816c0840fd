"""Many runs in the background. Asking again drops whatever was under way."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.many_runs.bench import Bench, Progress
from engine.many_runs.comparison import Comparison
from engine.scenarios.scenario import Scenario
from gui.clock import CLOCK
from gui.jobs import Job
from gui.plots.averages import MOST_PLOTTED


class Laboratory(QObject):
    progressed = Signal()  # at most once a frame

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.progress: Progress[Any] | None = None
        self.running = False
        self._bench = Bench()
        self._job: Job | None = None
        self._unseen = False
        CLOCK.tick.connect(self._tick)

    def compare(self, scenario: Scenario, marked: tuple[int, int] | None = None) -> None:
        self._start(ready_to_draw(self._bench.compare(scenario, marked)))

    def study(self, scenario: Scenario) -> None:
        self._start(self._bench.study(scenario))

    def split(self, scenario: Scenario) -> None:
        self._start(self._bench.split(scenario))

    def cancel(self) -> None:
        """What has been worked out so far stays, and asking the same again goes on from there."""
        if self._job:
            self._job.cancel()
        self._end(None)

    def _start(self, work: Generator[Progress[Any], None, None]) -> None:
        if self._job:
            self._job.cancel()
        self.running = True
        self._job = Job(self, work, self._take, self._end, after=self._job)

    def _take(self, progress: Progress[Any]) -> None:
        self.progress, self._unseen = progress, True
        CLOCK.wake()

    def _end(self, error: BaseException | None) -> None:
        self.running, self._unseen = False, True
        CLOCK.wake()

    def _tick(self, elapsed: float) -> None:
        if self._unseen:
            self._unseen = False
            self.progressed.emit()


def ready_to_draw(
    work: Generator[Progress[Comparison], None, None],
) -> Generator[Progress[Comparison], None, None]:
    """Rank and sort on the worker's thread, and not on the window's."""
    with closing(work):
        for progress in work:
            for standing in progress.findings.ranking[:MOST_PLOTTED]:
                _cached = standing.swarm
            yield progress

"""Many runs in the background. Asking again drops whatever was under way."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.many_runs.comparison import Comparison
from engine.many_runs.runner import ExperimentRunner, Progress
from engine.scenarios.scenario import Scenario
from gui.clock import CLOCK
from gui.jobs import JobSlot
from gui.plots.averages import MOST_PLOTTED


class ExperimentWorker(QObject):
    progressed = Signal()  # at most once a frame

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.progress: Progress[Any] | None = None
        self._runner = ExperimentRunner()
        self._job = JobSlot(self)
        self._unseen = False
        CLOCK.tick.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._job.busy

    def compare(
        self, scenario: Scenario, marked: tuple[int, int] | None = None, by_lever: bool = False
    ) -> None:
        self._start(ready_to_draw(self._runner.compare(scenario, marked, by_lever)))

    def study(self, scenario: Scenario) -> None:
        self._start(self._runner.study(scenario))

    def split(self, scenario: Scenario) -> None:
        self._start(self._runner.split(scenario))

    def cancel(self) -> None:
        """What has been worked out so far stays, and asking the same again goes on from there."""
        self._job.cancel()
        self._end(None)

    def _start(self, work: Generator[Progress[Any]]) -> None:
        self._job.start(work, self._take, self._end)

    def _take(self, progress: Progress[Any]) -> None:
        self.progress, self._unseen = progress, True
        CLOCK.wake()

    def _end(self, error: BaseException | None) -> None:
        self._unseen = True
        CLOCK.wake()

    def _tick(self, elapsed: float) -> None:
        if self._unseen:
            self._unseen = False
            self.progressed.emit()


def ready_to_draw(
    work: Generator[Progress[Comparison]],
) -> Generator[Progress[Comparison]]:
    """Rank and sort on the worker's thread, and not on the window's."""
    with closing(work):
        for progress in work:
            for standing in progress.findings.ranking[:MOST_PLOTTED]:
                _cached = standing.swarm
            yield progress

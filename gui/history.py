"""Undo and redo of the scenario on a screen."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

from engine.scenarios.scenario import Scenario

MOST_STEPS = 100
SAME_GESTURE = 0.7  # seconds; one drag of a slider is one step


class History:
    def __init__(self, restore: Callable[[Scenario], object]) -> None:
        self._restore = restore
        self._past: deque[Scenario] = deque(maxlen=MOST_STEPS)
        self._future: deque[Scenario] = deque()
        self._now: Scenario | None = None
        self._changed_at = -SAME_GESTURE

    def track(self, scenario: Scenario) -> None:
        """Call it whenever a scenario is shown."""
        before, self._now = self._now, scenario
        if before and before != scenario:
            same_levers = (before.machine.means, before.machine.names) == (
                scenario.machine.means,
                scenario.machine.names,
            )
            if not same_levers or perf_counter() - self._changed_at > SAME_GESTURE:
                self._past.append(before)
            self._future.clear()
            self._changed_at = perf_counter()

    def undo(self) -> None:
        self._move(self._past, self._future)

    def redo(self) -> None:
        self._move(self._future, self._past)

    def _move(self, source: deque[Scenario], sink: deque[Scenario]) -> None:
        if source and self._now:
            sink.append(self._now)
            self._now, self._changed_at = source.pop(), -SAME_GESTURE
            self._restore(self._now)

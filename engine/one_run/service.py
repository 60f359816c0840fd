"""A race as background work: requests come in on a queue, and each gets one response."""

import queue
from collections.abc import Generator
from dataclasses import dataclass

from engine.one_run.race import Race
from engine.one_run.snapshot import Snapshot
from engine.scenarios.trial import Trial

# Machine code runs beside the window. Interpreted code takes turns with it, so its slices are short.
COMPILED_SLICE, INTERPRETED_SLICE = 0.012, 0.002
IDLE_SECONDS = 0.1


@dataclass(frozen=True)
class Request:
    generation: int
    trial: Trial
    target: int  # a pull


@dataclass(frozen=True)
class Response:
    request: Request
    outcome: Snapshot | Exception


class RaceService:
    def __init__(self) -> None:
        self.requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._race = Race()

    def serving(self) -> Generator[Response]:
        """It ends when there is nothing to do. The race is kept for the next time."""
        while True:
            try:
                request = self.requests.get(timeout=IDLE_SECONDS)
            except queue.Empty:
                return
            yield Response(request, self._outcome(request))

    def _outcome(self, request: Request) -> Snapshot | Exception:
        try:
            self._race.load(request.trial)
            compiled = request.target > 0 and self._race.compiled
            return self._race.approach(request.target, COMPILED_SLICE if compiled else INTERPRETED_SLICE)
        except Exception as error:
            self._race = Race()
            return error

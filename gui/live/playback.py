"""The pace of a race. It keeps a target (this trial, that pull), and asks the engine until that is reached."""

from math import inf
from time import perf_counter

from PySide6.QtCore import QObject, Signal

from engine.one_run.service import RaceService, Request, Response
from engine.one_run.snapshot import Snapshot
from engine.scenarios.trial import Trial
from gui.clock import CLOCK
from gui.jobs import JobSlot
from gui.notices import NOTICES

SPEEDS = (0.5, 1, 2, 5, 10, 30, 100, 300, 1000, 10_000, 100_000, inf)  # pulls a second
FASTEST_ANIMATED = 2
STEP_SECONDS = 0.8


class Playback(QObject):
    arrived = Signal(object, float)  # a snapshot, and seconds to animate its last pull in, or 0
    changed = Signal()  # the trial, the speed, or whether it runs

    def __init__(self, owner: QObject, trial: Trial, speed: float = 1.0) -> None:
        super().__init__(owner)
        self.trial, self.speed = (
            trial,
            min(SPEEDS, key=lambda choice: abs(min(choice, 1e6) - min(speed, 1e6))),
        )
        self.target = 0
        self.running = False
        self.pause_at = inf  # a pull at which running stops
        self.snapshot: Snapshot | None = None
        self._service, self._engine = RaceService(), JobSlot(self)
        self._generation = 0  # goes up whenever answers on their way become worthless
        self._asking = False
        self._fresh: Snapshot | None = None  # received, and shown at the next tick
        self._reached: int | None = None  # the engine's last word in this generation
        self._sound: Snapshot | None = None  # the latest of a trial that has once got to its target
        self._owed = 0.0
        self._spin_seconds = 0.0
        self._last_step = 0.0
        CLOCK.tick.connect(self._tick)
        self._ask()

    @property
    def rushing(self) -> bool:
        return self.running and self.speed > FASTEST_ANIMATED

    @property
    def position(self) -> int:
        """The pull that the user means by “now”."""
        if self.running and self.speed == inf and self.snapshot:
            return min(self.target, self.snapshot.position)
        return self.target

    @property
    def settled(self) -> bool:
        shown = self.snapshot
        return bool(shown and shown.trial is self.trial and shown.position == self.target and not self._fresh)

    def load(self, trial: Trial, position: int = 0) -> None:
        self.trial = trial
        self.seek(position)
        self.changed.emit()

    def edit(self, trial: Trial) -> None:
        """Show the same moment of a changed trial."""
        self.load(trial, self.position)

    def seek(self, position: int) -> None:
        self.target = max(0, min(position, self.trial.length))
        self._generation += 1
        self._fresh, self._spin_seconds = None, 0.0
        self._reached = None
        self._ask()

    def step(self, by: int) -> None:
        self.set_running(False)
        unhurried, self._last_step = perf_counter() - self._last_step > 0.3, perf_counter()
        self.seek(self.target + by)
        self._spin_seconds = STEP_SECONDS if by == 1 and unhurried else 0.0

    def step_into(self, trial: Trial, position: int) -> None:
        """A trial that is the same up to the pull before."""
        self.load(trial, position)
        self._spin_seconds = STEP_SECONDS

    def set_running(self, running: bool) -> None:
        if running == self.running:
            return
        if running and self.target == self.trial.length:
            self.seek(0)
        elif self.rushing:
            self.seek(self.position)
        self.running, self._owed = running, 1.0
        CLOCK.wake()
        self.changed.emit()

    def set_speed(self, speed: float) -> None:
        if self.rushing:
            self.seek(self.position)
        self.speed, self._owed = speed, min(self._owed, 1.0)
        self.changed.emit()

    def _tick(self, elapsed: float) -> None:
        if snapshot := self._fresh:
            previous, self.snapshot, self._fresh = self.snapshot, snapshot, None
            if snapshot.position == self.target or (self._sound and self._sound.trial is snapshot.trial):
                self._sound = snapshot
            follows = (
                previous
                and previous.trial.scenario is snapshot.trial.scenario
                and previous.position + 1 == snapshot.position
            )
            if snapshot.position in (self.trial.length, self.pause_at):
                self.running = False
                self.changed.emit()
            self.arrived.emit(snapshot, self._spin_seconds if follows else 0.0)
        if self.running:
            self._move_target(elapsed)
            CLOCK.wake()
        self._ask()

    def _move_target(self, elapsed: float) -> None:
        if self.speed == inf:
            self.target, self._spin_seconds = self.trial.length, 0.0
            return
        # An engine that cannot keep up builds no backlog.
        self._owed = min(self._owed + elapsed * self.speed, max(1.5, 0.1 * self.speed))
        if self._owed >= 1 and self.settled:
            pulls = int(self._owed)
            self._owed -= pulls
            self.target = int(min(self.trial.length, self.pause_at, self.target + pulls))
            self._spin_seconds = 0.0 if self.rushing else 0.6 / self.speed

    def _ask(self) -> None:
        """At most one request is ever on its way, so nothing can pile up."""
        if not self._asking and self._reached != self.target:
            self._asking = True
            self._service.requests.put(Request(self._generation, self.trial, self.target))
            self._serve()

    def _serve(self, error: BaseException | None = None) -> None:
        if not self._engine.busy and not self._service.requests.empty():
            self._engine.start(self._service.serving(), self._receive, self._serve, gives_way=False)

    def _receive(self, answer: Response) -> None:
        self._asking = False
        CLOCK.wake()
        if answer.request.generation != self._generation:
            self._ask()
        elif isinstance(answer.outcome, Snapshot):
            self._fresh, self._reached = answer.outcome, answer.outcome.position
            if answer.outcome.compiled:  # otherwise leave the window its turn until the next frame
                self._ask()
        else:
            self._fall_back(answer.outcome)

    def _fall_back(self, error: BaseException) -> None:
        """Stop, and go back to what was on screen before the edit that failed."""
        NOTICES.report(error)
        self.running, self._fresh = False, None
        if sound := self._sound or self.snapshot:
            self.trial, self.target = sound.trial, sound.position
            self._fresh = None if sound is self.snapshot else sound
        self._reached = self.target
        self.changed.emit()

"""The engine thread: orders come in on one queue, and each is answered by one signal."""

import queue
from dataclasses import dataclass

from PySide6.QtCore import QObject, QThread, Signal

from engine.one_run.race import Race
from engine.one_run.snapshot import Snapshot
from engine.scenarios.trial import Trial

# Machine code runs beside the window. Interpreted code takes turns with it, so its slices are short.
COMPILED_SLICE, INTERPRETED_SLICE = 0.012, 0.002


@dataclass(frozen=True)
class Order:
    generation: int
    trial: Trial
    target: int


@dataclass(frozen=True)
class Answer:
    order: Order
    outcome: Snapshot | BaseException


class EngineThread(QThread):
    answered = Signal(object)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._orders: queue.SimpleQueue[Order] = queue.SimpleQueue()

    def send(self, order: Order) -> None:
        self._orders.put(order)
        if not self.isRunning() and not self.isFinished():  # once stopped, the window has closed
            self.start()

    def run(self) -> None:
        race = Race()
        while not self.isInterruptionRequested():
            try:
                order = self._orders.get(timeout=0.05)
            except queue.Empty:
                continue
            outcome: Snapshot | BaseException
            try:
                race.load(order.trial)
                compiled = order.target > 0 and race.compile()
                outcome = race.approach(order.target, COMPILED_SLICE if compiled else INTERPRETED_SLICE)
            except BaseException as error:
                race, outcome = Race(), error
            self.answered.emit(Answer(order, outcome))

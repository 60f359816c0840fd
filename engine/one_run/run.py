"""One policy's run through a trial, which can be wound to any pull.

No pull is stored. The run keeps checkpoints, ever sparser as it goes, and replays from the nearest.
"""

from math import inf

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.kernel import state as at
from engine.native import SOLO
from engine.policy import Entry
from engine.scenarios.trial import Trial
from engine.simulator import Simulator, window_of
from engine.why import Decision

KEPT_ROWS = at.CHANCE + 1  # the cell rows that carry over from one pull to the next
LONGEST_RING = 3_000_000  # pulls that a policy with a window keeps for winding back, at 10 bytes each


def simulator_for(trial: Trial, entry: Entry) -> Simulator:
    simulator = Simulator(trial.scenario, entry, SOLO, ring=LONGEST_RING)
    frozen_after = inf if trial.frozen_after is None else trial.frozen_after
    # A mean that is dragged at the very end has to show, though no pull follows it.
    dragged = any(change.dragged and change.after == trial.length for change in trial.scenario.machine.change)
    simulator.setup = simulator.setup._replace(
        first_run=trial.run, frozen_after=frozen_after, last_pull=inf if dragged else trial.length
    )
    return simulator


class Run:
    def __init__(self, trial: Trial, entry: Entry) -> None:
        self.trial, self.entry = trial, entry
        self.simulator = simulator_for(trial, entry)
        levers = trial.scenario.machine.levers
        self._bits = 8 if levers <= 100 else 6  # 2 ** bits checkpoints cover the pulls so far
        room = self._index(2 * trial.scenario.pulls + 100) + 1
        self.saved_cells = np.zeros((room, KEPT_ROWS, levers))
        self.saved_totals = np.zeros((room, at.RUN_ROWS))
        self.position = self.reached = 0
        self.earned_when_frozen = 0.0
        self._window, self._ring_end = window_of(trial.scenario, entry), 0
        self.simulator.advance(0, 0)
        self._save()
        self._before = self.cells.copy()

    @property
    def cells(self) -> Floats:
        return self.simulator.state.cells[:, :, 0]

    @property
    def totals(self) -> Floats:
        return self.simulator.state.runs[:, 0]

    def branch(self, trial: Trial, shared_pulls: float) -> None:
        """Go over to a trial that only differs after `shared_pulls`, keeping what came before."""
        old = self.simulator
        self.trial, self.simulator = trial, simulator_for(trial, self.entry)
        self.simulator.kernel = old.kernel
        self.simulator.state = self.simulator.state._replace(
            keys=old.state.keys,
            recent_levers=old.state.recent_levers,
            recent_rewards=old.state.recent_rewards,
        )
        self.reached = int(min(self.reached, shared_pulls))
        self._restore(0)

    def replay_start(self, position: int) -> int:
        """The pull from which `seek(position)` would have to work."""
        latest = min(self.reached, self._ring_end) if self._ring_wraps else self.reached
        checkpoint = self._checkpoint_at(max(0, min(position - 1, latest)))
        overwritten = self._ring_end - len(self.simulator.state.recent_rewards)
        if self._ring_wraps and max(0, checkpoint - self._window) < overwritten:
            checkpoint = 0  # checkpoints hold no copy of the window, and the ring has moved on
        return self.position if checkpoint <= self.position <= position else checkpoint

    @property
    def _ring_wraps(self) -> bool:
        return 0 < self._window <= len(self.simulator.state.recent_rewards) <= self.trial.scenario.pulls

    def seek(self, position: int) -> None:
        if (start := self.replay_start(position)) != self.position:
            self._restore(start)
        if position > self.position:
            self._advance_to(position - 1)
            self._before = self.cells.copy()
            self._advance_to(position)

    def checkpoints(self, until: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Evenly spaced pulls from 0 to `until`, and where each is saved."""
        pulls = np.arange(0, until + 1, 1 << self._shift(until))
        shifts = np.maximum(0, np.frexp(pulls)[1] - self._bits).astype(np.int64)
        return pulls, (shifts << (self._bits - 1)) + (pulls >> shifts)

    def decision(self) -> Decision:
        """The latest choice, with the memory as it was before the reward came in."""
        totals, before = self.totals, self._before
        return Decision(
            t=self.position,
            lever=int(totals[at.CHOICE]),
            given=self.simulator.given,
            win_lose=self.trial.scenario.machine.win_lose,
            batch=self.trial.scenario.batch,
            exploration=float(totals[at.EXPLORE_CHANCE]),
            coin=float(totals[at.COIN_TOSS]),
            ties=int(totals[at.TIES]),
            pulls=before[at.COUNT],
            totals=before[at.TOTAL],
            estimates=before[at.ESTIMATE],
            noise=self.simulator.state.levers[at.NOISE],
            scores=self.cells[at.SCORE].copy(),
            chances=self.cells[at.CHANCE].copy(),
        )

    def _advance_to(self, position: int) -> None:
        frozen_after = self.trial.frozen_after or 0
        while self.position < position:
            checkpoint = self._checkpoint_at(self.position) + (1 << self._shift(self.position))
            stop = min(position, checkpoint, frozen_after if frozen_after > self.position else position)
            self.simulator.advance(self.position, stop)
            self.position, self.reached = stop, max(self.reached, stop)
            self._ring_end = max(self._ring_end, stop)
            if stop == checkpoint:
                self._save()
            if stop == frozen_after:
                self.earned_when_frozen = float(self.totals[at.EARNED])

    def _shift(self, position: int) -> int:
        return max(0, position.bit_length() - self._bits)

    def _checkpoint_at(self, position: int) -> int:
        shift = self._shift(position)
        return position >> shift << shift

    def _index(self, position: int) -> int:
        shift = self._shift(position)
        return (shift << (self._bits - 1)) + (position >> shift)

    def _save(self) -> None:
        index = self._index(self.position)
        self.saved_cells[index], self.saved_totals[index] = self.cells[:KEPT_ROWS], self.totals

    def _restore(self, checkpoint: int) -> None:
        index = self._index(checkpoint)
        self.cells[:KEPT_ROWS], self.totals[:] = self.saved_cells[index], self.saved_totals[index]
        self.position, self._ring_end = checkpoint, self._ring_end if checkpoint else 0

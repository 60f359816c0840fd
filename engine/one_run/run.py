"""One policy's run through a trial, which can be wound to any pull.

No pull is stored. The run keeps checkpoints, ever sparser as it goes, and replays from the nearest.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from engine.policy import Entry
from engine.scenarios.trial import Trial
from engine.simulation.results import Moment, kept_size
from engine.simulation.simulator import Simulator
from engine.simulation.sizes import ring_bytes, sizes_for, window_of
from engine.why import Decision

LONGEST_RING = 2_000_000  # pulls that a policy with a window keeps for winding back
RACE_BYTES = 275_000_000  # for the rings and checkpoints of all its runs


def place_of(position: int, bits: int) -> int:
    """Where the checkpoint at or before that pull is saved."""
    shift = max(0, position.bit_length() - bits)
    return (shift << (bits - 1)) + (position >> shift)


def race_bytes(trial: Trial, bits: int) -> int:
    checkpoints = place_of(trial.scenario.pulls, bits) + 1
    every = (sizes_for(trial.scenario, entry, LONGEST_RING) for entry in trial.racers)
    return sum(ring_bytes(sizes) + 8 * kept_size(sizes) * checkpoints for sizes in every)


def bits_for(trial: Trial) -> int:
    """2 ** bits checkpoints cover the pulls so far. Very long windows leave room for fewer."""
    finest = 8 if trial.scenario.machine.levers <= 100 else 6
    return next((bits for bits in range(finest, 2, -1) if race_bytes(trial, bits) <= RACE_BYTES), 2)


def simulator_for(
    trial: Trial, entry: Entry, following: Sequence[int] = (), interpreted: bool = False
) -> Simulator:
    # A mean that is dragged at the very end has to show, though no pull follows it.
    dragged = any(change.dragged and change.after == trial.length for change in trial.scenario.machine.change)
    return Simulator(
        trial.scenario,
        entry,
        run=trial.run,
        following=following or trial.following,
        frozen_after=trial.frozen_after,
        last_pull=None if dragged else trial.length,
        ring=LONGEST_RING,
        interpreted=interpreted,
    )


class Run:
    def __init__(
        self, trial: Trial, entry: Entry, following: Sequence[int] = (), interpreted: bool = False
    ) -> None:
        self.trial, self.entry = trial, entry
        self.simulator = simulator_for(trial, entry, following, interpreted)
        self.simulator.step(0, 0)
        self.before = self.simulator.checkpoint()
        """As it stood before the latest pull."""
        self.bits = bits_for(trial)
        room = place_of(2 * trial.scenario.pulls + 100, self.bits) + 1
        self.saved = Moment(np.zeros((room, len(self.before.numbers))), self.simulator.sizes)
        self.position = self.reached = 0
        self.earned_when_frozen = 0.0
        self._window, self._ring_end = window_of(trial.scenario, entry), 0
        self._save()

    @property
    def now(self) -> Moment:
        return self.simulator.now

    def branch(self, trial: Trial, shared_pulls: float) -> None:
        """Go over to a trial that only differs after `shared_pulls`, keeping what came before."""
        old = self.simulator
        self.trial, self.simulator = trial, simulator_for(trial, self.entry)
        self.simulator.inherit(old)
        self.reached = int(min(self.reached, shared_pulls))
        self._restore(0)

    def replay_start(self, position: int) -> int:
        """The pull from which `seek(position)` would have to work."""
        wraps = 0 < self._window <= self.simulator.ring <= self.trial.scenario.pulls
        if not self.simulator.in_step and (wraps or 0 < self.simulator.sizes.letters <= self.trial.length):
            return self.position if self.position <= position else 0  # the rings cannot be wound back
        latest = min(self.reached, self._ring_end) if wraps else self.reached
        checkpoint = self._checkpoint_at(max(0, min(position - 1, latest)))
        if wraps and max(0, checkpoint - self._window) < self._ring_end - self.simulator.ring:
            checkpoint = 0  # checkpoints hold no copy of the window, and the ring has moved on
        return self.position if checkpoint <= self.position <= position else checkpoint

    def seek(self, position: int) -> None:
        if (start := self.replay_start(position)) != self.position:
            self._restore(start)
        if position > self.position:
            self._advance_to(position - 1)
            self.before = self.simulator.checkpoint()
            self._advance_to(position)

    def checkpoints(self, until: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Evenly spaced pulls from 0 to `until`, and where each is saved."""
        pulls = np.arange(0, until + 1, 1 << self._shift(until))
        shifts = np.maximum(0, np.frexp(pulls)[1] - self.bits).astype(np.int64)
        return pulls, (shifts << (self.bits - 1)) + (pulls >> shifts)

    def decision(self) -> Decision:
        return self.simulator.decision(self.position, self.before)

    def _advance_to(self, position: int) -> None:
        frozen_after = self.trial.frozen_after or 0
        while self.position < position:
            checkpoint = self._checkpoint_at(self.position) + (1 << self._shift(self.position))
            stop = min(position, checkpoint, frozen_after if frozen_after > self.position else position)
            self.simulator.step(self.position, stop)
            self.position, self.reached = stop, max(self.reached, stop)
            self._ring_end = max(self._ring_end, stop)
            if stop == checkpoint:
                self._save()
            if stop == frozen_after:
                self.earned_when_frozen = float(self.now.earned)

    def _shift(self, position: int) -> int:
        return max(0, position.bit_length() - self.bits)

    def _checkpoint_at(self, position: int) -> int:
        shift = self._shift(position)
        return position >> shift << shift

    def _save(self) -> None:
        self.saved.numbers[place_of(self.position, self.bits)] = self.now.numbers

    def _restore(self, checkpoint: int) -> None:
        self.simulator.restore(self.saved.at(place_of(checkpoint, self.bits)))
        self.before = self.simulator.checkpoint()
        self.position, self._ring_end = checkpoint, self._ring_end if checkpoint else 0

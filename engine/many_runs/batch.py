"""Many runs of one policy, in chunks that any thread may work on.

Chunks depend on the scenario alone and are merged in order, so threads never change a digit.
"""

import threading
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel import state as at
from engine.many_runs.moments import Moments
from engine.many_runs.result import Result
from engine.native import SOLO, WIDE
from engine.native.kernel import Kernel
from engine.native.store import KERNELS
from engine.policy import Entry
from engine.scenarios.evidence import plausible_means
from engine.scenarios.scenario import Scenario
from engine.simulator import Simulator, ring_length

KEPT_RUNS = 100_000  # single runs beyond these count in every mean, but are not listed
CHUNK_EFFORT = 4_000_000  # in lever-pulls: a few milliseconds of machine code
INTERPRETED_EFFORT = 2000
LARGEST_WIDE_RING = 8_000_000  # pulls that a block of runs may remember, at 10 bytes each


@dataclass(frozen=True)
class Sharing:
    """What every run has in common with one particular run. See the streams in `luck`."""

    streams: int = 0
    run: int = 0


SAME_MACHINE, SAME_LUCK = Sharing(luck.PAYOUT), Sharing(luck.COIN)


@lru_cache(maxsize=16)
def marks_for(pulls: int) -> Floats:
    """Every early pull, then spans that grow, so that a log axis and a linear one both look smooth."""
    marks, widest = [1], -(-pulls // 100)
    while marks[-1] < pulls:
        marks.append(min(pulls, marks[-1] + min(widest, 1 + marks[-1] // 20)))
    return np.array(marks, float)


class Batch:
    def __init__(
        self,
        scenario: Scenario,
        entry: Entry,
        sharing: Sharing | None = None,
        marks: Floats | None = None,
        keep: int = KEPT_RUNS,
        in_doubt: bool = False,
    ) -> None:
        """`in_doubt` gives each run a truth of its own, drawn from what the machine's trials leave plausible."""
        self._in_doubt = in_doubt and bool(scenario.machine.trials)
        self.scenario, self.entry, self.sharing = scenario, entry, sharing or Sharing()
        self.marks = marks_for(scenario.pulls) if marks is None else marks
        ring = ring_length(scenario, entry)
        self.lanes = WIDE if scenario.runs >= WIDE // 2 and ring * WIDE <= LARGEST_WIDE_RING else SOLO
        self._pull_effort = scenario.machine.levers + 10
        blocks = max(1, CHUNK_EFFORT // (self._pull_effort * scenario.pulls * WIDE))
        self.chunks = range(0, scenario.runs, blocks * self.lanes)  # the first run of each
        levers, together = scenario.machine.levers, min(scenario.runs, self.chunks.step)
        moves = sum(len(change.moves) for change in scenario.machine.change)
        # What one thread needs to work on it, with the results that wait to be merged
        self.bytes_a_thread = (
            self.lanes * (10 * ring + 8 * at.CELL_ROWS * levers)
            + together * (150 + 24 * levers * self._in_doubt)
            + 400 * len(self.marks)
            + 24 * moves
        )
        self.merged = 0  # chunks
        self.result: Result | None = None
        self._kept = np.zeros((2, min(scenario.runs, keep)))
        self._unmerged_pulls: dict[int, int] = {}
        self._simulators = threading.local()

    @cached_property
    def kernel(self) -> "Future[Kernel | None]":
        return KERNELS.request(self.entry.policy, self.lanes)

    @property
    def finished(self) -> bool:
        return self.merged == len(self.chunks)

    @property
    def pulls_done(self) -> int:
        merged = self.result.runs * self.scenario.pulls if self.result else 0
        return merged + sum(self._unmerged_pulls.copy().values())

    def work(self, chunk: int, stop: threading.Event) -> Result | None:
        """Simulate one chunk; None if stopped first."""
        simulator = self._simulators.mine = getattr(self._simulators, "mine", None) or self._simulator()
        if chunk == len(self.chunks) - 1:  # the next batch needs the room before this one is merged
            self._simulators = threading.local()
        first, pulls = self.chunks[chunk], self.scenario.pulls
        runs = min(self.chunks.step, self.scenario.runs - first)
        curves, finals = simulator.state.curves, simulator.state.finals
        curves[:] = 0.0
        if self._in_doubt:
            truths = plausible_means(self.scenario.machine, runs, (self.scenario.seed, first))
            simulator.state = simulator.state._replace(truths=truths)
        # Machine code does a whole chunk in a moment. Otherwise it goes a block at a time, since a single
        # block can pause, to report progress and to notice a stop.
        together = self.chunks.step if simulator.kernel else self.lanes
        effort = CHUNK_EFFORT if simulator.kernel else INTERPRETED_EFFORT
        stride = pulls if together > self.lanes else max(1, effort // (self._pull_effort * self.lanes))
        for done in range(0, runs, together):
            until = min(runs, done + together)
            simulator.setup = simulator.setup._replace(first_run=first, runs_done=done, runs=until)
            for start in range(0, pulls, stride):
                if stop.is_set():
                    return None
                self._unmerged_pulls[chunk] = done * pulls + start * (until - done)
                simulator.advance(start, min(pulls, start + stride))
        regrets = finals[at.FINAL_REGRET, :runs]
        return Result(
            self.marks,
            Moments.around(runs, *curves.transpose(1, 0, 2)),
            Moments.of(finals[:, :runs]),
            finals[:2, :runs].copy(),
            first + int(regrets.argmax()),
            float(regrets.max()),
        )

    def merge(self, part: Result) -> None:
        """Take in the next chunk's result."""
        first, old = self.chunks[self.merged], self.result
        room = self._kept[:, first : first + part.runs]
        room[:] = part.kept[:, : room.shape[1]]
        worst = old if old and old.worst_regret >= part.worst_regret else part
        self._unmerged_pulls.pop(self.merged, None)
        self.result = Result(
            self.marks,
            old.curves + part.curves if old else part.curves,
            old.finals + part.finals if old else part.finals,
            self._kept[:, : first + part.runs],
            worst.worst_run,
            worst.worst_regret,
        )
        self.merged += 1

    def rest(self) -> None:
        """Let go of the working memory; the result stays."""
        self._simulators = threading.local()
        self._unmerged_pulls.clear()

    def _simulator(self) -> Simulator:
        simulator = Simulator(self.scenario, self.entry, self.lanes, self.kernel.result())
        simulator.setup = simulator.setup._replace(
            shared_streams=self.sharing.streams, shared_run=self.sharing.run
        )
        simulator.state = simulator.state._replace(
            marks=self.marks,
            curves=np.zeros((len(self.marks), 3, at.CURVES)),
            finals=np.zeros((at.FINAL_ROWS, min(self.scenario.runs, self.chunks.step))),
        )
        return simulator

"""Many runs of one policy, in chunks that any thread may work on.

Chunks depend on the scenario alone and are merged in order, so threads never change a digit.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cached_property, lru_cache

import numpy as np

from engine.arrays import Floats
from engine.kernel.state import FINALS
from engine.many_runs.moments import Moments
from engine.many_runs.result import Result
from engine.native import SOLO, WIDE
from engine.native.kernel import Kernel
from engine.native.store import KERNELS
from engine.policy import Entry
from engine.scenarios.evidence import plausible_means
from engine.scenarios.scenario import Scenario
from engine.simulation.building import NOTHING_SHARED, Sharing
from engine.simulation.simulator import Simulator
from engine.simulation.sizes import bytes_for, needs_extras, sizes_for

KEPT_RUNS = 100_000  # single runs beyond these count in every mean, but are not listed
CHUNK_EFFORT = 4_000_000  # in lever-pulls: a few milliseconds of machine code
INTERPRETED_EFFORT = 2000
LARGEST_WIDE_BYTES = 85_000_000  # for a block of runs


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
        sharing: Sharing = NOTHING_SHARED,
        marks: Floats | None = None,
        keep: int = KEPT_RUNS,
        in_doubt: bool = False,
        following: Sequence[int] = (),
        by_lever: bool = False,
        every_run: bool = False,
    ) -> None:
        """`in_doubt` gives each run a truth of its own, drawn from what the machine's trials leave plausible."""
        self._in_doubt = in_doubt and bool(scenario.machine.trials)
        self.scenario, self.entry, self.sharing = scenario, entry, sharing
        self.following = following  # a person's choices, which overrule the policy's
        self.marks = marks_for(scenario.pulls) if marks is None else marks
        self._by_lever = by_lever
        fits = bytes_for(scenario, entry, WIDE) <= LARGEST_WIDE_BYTES
        self.lanes = WIDE if scenario.runs >= WIDE // 2 and fits else SOLO
        self._pull_effort = scenario.machine.levers * (1 + sizes_for(scenario, entry).inputs) + 10
        blocks = max(1, CHUNK_EFFORT // (self._pull_effort * scenario.pulls * WIDE))
        self.chunks = range(0, scenario.runs, blocks * self.lanes)  # the first run of each
        levers, together = scenario.machine.levers, min(scenario.runs, self.chunks.step)
        # What one thread needs to work on it, with the results that wait to be merged
        waiting = together * (150 + 24 * levers * self._in_doubt) + 400 * len(self.marks)
        self.bytes_a_thread = bytes_for(scenario, entry, self.lanes) + waiting
        self.failed = False
        self.merged = 0  # chunks
        self.result: Result | None = None
        self._kept = np.zeros((len(FINALS), scenario.runs) if every_run else (2, min(scenario.runs, keep)))
        self._unmerged_pulls: dict[int, int] = {}
        self._simulators = threading.local()

    @cached_property
    def machine_code(self) -> Future[Kernel | None]:
        return KERNELS.request(
            self.entry.policy,
            self.scenario.machine.family,
            self.lanes,
            needs_extras(self.scenario, self.entry),
        )

    @property
    def finished(self) -> bool:
        return self.failed or self.merged == len(self.chunks)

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
        machine, seed = self.scenario.machine, (self.scenario.seed, first)
        simulator.begin_tally(
            self.marks, runs, plausible_means(machine, runs, seed) if self._in_doubt else None, self._by_lever
        )
        # Machine code does a whole chunk in a moment. Otherwise it goes a block at a time, since a single
        # block can pause, to report progress and to notice a stop.
        together = self.chunks.step if simulator.compiled else self.lanes
        effort = CHUNK_EFFORT if simulator.compiled else INTERPRETED_EFFORT
        stride = pulls if together > self.lanes else max(1, effort // (self._pull_effort * self.lanes))
        for done in range(0, runs, together):
            until = min(runs, done + together)
            for start in range(0, pulls, stride):
                if stop.is_set() or self.failed:
                    return None
                self._unmerged_pulls[chunk] = done * pulls + start * (until - done)
                simulator.step_runs(first, done, until, start, min(pulls, start + stride))
        origins, sums, squares, finals, lever_pulls = simulator.sums()
        regrets = finals[FINALS.index("regret")]
        return Result(
            self.marks,
            Moments.around(runs, origins, sums, squares),
            Moments.of(finals),
            finals[: len(self._kept)].copy(),
            first + int(regrets.argmax()),
            float(regrets.max()),
            lever_pulls,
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
            old.lever_pulls + part.lever_pulls if old else part.lever_pulls,
        )
        self.merged += 1

    def rest(self) -> None:
        """Let go of the working memory; the result stays."""
        self._simulators = threading.local()
        self._unmerged_pulls.clear()

    def _simulator(self) -> Simulator:
        return Simulator(
            self.scenario, self.entry, self.lanes, sharing=self.sharing, following=self.following
        )

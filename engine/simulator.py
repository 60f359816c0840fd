"""Sets the step loop up for one policy on one machine, and calls it, compiled or not."""

from collections.abc import Callable
from math import inf

import numpy as np

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel import state as at
from engine.kernel.loop import simulate
from engine.kernel.memory import sliding_window
from engine.kernel.state import Setup, State
from engine.native.kernel import Kernel
from engine.policy import Entry, no_table
from engine.scenarios.scenario import Scenario
from engine.text import InputError

DRAWS = {None: at.FIXED, "uniform": at.UNIFORM, "normal": at.NORMAL}


class Simulator:
    """Holds the state of `lanes` runs. Without a kernel it interprets the very same loop."""

    def __init__(
        self,
        scenario: Scenario,
        entry: Entry,
        lanes: int,
        kernel: Kernel | None = None,
        ring: int = 0,
        table_later: bool = False,
    ) -> None:
        machine, levers = scenario.machine, scenario.machine.levers
        self.policy, self.given, self.kernel = entry.policy, entry.given(scenario.told), kernel
        self._told, self.ready = scenario.told, entry.policy.table is no_table
        ring = ring_length(scenario, entry, ring)
        self.setup = Setup(
            win_lose=machine.win_lose,
            draw=DRAWS[machine.draw],
            shift=machine.shift,
            scale=machine.scale,
            drift=machine.drift,
            initial=getattr(self.given, "initial", 0.0),
            horizon=scenario.pulls,
            batch=scenario.batch,
            frozen_after=inf,
            last_pull=scenario.pulls,
            shared_streams=0,
            shared_run=0,
            first_run=0,
            runs_done=0,
            runs=1,
            start=0,
            stop=0,
        )
        self.state = State(
            cells=aligned_zeros(at.CELL_ROWS, levers, lanes),
            runs=aligned_zeros(at.RUN_ROWS, lanes),
            keys=aligned_zeros(luck.STREAMS, lanes).view(np.uint64),
            seed=np.array([scenario.seed], np.uint64),
            recent_levers=np.zeros((ring, lanes), np.uint16),
            recent_rewards=np.zeros((ring, lanes)),
            levers=np.array([machine.means or (0.0,) * levers, machine.noise], float),
            truths=np.zeros((0, levers)),
            changes=changes_of(scenario),
            table=np.zeros(0),
            script=np.array(entry.script, float),
            marks=np.zeros(0),
            curves=np.zeros((0, 3, at.CURVES)),
            finals=np.zeros((at.FINAL_ROWS, 0)),
            trace=np.zeros((0, at.TRACED_ROWS)),
        )
        self._bound: tuple[State, Kernel, Callable[[Setup], bool]] | None = None
        if not table_later:
            self.prepare()

    def prepare(self) -> None:
        """Work out the policy's table, which may take seconds. It must be done before the first pull."""
        if not self.ready:
            with self.policy.answerable():
                table = np.ascontiguousarray(self.policy.table(self.given, self._told), float).ravel()
            self.state, self.ready = self.state._replace(table=table), True

    def advance(self, start: int, stop: int) -> None:
        """Go on from `start` pulls to `stop`. A start of 0 deals the machine afresh."""
        setup = Setup(*self.setup[:-2], start, stop)
        if not self._simulate(setup):
            t = int(self.state.runs[at.NOW, 0])
            if not self.policy.origin:
                raise FloatingPointError(f"{self.policy.id} gave a score that is not a number at pull {t}")
            from engine.own.diagnosis import diagnose

            raise InputError(diagnose(self.policy, self.given, self.state, setup, t))

    def _simulate(self, setup: Setup) -> bool:
        if self.kernel:
            if not self._bound or self._bound[0] is not self.state or self._bound[1] is not self.kernel:
                self._bound = self.state, self.kernel, self.kernel.bind(self.state, self.given)
            return self._bound[2](setup)
        with np.errstate(all="ignore"), self.policy.answerable(lambda: int(self.state.runs[at.NOW, 0])):
            try:
                return simulate(self.policy, self.given, self.state, setup)  # the hash overflows on purpose
            except TypeError:  # a score such as None fails outside the policy's file, and needs diagnosing
                if not self.policy.origin:
                    raise
                return False

    def traced(self, start: int, stop: int) -> Floats:
        """Advance, and return a row for each pull of the first lane."""
        plain, trace = self.state, np.zeros((stop - start, at.TRACED_ROWS))
        self.state = plain._replace(trace=trace)
        try:
            self.advance(start, stop)
        finally:
            self.state = plain
        return trace


def changes_of(scenario: Scenario) -> Floats:
    rows = [(change.after, *move) for change in scenario.machine.change for move in change.moves]
    return np.array(rows, float).reshape(-1, 3)


def window_of(scenario: Scenario, entry: Entry) -> int:
    """How many past pulls the policy's memory has to keep."""
    return int(entry.values(scenario.told)["window"]) if entry.policy.memory is sliding_window else 0


def ring_length(scenario: Scenario, entry: Entry, wanted: int = 0) -> int:
    """Room for the window, or for more if that is wanted. A very long one needs only the pulls that expire."""
    window = window_of(scenario, entry)
    if 2 * window > scenario.pulls:
        return max(1, scenario.pulls - window)
    return min(scenario.pulls + 1, max(window, wanted)) if window else 0


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + 8)
    offset = -memory.ctypes.data % 64 // 8
    return memory[offset : offset + size].reshape(shape)

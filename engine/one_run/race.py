"""Several policies through one trial, side by side on the same luck."""

from time import perf_counter

from engine.one_run.run import Run, bits_for
from engine.one_run.snapshot import Snapshot, snapshot_of
from engine.policy import Entry
from engine.scenarios.trial import Trial


class Race:
    def __init__(self) -> None:
        self._runs: list[Run] = []
        self._stride = 1

    def load(self, trial: Trial) -> None:
        """Take up this trial, keeping whatever work on the last one still holds."""
        if self._runs and self._runs[0].trial is trial:
            return
        old = [run for run in self._runs if run.bits == bits_for(trial)]
        self._runs = []
        self._runs = [self._run_for(trial, entry, old) for entry in trial.racers]
        self._stride = 1

    @property
    def compiled(self) -> bool:
        """Asking also starts the compiling."""
        return sum(run.simulator.compiled for run in self._runs) == len(self._runs)

    def approach(self, target: int, seconds: float = float("inf")) -> Snapshot:
        """Get as near to that pull as the time allows."""
        deadline = perf_counter() + seconds
        position = min(run.replay_start(target) for run in self._runs)
        while True:
            began, wanted = perf_counter(), position + self._stride
            position = min(target, wanted)
            for run in self._runs:
                run.seek(position)
            now = perf_counter()
            if now - began > seconds / 3:
                self._stride = max(1, self._stride // 2)
            elif position == wanted:
                self._stride *= 2
            if position == target or now >= deadline:
                return snapshot_of(self._runs)

    @staticmethod
    def _run_for(trial: Trial, entry: Entry, old: list[Run]) -> Run:
        for run in old:
            if run.entry == entry and (shared_pulls := run.trial.same_until(trial)) >= 0:
                old.remove(run)
                run.branch(trial, shared_pulls)
                return run
        return Run(trial, entry)

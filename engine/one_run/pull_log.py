"""Every pull of a trial as columns, replayed in slices so that memory stays small."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

import numpy as np

from engine.arrays import Columns
from engine.column_file import write_columns
from engine.files import csv_file
from engine.one_run.run import simulator_for
from engine.policy import Entry
from engine.scenarios.settings import settings_of
from engine.scenarios.trial import Trial

HEADER = ("policy", "pull", "lever", "name", "reward", "true_mean", "best", "exploring", "regret")
SLICE = 2000


def pull_columns(trial: Trial, entries: Sequence[Entry], pulls: int, wait: bool = False) -> Iterator[Columns]:
    """Of the scenario's first policies. With `wait`, it waits for their machine code."""
    scenario, machine = trial.scenario, trial.scenario.machine
    names, kinds = (
        np.array(machine.names or [""] * machine.levers),
        np.array([each.name for each in machine.segment]),
    )
    every = settings_of([(scenario, entry) for entry in entries], (*HEADER, "segment", "taken_in_after"))
    for label, entry, settings in zip(scenario.labels(), entries, every, strict=False):
        simulator = simulator_for(trial, entry)
        if wait and pulls * machine.levers > SLICE:
            simulator.machine_code.result()
        for start in range(0, max(1, pulls), SLICE):
            trace = simulator.traced_step(start, stop := min(pulls, start + SLICE))
            levers, count = trace.lever.astype(int), stop - start
            exploring = trace.exploring.astype(int) if entry.policy.splits_pulls else np.full(count, np.nan)
            figures = (np.arange(start + 1, stop + 1), levers + 1, names[levers], trace.reward, trace.mean)
            columns = (
                np.broadcast_to(label, count),
                *figures,
                trace.on_best.astype(int),
                exploring,
                trace.regret,
            )
            yield (
                dict(zip(HEADER, columns, strict=True))
                | ({"segment": kinds[trace.segment.astype(int)]} if machine.segment else {})
                | ({"taken_in_after": trace.due.astype(int)} if scenario.lateness else {})
                | {key: np.broadcast_to(value, count) for key, value in settings.items()}
            )


def export_pulls(path: Path, trial: Trial, pulls: int) -> Generator[float]:
    """Yields the share done. If the caller stops early, the file is left as it was."""
    with csv_file(path) as file:
        for rows in write_columns(file, pull_columns(trial, trial.racers, pulls)):
            yield rows / max(1, pulls * len(trial.racers))

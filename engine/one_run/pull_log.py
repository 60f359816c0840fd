"""Every pull of a trial as CSV, replayed in slices so that memory stays small."""

import io
from collections.abc import Generator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.files import csv_file, write_rows
from engine.kernel import state as at
from engine.native import SOLO
from engine.native.store import KERNELS
from engine.one_run.run import simulator_for
from engine.scenarios.trial import Trial

HEADER = ("policy", "pull", "lever", "name", "reward", "true_mean", "best", "exploring", "regret")
SLICE = 2000


def export_pulls(path: Path, trial: Trial, pulls: int) -> Generator[float, None, None]:
    """Yields the share done. If the caller stops early, the file is left as it was."""
    scenario = trial.scenario
    racers = list(zip(scenario.labels(), trial.racers, strict=False))
    names = [cell(name) for name in scenario.machine.names] or [""] * scenario.machine.levers
    with csv_file(path) as file:
        write_rows(file, [HEADER])
        for number, (label, entry) in enumerate(racers):
            simulator = simulator_for(trial, entry)
            for start in range(0, pulls, SLICE):
                simulator.kernel = simulator.kernel or KERNELS.ready(entry.policy, SOLO)
                trace = simulator.traced(start, min(pulls, start + SLICE))
                levers = trace[:, at.LEVER].astype(int)
                columns = (
                    [cell(label)] * len(trace),
                    spelt(np.arange(start + 1, start + len(trace) + 1)),
                    spelt(levers + 1),
                    [names[lever] for lever in levers.tolist()],
                    spelt(trace[:, at.REWARD]),
                    spelt(trace[:, at.CHOSEN_MEAN]),
                    spelt(trace[:, at.ON_BEST].astype(int)),
                    spelt(trace[:, at.EXPLORING].astype(int))
                    if entry.policy.splits_pulls
                    else [""] * len(trace),
                    spelt(trace[:, at.REGRET]),
                )
                file.write("\n".join(map(",".join, zip(*columns, strict=True))) + "\n")
                yield (number + (start + len(trace)) / pulls) / len(racers)


def spelt(numbers: NDArray[Any]) -> list[str]:
    """msgspec writes numbers several times as fast as `repr`, with the same digits."""
    return msgspec.json.encode(numbers.tolist()).decode()[1:-1].split(",")


def cell(text: str) -> str:
    line = io.StringIO()
    write_rows(line, [[text, ""]])
    return line.getvalue()[:-2]

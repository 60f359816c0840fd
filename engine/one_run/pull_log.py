"""Every pull of a trial as CSV, replayed in slices so that memory stays small."""

import io
from collections.abc import Generator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.files import csv_file, write_rows
from engine.one_run.run import simulator_for
from engine.scenarios.trial import Trial

HEADER = ("policy", "pull", "lever", "name", "reward", "true_mean", "best", "exploring", "regret")
SLICE = 2000


def export_pulls(path: Path, trial: Trial, pulls: int) -> Generator[float, None, None]:
    """Yields the share done. If the caller stops early, the file is left as it was."""
    scenario = trial.scenario
    racers = list(zip(scenario.labels(), trial.racers, strict=False))
    names = [cell(name) for name in scenario.machine.names] or [""] * scenario.machine.levers
    kinds = [cell(each.name) for each in scenario.machine.segment]
    with csv_file(path) as file:
        write_rows(
            file, [[*HEADER, *["segment"] * bool(kinds), *["taken_in_after"] * bool(scenario.lateness)]]
        )
        for number, (label, entry) in enumerate(racers):
            simulator = simulator_for(trial, entry)
            for start in range(0, pulls, SLICE):
                trace = simulator.traced_step(start, stop := min(pulls, start + SLICE))
                levers = trace.lever.astype(int)
                columns = (
                    [cell(label)] * len(levers),
                    spelt(np.arange(start + 1, stop + 1)),
                    spelt(levers + 1),
                    [names[lever] for lever in levers.tolist()],
                    spelt(trace.reward),
                    spelt(trace.mean),
                    spelt(trace.on_best.astype(int)),
                    spelt(trace.exploring.astype(int)) if entry.policy.splits_pulls else [""] * len(levers),
                    spelt(trace.regret),
                    *([[kinds[kind] for kind in trace.segment.astype(int).tolist()]] if kinds else []),
                    *([spelt(trace.due.astype(int))] if scenario.lateness else []),
                )
                file.write("\n".join(map(",".join, zip(*columns, strict=True))) + "\n")
                yield (number + stop / pulls) / len(racers)


def spelt(numbers: NDArray[Any]) -> list[str]:
    """msgspec writes numbers several times as fast as `repr`, with the same digits."""
    return msgspec.json.encode(numbers.tolist()).decode()[1:-1].split(",")


def cell(text: str) -> str:
    line = io.StringIO()
    write_rows(line, [[text, ""]])
    return line.getvalue()[:-2]

"""Findings as columns of data, with each policy's parameters beside them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Columns
from engine.kernel.state import FINALS
from engine.many_runs.comparison import Comparison
from engine.many_runs.result import Result
from engine.many_runs.study import Study
from engine.policy import Entry
from engine.scenarios.scenario import Scenario
from engine.scenarios.settings import settings_of
from engine.text import InputError, _

MOST_RUN_ROWS = 10_000_000


class Experiment(NamedTuple):
    scenario: Scenario
    entry: Entry
    label: str
    result: Result
    varied: dict[str, Any]  # in a study


def experiments_in(findings: Comparison | Study) -> list[Experiment]:
    scenario = findings.scenario
    if isinstance(findings, Comparison):
        return [
            Experiment(scenario, scenario.entries[each.index], each.label, each.result, {})
            for each in findings.standings
        ]
    labels, experiments = findings.labels(), []
    for point, result in findings.finished():
        varied = {
            key: value
            for key, value in ((point.key, point.value), (point.second_key, point.second_value))
            if key
        }
        experiments.append(Experiment(point.scenario, point.entry, labels[point.index], result, varied))
    return experiments


def settings_in(findings: Comparison | Study, taken: Iterable[str]) -> list[dict[str, Any]]:
    """For each experiment, with the same keys."""
    experiments = experiments_in(findings)
    return settings_of(
        [(each.scenario, each.entry) for each in experiments], taken, [each.varied for each in experiments]
    )


def require_few_runs(rows: int) -> None:
    if rows > MOST_RUN_ROWS:
        raise InputError(
            _(
                "That would be {rows:,} single runs, and at most {most:,} can be listed.",
                rows=rows,
                most=MOST_RUN_ROWS,
            )
        )


def run_columns(findings: Comparison | Study) -> Iterator[Columns]:
    """One experiment after another. The findings must have been made with every run kept."""
    names = FINALS if findings.scenario.last_part < 1 else FINALS[:-1]
    for each, settings in zip(
        experiments_in(findings), settings_in(findings, ("label", "run", *FINALS)), strict=True
    ):
        runs = each.result.runs
        fixed = {
            key: np.broadcast_to(value, runs) for key, value in ({"label": each.label} | settings).items()
        }
        yield fixed | {"run": np.arange(1, runs + 1)} | dict(zip(names, each.result.kept, strict=False))


def from_rows(rows: Iterable[Sequence[object]]) -> Columns:
    header, *body = rows
    return {
        str(name): np.array([np.nan if cell is None else cell for cell in cells])
        for name, cells in zip(header, zip(*body, strict=True), strict=True)
    }


def table_columns(findings: Comparison | Study) -> Columns:
    table = from_rows(findings.csv_rows())
    settings = settings_in(findings, table.keys() - {"id"})
    return table | {key: np.array([each[key] for each in settings]) for key in settings[0]}


def stacked(parts: Iterable[Columns]) -> Columns:
    every = list(parts)
    return {name: np.concatenate([part[name] for part in every]) for name in every[0]}

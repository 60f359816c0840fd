"""A parameter study: the same experiment at several values of one number, or of two."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.many_runs.comparison import (
    figure_names,
    flat_rows,
    heading_of,
    is_complete,
    measured,
    readable_figures,
)
from engine.many_runs.metrics import LATE_REWARD, REWARD, Metric
from engine.many_runs.result import Result
from engine.many_runs.sweeps import SCENARIO_NAMES, Point, second_sweep, sweeps_of, takes
from engine.policy import Sweep
from engine.readable import Readable
from engine.scenarios.scenario import Scenario
from engine.text import Joined, Text, _, listed, short


@dataclass(frozen=True)
class Series:
    index: int
    label: str
    values: Floats  # both ends of the axis for a policy that only stands by
    means: Floats
    margins: Floats
    swept: bool
    best: int  # the place of the best mean
    order: int | None = None  # among the values of a second key


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    points: tuple[Point, ...]
    results: tuple[Result | None, ...]

    @property
    def sweeps(self) -> list[Sweep]:
        return sweeps_of(self.scenario)

    @property
    def span(self) -> tuple[float, float]:
        return min(sweep.values[0] for sweep in self.sweeps), max(sweep.values[-1] for sweep in self.sweeps)

    @property
    def axis_name(self) -> str:
        if self.scenario.sweep:
            return str(SCENARIO_NAMES[self.scenario.sweep.key])
        swept = [entry.policy.parameter(entry.sweep.key) for entry in self.scenario.entries if entry.sweep]
        return listed(dict.fromkeys(f"{each.title} {each.symbol}".strip() for each in swept))

    @property
    def complete(self) -> bool:
        return is_complete(self.scenario, self.results)

    def labels(self) -> list[str]:
        """A swept value has no place in a name."""
        settings: dict[int, list[Mapping[str, object]]] = {}
        for point in self.points:
            settings.setdefault(point.index, []).append(point.entry.values(point.scenario.told))
        # Nor has a default that follows the swept length, noise or number of levers.
        varying = [
            {name for name, value in first.items() if any(other[name] != value for other in rest)}
            for first, *rest in settings.values()
        ]
        return self.scenario.labels(varying)

    def finished(self) -> list[tuple[Point, Result]]:
        return [(point, result) for point, result in zip(self.points, self.results, strict=True) if result]

    def series(self, metric: Metric) -> list[Series]:
        """Reward is per pull of the last part, and the best share is that of the runs that end on a best lever."""
        rows: dict[tuple[int, str], list[tuple[float, float, float]]] = {}
        for point, result in self.finished():
            moments = result.final((LATE_REWARD if metric is REWARD else metric).id)
            for value in self.span if point.value is None else [point.value]:
                rows.setdefault((point.index, point.second_words), []).append(
                    (value, float(moments.mean), float(moments.margin))
                )
        labels, scenario = self.labels(), self.scenario
        series: list[Series] = []
        for (index, second), row in rows.items():
            values, means, margins = np.array(row).T
            swept = bool(scenario.sweep or scenario.entries[index].sweep)
            best = int(means.argmax() if metric.more_is_better else means.argmin())
            label, order = (
                ", ".join(filter(None, (labels[index], second))),
                sum(each.index == index for each in series),
            )
            series.append(
                Series(index, label, values, means, margins, swept, best, order if second else None)
            )
        return series

    def heading(self) -> str:
        scenario = self.scenario
        setting = Text(
            "{name}: {runs:,} runs at each value, on seed {seed}.",
            name=self.axis_name,
            runs=scenario.runs,
            seed=scenario.seed,
        )
        heading = heading_of(setting, scenario, self.results)
        if scenario.sweep and scenario.sweep.key == "gap":
            return str(Joined(heading, Text("All the other levers lie that far below the best.")))
        if not (scenario.sweep and scenario.sweep.key == "arms" and (means := scenario.machine.means)):
            return heading
        drawn = Text(
            "Each run draws its means between {low} and {high}.",
            low=short(min(means)),
            high=short(max(means)),
        )
        return str(Joined(heading, drawn))

    def readable_table(self) -> Readable:
        labels, finished = self.labels(), self.finished()

        def row_at(place: int) -> list[str]:
            point, result = finished[place]
            value = "" if point.value is None else f"{point.name} = {short(point.value)}"
            # Over the machine, a policy's defaults move with the value, so each row names its own.
            label = point.scenario.labels()[point.index] if self.scenario.sweep else labels[point.index]
            label = labels[point.index] if takes(point.entry, point.second_key) else label
            return [
                label,
                ", ".join(filter(None, (value, point.second_words))),
                *readable_figures(self.scenario, result),
            ]

        header = [_("Policy"), _("Value"), *figure_names(self.scenario)]
        return Readable(header, len(finished), row_at)

    def as_json(self) -> dict[str, Any]:
        labels = self.labels()
        records = [
            {
                "id": point.entry.policy.id,
                "label": labels[point.index],
                "key": point.key,
                "value": point.value,
            }
            | (
                {"second_key": point.second_key, "second_value": point.second_value}
                if second_sweep(self.scenario)
                else {}
            )
            | measured(self.scenario, result)
            | {"pulls": point.scenario.pulls, "runs": result.runs, "seed": point.scenario.seed}
            for point, result in self.finished()
        ]
        return {"format": 1, "runs": self.scenario.runs, "seed": self.scenario.seed, "sweep": records}

    def csv_rows(self) -> list[list[object]]:
        return flat_rows(self.as_json()["sweep"])

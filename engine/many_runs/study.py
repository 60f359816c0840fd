"""A parameter study: the same experiment at several values of one number."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.many_runs.comparison import flat_rows, heading_of, is_complete, measured, readable_figures
from engine.many_runs.metrics import REWARD, TABULATED, Metric
from engine.many_runs.result import Result
from engine.parameter import Parameter, Told
from engine.policy import Entry, Sweep
from engine.readable import Readable
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.reading import sweep_from_table
from engine.scenarios.scenario import SCENARIO_SWEEPS, Scenario
from engine.text import InputError, Joined, Text, _, listed, short, suggestion, typed_number

USUAL_POINTS = 9
SCENARIO_NAMES = {
    "pulls": Text("Length in pulls"),
    "sd": Text("Noise (standard deviation)"),
    "arms": Text("Number of levers"),
}


@dataclass(frozen=True)
class Point:
    index: int  # of the policy in the scenario
    key: str  # empty for a policy that only stands by, for comparison
    value: float | None
    scenario: Scenario
    entry: Entry

    @property
    def name(self) -> str:
        if self.key in SCENARIO_NAMES:
            return str(SCENARIO_NAMES[self.key])
        parameter = self.entry.policy.parameter(self.key)
        return parameter.symbol or parameter.title


def usual_values(parameter: Parameter, told: Told) -> tuple[float, ...]:
    """Bunched towards the low end of the slider, where most of the change usually is."""
    if parameter.kind == "switch":
        return (False, True)
    stops = parameter.slider_stops(told)
    evenly = stops[1] - stops[0] > 0.99 * (stops[-1] - stops[-2]) and stops[0] >= 0 and len(stops) > 20
    places = np.linspace(0, 1, USUAL_POINTS) ** (2 if evenly else 1) * (len(stops) - 1)
    return tuple(parameter.stored(stops[round(place)]) for place in places.tolist())


def usual_scenario_values(scenario: Scenario, key: str) -> tuple[float, ...]:
    if key == "arms":
        return (2, 3, 5, 10, 20, 50, 100)
    if key == "sd":
        return tuple((scenario.told.noise or 1) * 2.0**power for power in range(-3, 4))
    return tuple(
        min(MOST_PULLS, max(2, round(scenario.pulls * factor)))
        for factor in (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)
    )


def has_study(scenario: Scenario) -> bool:
    return bool(scenario.sweep or any(entry.sweep for entry in scenario.entries))


def typed_values(typed: str, whole: bool) -> tuple[float | str, ...]:
    """Commas part the values, unless spaces or semicolons do: in “0,1 0,25” they are decimal marks."""
    words = typed.replace("，", ",").replace(";", " ").split()
    if len(words) == 1 or any(word.endswith(",") or ("." in word and "," in word) for word in words):
        words = ",".join(words).split(",")
    switches = {"true": True, "false": False}
    return tuple(switches.get(word.lower(), typed_number(word, whole)) for word in words if word)


def with_study(scenario: Scenario, key: str, typed: str = "", only: int | None = None) -> Scenario:
    """Sweep `key` for every policy that has it, or just one. No key means each policy's first parameter."""
    values = typed_values(typed, whole=key in ("pulls", "arms", "window", "tries"))
    if key in SCENARIO_SWEEPS:
        studied = scenario.sweeping(sweep_from_table({key: values or usual_scenario_values(scenario, key)}))
        check_study(studied)
        return studied
    entries = []
    for index, entry in enumerate(scenario.entries):
        entry = replace(entry, sweep=None)
        parameter = next((each for each in entry.policy.parameters if key in ("", each.name)), None)
        if parameter and only in (None, index):
            usual = usual_values(parameter, scenario.told)
            if not key and only is None and min(usual) == 0 and len(usual) > 2:
                usual = usual[1:]  # different parameters can only share a log axis
            entry = entry.sweeping(sweep_from_table({parameter.name: values or usual}))
        entries.append(entry)
    studied = replace(scenario, entries=tuple(entries), sweep=None)
    if has_study(studied):
        return studied
    if not key:
        return with_study(scenario, "pulls")
    keys = dict.fromkeys(
        [*(each.name for entry in entries for each in entry.policy.parameters), *SCENARIO_SWEEPS]
    )
    raise InputError(
        _("Nothing in the scenario is called “{key}”. {hint}", key=key, hint=suggestion(key, keys))
    )


def check_study(scenario: Scenario) -> None:
    if scenario.sweep and scenario.sweep.key == "arms" and scenario.machine.change:
        raise InputError(
            _(
                "This machine's changes belong to its own {levers} levers, so their number cannot be varied.",
                levers=scenario.machine.levers,
            )
        )


def points_of(scenario: Scenario) -> list[Point]:
    check_study(scenario)
    points = []
    sweep = scenario.sweep
    variants = {value: scenario.varied(sweep.key, value) for value in sweep.values} if sweep else {}
    for index, entry in enumerate(scenario.entries):
        if sweep:
            points += [Point(index, sweep.key, value, varied, entry) for value, varied in variants.items()]
        elif entry.sweep:
            key, values = entry.sweep
            points += [
                Point(index, key, value, scenario, replace(entry, chosen={**entry.chosen, key: value}))
                for value in values
            ]
        else:
            points.append(Point(index, "", None, scenario, entry))
    return points


@dataclass(frozen=True)
class Series:
    index: int
    label: str
    values: Floats  # both ends of the axis for a policy that only stands by
    means: Floats
    margins: Floats
    swept: bool
    best: int  # the place of the best mean


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    points: tuple[Point, ...]
    results: tuple[Result | None, ...]

    @property
    def sweeps(self) -> list[Sweep]:
        return list(filter(None, (self.scenario.sweep, *(entry.sweep for entry in self.scenario.entries))))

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
        settings: dict[int, list[dict[str, float]]] = {}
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
        """Reward is per pull, and the best share is that of the runs that end on a best lever."""
        rows: dict[int, list[tuple[float, float, float]]] = {}
        for point, result in self.finished():
            moments = result.final(metric.id)
            per = point.scenario.pulls if metric is REWARD else 1
            for value in self.span if point.value is None else [point.value]:
                rows.setdefault(point.index, []).append(
                    (value, float(moments.mean) / per, float(moments.margin) / per)
                )
        labels, scenario = self.labels(), self.scenario
        series = []
        for index, row in rows.items():
            values, means, margins = np.array(row).T
            swept = bool(scenario.sweep or scenario.entries[index].sweep)
            best = int(means.argmax() if metric.more_is_better else means.argmin())
            series.append(Series(index, labels[index], values, means, margins, swept, best))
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
            return [label, value, *readable_figures(result)]

        header = [_("Policy"), _("Value"), *(str(metric.name) for metric in TABULATED)]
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
            | measured(result)
            | {"pulls": point.scenario.pulls, "runs": result.runs, "seed": point.scenario.seed}
            for point, result in self.finished()
        ]
        return {"format": 1, "runs": self.scenario.runs, "seed": self.scenario.seed, "sweep": records}

    def csv_rows(self) -> list[list[object]]:
        return flat_rows(self.as_json()["sweep"])

"""The results of a scenario's policies side by side: the ranking, and its tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.many_runs.metrics import LATE_REWARD, PLOTTED, TABULATED, TALLIED
from engine.many_runs.moments import FEWEST_FOR_AN_INTERVAL, Moments, student_95
from engine.many_runs.result import Result
from engine.many_runs.swarm import Swarm, swarm_of
from engine.readable import Readable
from engine.scenarios.scenario import Scenario
from engine.text import Joined, Text, _, percent

# With too few runs for an interval, a gap still counts from this many runs and standard errors.
FEWEST_TO_CALL, PLAIN_GAP = 30, 6


@dataclass(frozen=True)
class Gap:
    """How much more regret than the leader, run by run on the same luck."""

    mean: float
    se: float
    runs: int

    @property
    def margin(self) -> float:
        return student_95(self.runs - 1) * self.se if self.runs >= FEWEST_FOR_AN_INTERVAL else 0.0

    @property
    def too_close(self) -> bool:
        return self.runs < FEWEST_TO_CALL or abs(self.mean) <= (self.margin or PLAIN_GAP * self.se)

    def __str__(self) -> str:
        if self.too_close:
            return (
                _("too close to call") if self.runs >= FEWEST_FOR_AN_INTERVAL else _("too few runs to call")
            )
        return ("+" if self.mean > 0 else "") + interval(self.mean, self.margin)


@dataclass(frozen=True)
class Standing:
    index: int  # in the scenario
    label: str
    result: Result
    gap: Gap | None  # None for the leader, and for all while a policy has no result

    @cached_property
    def swarm(self) -> Swarm:
        return swarm_of(self.result)


def gap_between(result: Result, leader: Result) -> Gap:
    runs, paired = min(result.runs, leader.runs), min(len(result.regrets), len(leader.regrets))
    differences = Moments.of(result.regrets[:paired] - leader.regrets[:paired])
    mean = result.regret.mean - leader.regret.mean if result.runs == leader.runs else differences.mean
    return Gap(float(mean), float(differences.sd) / runs**0.5, runs)


def interval(mean: float, margin: float) -> str:
    """To the margin's second digit or the mean's fourth, whichever comes first. A margin beyond that is left out."""

    def decimals_for(digits: int, value: float) -> int:
        return min(9, max(0, digits - 1 - math.floor(math.log10(value)))) if value > 1e-9 else 2

    decimals = max(1, decimals_for(4 if margin else 3, abs(mean)))
    if margin > 1e-9:
        decimals = min(decimals, decimals_for(2, margin))
    shown = f"{mean:z,.{decimals}f}".replace("-", "−")
    return f"{shown} ± {margin:,.{decimals}f}" if round(margin, decimals) else shown


def plus_minus(moments: Moments) -> str:
    return interval(float(moments.mean), float(moments.margin))


def margin_note(runs: int) -> Text:
    if runs >= FEWEST_FOR_AN_INTERVAL:
        return Text("± marks 95% intervals.")
    return Text("Intervals need {runs} runs.", runs=FEWEST_FOR_AN_INTERVAL)


def is_complete(scenario: Scenario, results: tuple[Result | None, ...]) -> bool:
    return all(result and result.runs == scenario.runs for result in results)


def heading_of(setting: Text, scenario: Scenario, results: tuple[Result | None, ...]) -> str:
    runs = [result.runs for result in results if result]
    if is_complete(scenario, results):
        return str(Joined(setting, margin_note(scenario.runs)))
    unfinished = Text(
        "Unfinished: {share} of the runs are done.", share=percent(sum(runs) / (scenario.runs * len(results)))
    )
    return str(Joined(unfinished, setting, margin_note(max(runs, default=0))))


@dataclass(frozen=True)
class Comparison:
    scenario: Scenario
    results: tuple[Result | None, ...]  # None where no run has finished yet
    marked: Result | None = None  # one run by itself

    @cached_property
    def standings(self) -> list[Standing]:
        """In the scenario's order."""
        results = {index: result for index, result in enumerate(self.results) if result}
        leader = min(results, key=lambda index: float(results[index].regret.mean), default=0)
        labels = self.scenario.labels()
        return [
            Standing(
                index,
                labels[index],
                result,
                None if index == leader or not all(self.results) else gap_between(result, results[leader]),
            )
            for index, result in results.items()
        ]

    @cached_property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: float(standing.result.regret.mean))

    @property
    def complete(self) -> bool:
        return is_complete(self.scenario, self.results)

    def verdict(self, standing: Standing) -> str:
        """Nobody leads a field that has not all run."""
        if standing.gap:
            return str(standing.gap)
        return _("leads") if self.complete else _("ahead so far") if all(self.results) else "—"

    def heading(self) -> str:
        scenario = self.scenario
        setting = Text(
            "Levers: {levers:,}. Pulls: {pulls:,}. Runs: {runs:,}, on seed {seed}.",
            levers=scenario.machine.levers,
            pulls=scenario.pulls,
            runs=scenario.runs,
            seed=scenario.seed,
        )
        return heading_of(setting, scenario, self.results)

    def readable_table(self) -> Readable:
        regret, *others = figure_names(self.scenario)
        header = [_("Policy"), regret, _("Behind the leader"), *others]
        pairs = zip(self.scenario.labels(), self.results, strict=True)
        waiting = [label for label, result in pairs if not result]

        def row_at(place: int) -> list[str]:
            if place >= len(self.ranking):
                return [waiting[place - len(self.ranking)], _("not run yet"), *[""] * (len(header) - 2)]
            standing = self.ranking[place]
            regret, *rest = readable_figures(self.scenario, standing.result)
            return [standing.label, regret, self.verdict(standing), *rest]

        return Readable(header, len(self.results), row_at)

    def as_json(self) -> dict[str, Any]:
        scenario = self.scenario
        policies = [
            {
                "id": scenario.entries[standing.index].policy.id,
                "label": standing.label,
                **figures_of(scenario, standing),
                "too_close_to_call": bool(standing.gap and standing.gap.too_close),
            }
            for standing in self.standings
        ]
        return {
            "format": 1,
            "pulls": scenario.pulls,
            "runs": scenario.runs,
            "seed": scenario.seed,
            "policies": policies,
        }

    def curve_rows(self) -> Iterator[list[object]]:
        """Reward and best share are averages over the pulls since the row before."""
        yield ["label", "pull", *(metric.curve + end for metric in PLOTTED for end in ("", "_se"))]
        for standing in self.standings:
            curves = [standing.result.curve(metric.curve) for metric in PLOTTED]
            columns = [column.tolist() for curve in curves for column in (curve.mean, curve.se)]
            for mark, *figures in zip(standing.result.marks, *columns, strict=True):
                yield [standing.label, int(mark), *figures]

    @property
    def levers_go_by_rank(self) -> bool:
        """In each lever's share of the pulls."""
        return bool(self.scenario.machine.draw and not self.scenario.machine.features)

    def share_rows(self) -> Iterator[list[object]]:
        yield ["label", "pull", "rank" if self.levers_go_by_rank else "lever", "share"]
        for standing in self.standings:
            for mark, shares in zip(
                standing.result.marks, standing.result.lever_shares.tolist(), strict=True
            ):
                yield from (
                    [standing.label, int(mark), lever, share] for lever, share in enumerate(shares, 1)
                )

    def csv_rows(self) -> list[list[object]]:
        scenario, records = self.scenario, self.as_json()["policies"]
        if not all(self.results):
            no_leader = {"behind_leader": {"mean": "", "se": ""}, "too_close_to_call": ""}
            records = [record | no_leader for record in records]
        return flat_rows(
            [
                record | {"pulls": scenario.pulls, "runs": standing.result.runs, "seed": scenario.seed}
                for record, standing in zip(records, self.standings, strict=True)
            ]
        )


def figure_names(scenario: Scenario) -> list[str]:
    late = [_("A pull, last {share}", share=percent(scenario.last_part))] * (scenario.last_part < 1)
    return [*(str(metric.name) for metric in TABULATED), *late]


def readable_figures(scenario: Scenario, result: Result) -> list[str]:
    finals = (
        (metric, result.final(metric.id))
        for metric in (*TABULATED, *[LATE_REWARD] * (scenario.last_part < 1))
    )
    return [percent(float(final.mean)) if metric.is_share else plus_minus(final) for metric, final in finals]


def measured(scenario: Scenario, result: Result) -> dict[str, dict[str, float]]:
    finals = {
        metric.id: result.final(metric.id)
        for metric in TALLIED
        if metric is not LATE_REWARD or scenario.last_part < 1
    }
    return {name: {"mean": float(final.mean), "se": float(final.se)} for name, final in finals.items()}


def figures_of(scenario: Scenario, standing: Standing) -> dict[str, dict[str, float]]:
    gap = standing.gap or Gap(0.0, 0.0, 0)
    return measured(scenario, standing.result) | {"behind_leader": {"mean": gap.mean, "se": gap.se}}


def flat_rows(records: list[dict[str, Any]]) -> list[list[object]]:
    """JSON records as CSV rows: {"regret": {"mean": 1, "se": 2}} becomes regret and regret_se."""
    rows = []
    for record in records:
        row: dict[str, object] = {}
        for key, value in record.items():
            row |= {key: value["mean"], f"{key}_se": value["se"]} if isinstance(value, dict) else {key: value}
        rows.append(row)
    return [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []

"""The results of a scenario's policies side by side: the ranking, and its tables."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.many_runs.moments import Moments, student_95
from engine.many_runs.result import Result
from engine.many_runs.swarm import Swarm, swarm_of
from engine.measure import Measure
from engine.readable import Readable
from engine.scenarios.scenario import Scenario
from engine.text import _, figure, percent


@dataclass(frozen=True)
class Gap:
    """How much more regret than the leader, run by run on the same luck."""

    mean: float
    se: float
    runs: int

    @property
    def margin(self) -> float:
        return student_95(self.runs - 1) * self.se

    @property
    def too_close(self) -> bool:
        return self.runs < 2 or abs(self.mean) <= self.margin


@dataclass(frozen=True)
class Standing:
    index: int  # in the scenario
    label: str
    result: Result
    gap: Gap | None  # None for the leader

    @cached_property
    def swarm(self) -> Swarm:
        return swarm_of(self.result)

    @property
    def verdict(self) -> str:
        if self.gap is None:
            return _("leads")
        if self.gap.too_close:
            return _("too close to call")
        return ("+" if self.gap.mean > 0 else "") + interval(self.gap.mean, self.gap.margin)


def gap_between(result: Result, leader: Result) -> Gap:
    runs, paired = min(result.runs, leader.runs), min(len(result.regrets), len(leader.regrets))
    differences = Moments.of(result.regrets[:paired] - leader.regrets[:paired])
    mean = result.regret.mean - leader.regret.mean if result.runs == leader.runs else differences.mean
    return Gap(float(mean), float(differences.sd) / runs**0.5, runs)


def interval(mean: float, margin: float) -> str:
    """Both to as many decimals as give the margin two digits."""
    decimals = min(6, max(0, 1 - math.floor(math.log10(margin)))) if margin > 1e-9 else 2
    return f"{mean:z,.{decimals}f} ± {margin:,.{decimals}f}".replace("-", "−")


def plus_minus(moments: Moments) -> str:
    mean = float(moments.mean)
    return interval(mean, float(moments.margin)) if moments.count > 1 else figure(mean)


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
                None if index == leader else gap_between(result, results[leader]),
            )
            for index, result in results.items()
        ]

    @cached_property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda standing: float(standing.result.regret.mean))

    def heading(self) -> str:
        scenario = self.scenario
        return _(
            "{levers:,} levers, {pulls:,} pulls, {runs:,} runs, seed {seed}. ± marks 95% intervals.",
            levers=scenario.machine.levers,
            pulls=scenario.pulls,
            runs=min((standing.result.runs for standing in self.standings), default=0),
            seed=scenario.seed,
        )

    def readable_table(self) -> Readable:
        def row_at(place: int) -> list[str]:
            standing = self.ranking[place]
            regret, *rest = readable_figures(standing.result)
            return [standing.label, regret, standing.verdict, *rest]

        header = [_("Policy"), _("Regret"), _("Behind the leader"), _("Reward"), _("Best at end"), _("Stuck")]
        return Readable(header, len(self.ranking), row_at)

    def as_json(self) -> dict[str, Any]:
        scenario = self.scenario
        policies = [
            {
                "id": scenario.entries[standing.index].policy.id,
                "label": standing.label,
                **figures_of(standing),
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
        yield ["label", "pull", *(each.name.lower() + end for each in Measure for end in ("", "_se"))]
        for standing in self.standings:
            curves = [standing.result.curve(measure) for measure in Measure]
            columns = [column.tolist() for curve in curves for column in (curve.mean, curve.se)]
            for mark, *figures in zip(standing.result.marks, *columns, strict=True):
                yield [standing.label, int(mark), *figures]

    def csv_rows(self) -> list[list[object]]:
        scenario, records = self.scenario, self.as_json()["policies"]
        return flat_rows(
            [
                record | {"pulls": scenario.pulls, "runs": standing.result.runs, "seed": scenario.seed}
                for record, standing in zip(records, self.standings, strict=True)
            ]
        )


def readable_figures(result: Result) -> list[str]:
    shares = (percent(float(each.mean)) for each in (result.best_at_end, result.stuck))
    return [plus_minus(result.regret), plus_minus(result.reward), *shares]


def measured(result: Result) -> dict[str, dict[str, float]]:
    measures = {
        "regret": result.regret,
        "reward": result.reward,
        "best_at_end": result.best_at_end,
        "stuck": result.stuck,
        "names_best": result.names_best,
    }
    return {
        name: {"mean": float(moments.mean), "se": float(moments.se)} for name, moments in measures.items()
    }


def figures_of(standing: Standing) -> dict[str, dict[str, float]]:
    gap = standing.gap or Gap(0.0, 0.0, 0)
    return measured(standing.result) | {"behind_leader": {"mean": gap.mean, "se": gap.se}}


def flat_rows(records: list[dict[str, Any]]) -> list[list[object]]:
    """JSON records as CSV rows: {"regret": {"mean": 1, "se": 2}} becomes regret and regret_se."""
    rows = []
    for record in records:
        row: dict[str, object] = {}
        for key, value in record.items():
            row |= {key: value["mean"], f"{key}_se": value["se"]} if isinstance(value, dict) else {key: value}
        rows.append(row)
    return [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []

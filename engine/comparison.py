"""The results of a scenario's policies side by side: the ranking, and its tables."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.batch import Result
from engine.moments import Moments, student_95
from engine.scenario import Scenario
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

    @property
    def verdict(self) -> str:
        if self.gap is None:
            return _("leads")
        if self.gap.too_close:
            return _("too close to call")
        return f"+{figure(self.gap.mean, 1)} ± {figure(self.gap.margin, 1)}"


def gap_between(result: Result, leader: Result) -> Gap:
    runs, paired = min(result.runs, leader.runs), min(len(result.regrets), len(leader.regrets))
    differences = Moments.of(result.regrets[:paired] - leader.regrets[:paired])
    mean = result.regret.mean - leader.regret.mean if result.runs == leader.runs else differences.mean
    return Gap(float(mean), float(differences.sd) / runs**0.5, runs)


def plus_minus(moments: Moments) -> str:
    mean = figure(float(moments.mean), 2)
    return f"{mean} ± {figure(float(moments.margin), 2)}" if moments.count > 1 else mean


@dataclass(frozen=True)
class Comparison:
    scenario: Scenario
    results: tuple[Result | None, ...]  # None where no run has finished yet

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

    @property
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

    def readable_table(self) -> list[list[str]]:
        header = [_("Policy"), _("Regret"), _("Behind the leader"), _("Reward"), _("Best at end"), _("Stuck")]
        return [header] + [
            [
                standing.label,
                plus_minus(standing.result.regret),
                standing.verdict,
                plus_minus(standing.result.reward),
                percent(float(standing.result.best_at_end.mean)),
                percent(float(standing.result.stuck.mean)),
            ]
            for standing in self.ranking
        ]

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

    def csv_rows(self) -> list[list[object]]:
        scenario, rows = self.scenario, []
        for standing in self.standings:
            row: dict[str, object] = {
                "id": scenario.entries[standing.index].policy.id,
                "label": standing.label,
            }
            for name, measure in figures_of(standing).items():
                row |= {name: measure["mean"], f"{name}_se": measure["se"]}
            rows.append(row | {"pulls": scenario.pulls, "runs": standing.result.runs, "seed": scenario.seed})
        return [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []


def figures_of(standing: Standing) -> dict[str, dict[str, float]]:
    result, gap = standing.result, standing.gap or Gap(0.0, 0.0, 0)
    measures = {
        "regret": result.regret,
        "reward": result.reward,
        "best_at_end": result.best_at_end,
        "stuck": result.stuck,
    }
    figures = {
        name: {"mean": float(moments.mean), "se": float(moments.se)} for name, moments in measures.items()
    }
    return figures | {"behind_leader": {"mean": gap.mean, "se": gap.se}}

"""Every way to judge a policy, for Compare's table and files, for studies, and for lessons."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.many_runs.result import Result
from engine.scenarios.scenario import Scenario
from engine.text import Text, figure, percent


@dataclass(frozen=True)
class Metric:
    id: str
    more_is_better: bool
    is_share: bool = True
    name: Text | None = None  # those with a name have a column in the table
    tip: Text | str = ""
    curve: str = ""  # its curve over time, if it has one
    curve_name: Text | None = None
    curve_tip: Text | str = ""
    derive: Callable[[Result, Result, Scenario], float] | None = None
    """From this policy's result and the first one's. Without it, the step loop tallies the metric itself."""

    def value(self, result: Result, first: Result, scenario: Scenario) -> float:
        return self.derive(result, first, scenario) if self.derive else float(result.final(self.id).mean)

    def words(self, value: float) -> str:
        return percent(value) if self.is_share else figure(value, 1)


def second_half(result: Result, first: Result, scenario: Scenario) -> float:
    """The regret of the second half of the run, as a share of that of the first."""
    regret = result.curve("regret").mean
    early = float(np.interp(scenario.pulls / 2, result.marks, regret))
    return (float(regret[-1]) - early) / early if early else 0.0


def above_best(result: Result, first: Result, scenario: Scenario) -> float:
    """The share of runs that won more than the best lever pays on average, if its mean is fixed."""
    return float(
        np.mean(result.rewards > max(scenario.machine.means, default=np.inf) * scenario.pulls + 1e-9)
    )


def beats_first(result: Result, first: Result, scenario: Scenario) -> float:
    """The share of runs with less regret than the first policy's on the same luck."""
    return float(np.mean(result.regrets < first.regrets))


def against_first(result: Result, first: Result, scenario: Scenario) -> float:
    """Its mean regret, as a share of the first policy's."""
    return float(result.regret.mean) / max(1e-12, float(first.regret.mean))


def more_than_first(result: Result, first: Result, scenario: Scenario) -> float:
    """How much more reward it gets than the first policy, on average."""
    return float(first.regret.mean - result.regret.mean)


REGRET_TIP = Text(
    "What the choices have cost: at each pull, the best true mean less that of the lever pulled."
)
REGRET = Metric(
    "regret",
    more_is_better=False,
    is_share=False,
    name=Text("Regret"),
    tip=REGRET_TIP,
    curve="regret",
    curve_tip=REGRET_TIP,
)
REWARD = Metric(
    "reward",
    more_is_better=True,
    is_share=False,
    name=Text("Reward"),
    tip=Text("The sum of the rewards in a run."),
    curve="reward",
    curve_tip=Text("The average reward of a pull."),
)
BEST_AT_END = Metric(
    "best_at_end",
    more_is_better=True,
    name=Text("Best at end"),
    tip=Text("Runs whose last pull was on a best lever."),
    curve="best_share",
    curve_name=Text("Best pulls"),
    curve_tip=Text("The share of pulls that went to the truly best lever."),
)
LATE_REWARD = Metric(
    "late_reward", more_is_better=True, is_share=False
)  # a pull, over the scenario's last part
STUCK_TIP = Text("Runs in which one wrong lever took three quarters of the last fifth of the pulls.")
NAMES_BEST_TIP = Text("Runs after which the lever that the policy rates highest is truly a best one.")
METRICS = {
    metric.id: metric
    for metric in (
        REGRET,
        REWARD,
        BEST_AT_END,
        Metric("stuck", False, name=Text("Stuck"), tip=STUCK_TIP),
        LATE_REWARD,
        Metric("names_best", True, name=Text("Names the best"), tip=NAMES_BEST_TIP),
        Metric(
            "wrong_at_end", False, derive=lambda result, *_rest: 1 - float(result.final("best_at_end").mean)
        ),
        Metric("second_half", False, derive=second_half),
        Metric("above_best", True, derive=above_best),
        Metric("beats_first", True, derive=beats_first),
        Metric("against_first", False, derive=against_first),
        Metric("more_than_first", True, is_share=False, derive=more_than_first),
    )
}
TALLIED = [metric for metric in METRICS.values() if not metric.derive]
TABULATED = [metric for metric in TALLIED if metric.name]
PLOTTED = [metric for metric in TALLIED if metric.curve]

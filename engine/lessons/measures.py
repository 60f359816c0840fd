"""The numbers that a lesson may ask about, each for one policy of a finished comparison."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.many_runs.comparison import Comparison
from engine.many_runs.result import Result
from engine.measure import Measure
from engine.text import figure, percent


class Statistic(NamedTuple):
    of: Callable[[Result, Comparison], float]
    words: Callable[[float], str]
    more_is_better: bool


def second_half(result: Result, comparison: Comparison) -> float:
    """The regret of the second half of the run, as a share of that of the first."""
    regret = result.curve(Measure.REGRET).mean
    first = float(np.interp(comparison.scenario.pulls / 2, result.marks, regret))
    return (float(regret[-1]) - first) / first if first else 0.0


def above_best(result: Result, comparison: Comparison) -> float:
    """The share of runs that won more than the best lever pays on average, if its mean is fixed."""
    scenario = comparison.scenario
    return float(
        np.mean(result.rewards > max(scenario.machine.means, default=np.inf) * scenario.pulls + 1e-9)
    )


def beats_first(result: Result, comparison: Comparison) -> float:
    """The share of runs with less regret than the first policy's on the same luck."""
    return float(np.mean(result.regrets < comparison.standings[0].result.regrets))


def rounded(value: float) -> str:
    return figure(value, 1)


MEASURES = {
    "regret": Statistic(lambda result, _all: float(result.regret.mean), rounded, False),
    "reward": Statistic(lambda result, _all: float(result.reward.mean), rounded, True),
    "wrong_at_end": Statistic(lambda result, _all: 1 - float(result.best_at_end.mean), percent, False),
    "stuck": Statistic(lambda result, _all: float(result.stuck.mean), percent, False),
    "names_best": Statistic(lambda result, _all: float(result.names_best.mean), percent, True),
    "second_half": Statistic(second_half, percent, False),
    "above_best": Statistic(above_best, percent, True),
    "beats_first": Statistic(beats_first, percent, True),
}
BEST_VALUE = "best_value"  # of a sweep: the one with the least regret

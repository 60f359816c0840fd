"""Single runs as a cloud of dots that is widest where runs are most common."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.many_runs.histogram import histogram_of
from engine.many_runs.result import Result

MOST_DOTS = 500
GOLDEN_SECTION = 0.6180339887498949


@dataclass(frozen=True)
class Swarm:
    regrets: Floats  # of the first runs
    offsets: Floats  # from -1 to 1
    median: tuple[int, float]  # a run, and its regret
    worst: tuple[int, float]


def swarm_of(result: Result) -> Swarm:
    regrets, spread = result.regrets[:MOST_DOTS], histogram_of(result.regrets)
    density = np.interp(
        regrets, (spread.edges[1:] + spread.edges[:-1]) / 2, spread.shares / spread.shares.max()
    )
    scatter = 2 * (np.arange(len(regrets)) * GOLDEN_SECTION % 1) - 1
    middle = len(result.regrets) // 2
    median = int(np.argpartition(result.regrets, middle)[middle])
    return Swarm(
        regrets,
        scatter * np.sqrt(density),
        (median, float(result.regrets[median])),
        (result.worst_run, result.worst_regret),
    )

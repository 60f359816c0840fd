"""The yardstick for speed: what a careful numpy user would write, all runs at once, on one core."""

from math import log, sqrt
from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
LEVERS = 10


class Workload(NamedTuple):
    """One policy on ten levers whose means are drawn anew for each run."""

    name: str
    policy: str
    parameters: dict[str, float]
    gaussian: bool  # or else win/lose
    pulls: int
    runs: int

    def draw_means(self, rng: np.random.Generator, machines: int) -> Floats:
        return (rng.standard_normal if self.gaussian else rng.random)((machines, LEVERS))


WORKLOADS = (
    Workload("Gaussian ε-greedy", "epsilon-greedy", {"epsilon": 0.1}, True, 1000, 2000),
    Workload("Gaussian UCB", "ucb", {"c": 2.0}, True, 1000, 2000),
    Workload("Win/lose UCB", "ucb", {"c": sqrt(2)}, False, 5000, 1000),
    Workload("Win/lose Thompson", "thompson", {}, False, 5000, 200),
)


def choose(
    workload: Workload, pull: int, counts: Floats, averages: Floats, rng: np.random.Generator
) -> NDArray[np.intp]:
    """The lever that each run pulls next."""
    runs = workload.runs
    if workload.policy == "epsilon-greedy":
        exploring = rng.random(runs) < workload.parameters["epsilon"]
        return np.where(exploring, rng.integers(LEVERS, size=runs), averages.argmax(1))
    if workload.policy == "thompson":
        wins = averages * counts
        return rng.beta(1 + wins, 1 + counts - wins).argmax(1)
    if pull <= LEVERS:
        return np.full(runs, pull - 1)
    return (averages + workload.parameters["c"] * np.sqrt(log(pull) / counts)).argmax(1)


def final_regrets(workload: Workload) -> Floats:
    rng, runs = np.random.default_rng(0), workload.runs
    means = workload.draw_means(rng, runs)
    counts, averages = np.zeros_like(means), np.zeros_like(means)
    # One index into a flat view is faster than a row and a column.
    flat_means, flat_counts, flat_averages = means.ravel(), counts.ravel(), averages.ravel()
    row_starts, best, regrets = np.arange(runs) * LEVERS, means.max(1), np.zeros(runs)
    for pull in range(1, workload.pulls + 1):
        pulled = row_starts + choose(workload, pull, counts, averages, rng)
        expected = flat_means[pulled]
        rewards = expected + rng.standard_normal(runs) if workload.gaussian else rng.random(runs) < expected
        flat_counts[pulled] += 1
        flat_averages[pulled] += (rewards - flat_averages[pulled]) / flat_counts[pulled]
        regrets += best - expected
    return regrets


def seconds_for(workload: Workload) -> float:
    began = perf_counter()
    final_regrets(workload)
    return perf_counter() - began


def main() -> None:
    for workload in WORKLOADS:
        seconds = min(seconds_for(workload) for _ in range(3))
        print(f"{workload.name:24}{workload.pulls * workload.runs / seconds:14,.0f} pulls a second")


if __name__ == "__main__":
    main()

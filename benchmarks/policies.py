"""Nanoseconds a pull on one core, with each policy's defaults. Name other policies to print theirs instead."""

import sys
from collections import deque
from time import perf_counter
from typing import NamedTuple

from benchmarks.table import write_table
from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.native.store import KERNELS
from engine.policies import POLICIES
from engine.policy import Entry, Policy
from engine.scenarios.machine import machine_from_table
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator
from engine.typeset import lined_up

WIN_LOSE = {"reward": "bernoulli", "draw": "uniform"}
GAUSSIAN = {"reward": "gaussian", "draw": "normal"}
REPEAT_SECONDS = 0.15  # a shorter timing is repeated, and the best one counts
IN_THE_DOCS = ("epsilon-greedy", "ucb", "thompson", "kl-ucb", "softmax", "bayes-ucb")


class Shape(NamedTuple):
    levers: int
    runs: int
    pulls: int
    gaussian: bool = False

    def scenario_for(self, policy: Policy) -> Scenario | None:
        machine = machine_from_table({"arms": self.levers, **(GAUSSIAN if self.gaussian else WIN_LOSE)})
        if policy.refusal(machine.told(self.pulls)):
            return None
        return Scenario(machine, (Entry(policy),), self.pulls, seed=0, runs=self.runs)


COLUMNS = {
    "2 levers": Shape(2, 1024, 1000),
    "10 levers": Shape(10, 1024, 1000),
    "1,000 levers": Shape(1000, 32, 4000),  # long enough that trying each lever once is the smaller part
    "1,000 Gaussian": Shape(1000, 32, 4000, gaussian=True),
    "One run of a million": Shape(10, 1, 1_000_000),
    "100,000 runs of 50": Shape(10, 100_000, 50),
}


def nanoseconds_a_pull(scenario: Scenario) -> float:
    (entry,) = scenario.entries
    Simulator(scenario, entry).prepare()  # worked out once, so not a pull's cost
    timings: list[float] = []
    while sum(timings) < REPEAT_SECONDS:
        began = perf_counter()
        deque(run_batches([Batch(scenario, entry)], threads=1), maxlen=0)
        timings.append(perf_counter() - began)
    return 1e9 * min(timings) / (scenario.runs * scenario.pulls)


def cell(policy: Policy, shape: Shape) -> str:
    scenario = shape.scenario_for(policy)
    return f"{float(f'{nanoseconds_a_pull(scenario):.2g}'):,.0f}" if scenario else "refused"


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in POLICIES]:
        sys.exit(f"There is no policy {unknown[0]}. Choose from: {', '.join(POLICIES)}")
    policies = [POLICIES[name] for name in names or IN_THE_DOCS]
    kernels = KERNELS.request_all(policies)
    if not all(kernel.done() for kernel in kernels):
        print("Compiling first. This happens once.", file=sys.stderr)
    if not all(kernel.result() for kernel in kernels):
        sys.exit("A policy could not be compiled, and would take hours to time.")
    rows = [[str(policy.name), *(cell(policy, shape) for shape in COLUMNS.values())] for policy in policies]
    if names:
        print(*lined_up([["", *COLUMNS], *rows]), sep="\n")
    else:
        write_table("policies", ["", *COLUMNS], rows)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Nanoseconds a pull on one core, for every policy with its defaults. Name policies to time only those."""

import sys
from collections import deque
from time import perf_counter
from typing import NamedTuple

from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.native.store import KERNELS
from engine.policies import POLICIES
from engine.policy import Entry, Policy
from engine.scenarios.machine import machine_from_table
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator

WIN_LOSE = {"reward": "bernoulli", "draw": "uniform"}
GAUSSIAN = {"reward": "gaussian", "draw": "normal"}
REPEAT_SECONDS = 0.15  # a shorter timing is repeated, and the best one counts
NAME_WIDTH, COLUMN_WIDTH = max(map(len, POLICIES)), 12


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


# A column's second shape stands in where a policy refuses the first.
COLUMNS = (
    (Shape(2, 1024, 1000), Shape(2, 5120, 200)),
    (Shape(10, 1024, 1000),),
    (Shape(10, 1024, 1000, gaussian=True),),
    (Shape(1000, 32, 4000),),  # long enough that trying each lever once is the smaller part
    (Shape(10, 1, 10_000_000),),
    (Shape(10, 100_000, 50), Shape(2, 100_000, 50)),
)


def nanoseconds_a_pull(scenario: Scenario) -> float:
    (entry,) = scenario.entries
    Simulator(scenario, entry).prepare()  # worked out once, so not a pull's cost
    timings: list[float] = []
    while sum(timings) < REPEAT_SECONDS:
        began = perf_counter()
        deque(run_batches([Batch(scenario, entry)], threads=1), maxlen=0)
        timings.append(perf_counter() - began)
    return 1e9 * min(timings) / (scenario.runs * scenario.pulls)


def cell(policy: Policy, shapes: tuple[Shape, ...]) -> str:
    for shape in shapes:
        if scenario := shape.scenario_for(policy):
            return f"{nanoseconds_a_pull(scenario):,.1f}{' ' if shape is shapes[0] else '*'}"
    return "– "


def print_row(name: str, cells: list[str]) -> None:
    print(name.ljust(NAME_WIDTH) + "".join(text.rjust(COLUMN_WIDTH) for text in cells).rstrip(), flush=True)


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in POLICIES]:
        sys.exit(f"There is no policy {unknown[0]}. Choose from: {', '.join(POLICIES)}")
    policies = [POLICIES[name] for name in names or POLICIES]
    kernels = KERNELS.request_all(policies)
    if not all(kernel.done() for kernel in kernels):
        print("Compiling first. This happens once.", file=sys.stderr)
    if not all(kernel.result() for kernel in kernels):
        sys.exit("A policy could not be compiled, and would take hours to time.")
    print("Nanoseconds a pull, on one core\n")
    print_row("rewards", ["Gaussian " if shapes[0].gaussian else "win/lose " for shapes in COLUMNS])
    for field in ("levers", "runs", "pulls"):
        print_row(field, [f"{getattr(shapes[0], field):,} " for shapes in COLUMNS])
    print()
    for policy in policies:
        print_row(policy.id, [cell(policy, shapes) for shapes in COLUMNS])
    stand_ins = [
        f"{shape.runs:,} runs of {shape.pulls} on {shape.levers} levers"
        for shapes in COLUMNS
        for shape in shapes[1:]
    ]
    print(f"\n– The policy refuses this machine.\n* Instead, from the left: {'; '.join(stand_ins)}.")


if __name__ == "__main__":
    main(sys.argv[1:])

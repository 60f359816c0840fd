"""Visitors, late news and the other payouts, against a plain numpy simulator that works on all runs at once."""

from functools import partial
from timeit import timeit

from benchmarks.table import write_table
from engine.many_runs.runner import ExperimentRunner
from engine.scenarios.reading import scenario_from_table
from tests.reference import CASES, regrets


def in_engine(table: dict) -> None:
    for _progress in ExperimentRunner().compare(scenario_from_table(table)):
        pass


def main() -> None:
    rows = []
    for name, case in CASES.items():
        table = case | {"pulls": 1000, "runs": 4000, "seed": 1}
        in_engine(table)
        turns = [
            [timeit(partial(each, table), number=1) for each in (regrets, in_engine)] for _turn in range(3)
        ]
        plain, ours = map(min, zip(*turns, strict=True))
        rows.append([name[0].upper() + name[1:], f"{4 / ours:.0f}", f"{plain / ours:.1f}"])
    write_table("kinds", ["", "Million pulls a second", "Times numpy"], rows)


if __name__ == "__main__":
    main()

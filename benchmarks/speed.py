"""Leverlab and its peers on the baseline's four workloads: `python -m benchmarks.speed [FOLDER OF PEERS]`.

A machine's speed wanders, so the contenders take turns and each keeps its best time. It needs Linux.
"""

import compileall
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import inf
from pathlib import Path
from time import perf_counter

import numpy as np

import leverlab
from benchmarks import baseline
from benchmarks.baseline import LEVERS, WORKLOADS, Floats, Workload
from benchmarks.peers import PEERS
from benchmarks.table import write_table
from engine.children import all_cores
from engine.many_runs.runner import ExperimentRunner
from engine.native.target import this_computer
from engine.paths import ROOT
from engine.scenarios.file import save_scenario
from engine.scenarios.reading import scenario_from_table

Contender = Callable[[Workload], Floats | float | None]  # gives the regret, or None if it cannot take part
ROUNDS = 5
AGREEMENT = 1.15  # of the mean regrets, as each has its own luck
MORE_RUNS = 100
COMMAND, LONG_COMMAND = "`leverlab compare`, with its start-up", f"The same with {MORE_RUNS} times the runs"


def table_of(workload: Workload) -> dict[str, object]:
    reward, draw = ("gaussian", "normal") if workload.gaussian else ("bernoulli", "uniform")
    return {
        "pulls": workload.pulls,
        "runs": workload.runs,
        "seed": 0,
        "machine": {"reward": reward, "arms": LEVERS, "draw": draw},
        "policy": [{"id": workload.policy, **workload.parameters}],
    }


def in_engine(workload: Workload) -> float:
    *_earlier, last = ExperimentRunner().compare(scenario_from_table(table_of(workload)))
    return float(last.findings.standings[0].result.regret.mean)


def in_python(workload: Workload) -> Floats:
    return leverlab.compare(table_of(workload)).runs()["regret"]


def in_command(workload: Workload) -> float:
    with tempfile.TemporaryDirectory() as folder:
        save_scenario(path := Path(folder, "workload.toml"), scenario_from_table(table_of(workload)))
        printed = subprocess.check_output([sys.executable, ROOT / "main.py", "compare", path, "--json"])
    return float(json.loads(printed)["policies"][0]["regret"]["mean"])


def race(contenders: dict[str, Contender], cores: int) -> dict[str, list[str]]:
    """Each one's speed on each workload, as a multiple of the baseline's."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    cells: dict[str, list[str]] = {name: [] for name in contenders}
    for workload in WORKLOADS:
        best, regrets = dict.fromkeys(("numpy", *contenders), inf), {}
        for turn in range(ROUNDS):
            for name, run in {"numpy": baseline.final_regrets, **contenders}.items():
                size = MORE_RUNS if name == LONG_COMMAND else 1
                if turn > 1 and size * best[name] > 2:
                    continue
                began = perf_counter()
                if (regret := run(workload._replace(runs=size * workload.runs))) is not None:
                    best[name] = min(best[name], (perf_counter() - began) / size)
                    regrets[name] = float(np.mean(regret))
        if max(regrets.values()) > AGREEMENT * min(regrets.values()):
            raise RuntimeError(f"they do not all play {workload.name}: {regrets}")
        for name in contenders:
            cells[name].append(f"{best['numpy'] / best[name]:#.2g}".rstrip(".") if best[name] < inf else "")
    return cells


def apart(contenders: dict[str, Contender], cores: int, processor: str = "") -> list[list[str]]:
    """A process of its own, as threads keep the cores that they began with."""
    os.environ["LEVERLAB_PROCESSOR"] = processor
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return [
            [name, str(cores), *row] for name, row in pool.submit(race, contenders, cores).result().items()
        ]


def main(folder: str = "") -> None:
    compileall.compile_dir(ROOT / "engine", quiet=2)  # as pip does when it installs
    peers = {name: partial(run, Path(folder).resolve()) for name, run in PEERS.items() if folder}
    interfaces = {"`leverlab.compare`": in_python, COMMAND: in_command, LONG_COMMAND: in_command}
    rows = []
    for cores in (all_cores(), 1):
        if this_computer().has_avx512:
            rows += apart({"Leverlab's engine, with AVX2 only": in_engine}, cores, "x86-64-v3")
        others = (
            peers if cores == 1 else interfaces | dict(list(peers.items())[:1])
        )  # banditlib uses one core
        rows += apart({"Leverlab's engine": in_engine} | others, cores)
    write_table("speed", ["", "Cores", *(workload.name for workload in WORKLOADS)], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])

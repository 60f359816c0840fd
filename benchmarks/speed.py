"""Pulls a second on the baseline's four workloads: Leverlab, the baseline, and any peers installed.

A machine's speed wanders, so the contenders take turns and each keeps its best time.
"""

import compileall
import json
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf, sqrt
from pathlib import Path
from time import perf_counter

from benchmarks import baseline
from benchmarks.baseline import LEVERS, WORKLOADS, Floats, Workload
from benchmarks.peers import PEERS
from engine.children import all_cores
from engine.many_runs.runner import ExperimentRunner
from engine.native.store import KERNELS
from engine.paths import ROOT
from engine.policies import POLICIES
from engine.scenarios.file import save_scenario
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.typeset import lined_up

Regret = tuple[float, float]  # the mean and its standard error
ROUNDS, PEER_ROUNDS = 3, 2
MORE_RUNS = 100
KL_UCB = "kl-ucb"


@dataclass
class Contender:
    name: str
    workload: Workload
    run: Callable[[Workload], Regret]
    rounds: int = ROUNDS
    seconds: float = inf
    regret: Regret = (0.0, 0.0)

    def take_turn(self) -> None:
        began = perf_counter()
        self.regret = self.run(self.workload)
        self.seconds = min(self.seconds, perf_counter() - began)

    @property
    def pulls_a_second(self) -> float:
        return self.workload.pulls * self.workload.runs / self.seconds


def scenario_of(workload: Workload) -> Scenario:
    reward, draw = ("gaussian", "normal") if workload.gaussian else ("bernoulli", "uniform")
    return scenario_from_table(
        {
            "pulls": workload.pulls,
            "runs": workload.runs,
            "seed": 0,
            "machine": {"reward": reward, "arms": LEVERS, "draw": draw},
            "policy": [{"id": workload.policy, **workload.parameters}],
        }
    )


def in_engine(workload: Workload) -> Regret:
    (last,) = deque(ExperimentRunner().compare(scenario_of(workload)), maxlen=1)
    regret = last.findings.standings[0].result.regret
    return float(regret.mean), float(regret.se)


def in_command(workload: Workload) -> Regret:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "workload.toml")
        save_scenario(path, scenario_of(workload))
        printed = subprocess.check_output([sys.executable, ROOT / "main.py", "compare", path, "--json"])
    regret = json.loads(printed)["policies"][0]["regret"]
    return regret["mean"], regret["se"]


def summarised(final_regrets: Callable[[Workload], Floats]) -> Callable[[Workload], Regret]:
    def run(workload: Workload) -> Regret:
        regrets = final_regrets(workload)
        return float(regrets.mean()), float(regrets.std(ddof=1)) / sqrt(len(regrets))

    return run


def contenders_for(workload: Workload) -> list[Contender]:
    """The baseline comes first."""
    more = workload._replace(runs=MORE_RUNS * workload.runs)
    contenders = [
        Contender("numpy baseline", workload, summarised(baseline.final_regrets)),
        Contender("Leverlab engine", workload, in_engine),
        Contender("leverlab compare", workload, in_command),
        Contender(f"leverlab compare, {MORE_RUNS} times the runs", more, in_command),
    ]
    if workload.policy == "thompson":
        kl_ucb = workload._replace(policy=KL_UCB)
        contenders.append(Contender("KL-UCB: Leverlab engine", kl_ucb, in_engine))
        contenders.append(Contender("KL-UCB: leverlab compare", kl_ucb, in_command))
    for peer in PEERS:
        if peer.version and workload.policy in peer.policies:
            name, run = f"{peer.package} {peer.version}", summarised(peer.final_regrets)
            run(workload._replace(runs=10, pulls=2 * LEVERS))  # a peer's import is not timed
            contenders.append(Contender(name, peer.scaled_down(workload), run, PEER_ROUNDS))
    return contenders


def race(workload: Workload) -> None:
    contenders = contenders_for(workload)
    for round_number in range(ROUNDS):
        for contender in contenders:
            if round_number < contender.rounds:
                contender.take_turn()
    heading = f"{workload.name}, {workload.pulls:,} pulls"
    rows = [[heading, "runs", "seconds", "M pulls/s", "× baseline", "mean regret ± se"]]
    rows += [
        [
            contender.name,
            f"{contender.workload.runs:,}",
            f"{contender.seconds:.3f}",
            f"{contender.pulls_a_second / 1e6:.2f}",
            f"{contender.pulls_a_second / contenders[0].pulls_a_second:.3g}",
            "{:.1f} ± {:.1f}".format(*contender.regret),
        ]
        for contender in contenders
    ]
    print()
    print(*lined_up(rows), sep="\n")
    sys.stdout.flush()


def main() -> None:
    compileall.compile_dir(ROOT / "engine", quiet=2)  # as pip does when it installs
    print(f"Leverlab uses {all_cores()} cores, the others one. The command's time includes its start-up.")
    if absent := [peer.package for peer in PEERS if not peer.version]:
        print(f'Not installed: {", ".join(absent)}. To add them: pip install -e ".[peers]"')
    for name in (*(workload.policy for workload in WORKLOADS), KL_UCB):
        if not all(kernel.result() for kernel in KERNELS.request_all([POLICIES[name]])):
            sys.exit(f"{name} could not be compiled: {KERNELS.why_interpreted(POLICIES[name])}")
    for workload in WORKLOADS:
        race(workload)


if __name__ == "__main__":
    main()

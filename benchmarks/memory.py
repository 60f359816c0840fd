"""Peak memory of `leverlab compare` at a billion pulls, however they are split. Name cases to run only those.

It imports nothing heavy, because a child's peak starts from its parent's size.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import tomli_w

from engine.paths import ROOT

ALL_PULLS = 1_000_000_000
LIMIT_MEGABYTES = 500
COMPILE_ONE_POLICY = """
from engine.native import WIDE
from engine.native.server import CompileServer
from engine.native.parts import LOOP
server = CompileServer()
server.compile(LOOP, WIDE)
server.close()
"""


class Case(NamedTuple):
    pulls: int
    policies: list[dict[str, object]]

    @property
    def runs(self) -> int:
        return ALL_PULLS // (self.pulls * len(self.policies))

    def as_toml(self) -> str:
        machine = {"reward": "bernoulli", "arms": 10, "draw": "uniform"}
        return tomli_w.dumps(
            {"pulls": self.pulls, "runs": self.runs, "seed": 0, "machine": machine, "policy": self.policies}
        )


def ucbs(count: int) -> list[dict[str, object]]:
    """No two are alike, or they would share one batch."""
    return [{"id": "ucb", "c": 1 + number / count} for number in range(count)]


def windows(count: int, longest: int) -> list[dict[str, object]]:
    return [{"id": "sliding-window-ucb", "window": longest - number} for number in range(count)]


# A window is just shorter than its run, since one that never fills needs no memory.
CASES = {
    "long-runs": Case(10_000_000, ucbs(1)),
    "middling-runs": Case(1_000_000, ucbs(1)),
    "short-runs": Case(1000, ucbs(1)),
    "many-policies": Case(10, ucbs(100)),
    "huge-window": Case(10_000_000, windows(1, 9_000_000)),
    "many-windows": Case(62_500, windows(100, 50_000)),
    "many-huge-windows": Case(5_000_000, windows(10, 4_500_000)),
}


def peak_and_seconds(*arguments: str | Path) -> tuple[float, float]:
    """Run Python. The peak, in megabytes, is that of the largest process that ended under it."""
    began = perf_counter()
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, cwd=ROOT) as child:
        _pid, status, usage = os.wait4(child.pid, 0)
    if code := os.waitstatus_to_exitcode(status):
        sys.exit(f"The measured command ended with status {code}.")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, perf_counter() - began


def measure(case: Case) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "case.toml")
        path.write_text(case.as_toml(), encoding="utf-8")
        for runs in ("1", "100"):  # fills the cache, for single runs and for blocks of runs
            peak_and_seconds("main.py", "compare", path, "--pulls", "10", "--runs", runs)
        return peak_and_seconds("main.py", "compare", path)


def main(names: list[str]) -> int:
    if not hasattr(os, "wait4"):
        sys.exit("This benchmark needs Linux or macOS.")
    if unknown := [name for name in names if name not in CASES]:
        sys.exit(f"There is no case {unknown[0]}. Choose from: {', '.join(CASES)}")
    print(f"{'':18}{'policies':>9}{'runs':>11}{'pulls':>12}{'peak MB':>9}{'seconds':>9}", flush=True)
    peaks = []
    for name in names or CASES:
        case = CASES[name]
        peak, seconds = measure(case)
        peaks.append(peak)
        shape = f"{len(case.policies):9}{case.runs:11,}{case.pulls:12,}"
        verdict = f"   over {LIMIT_MEGABYTES} MB" if peak > LIMIT_MEGABYTES else ""
        print(f"{name:18}{shape}{peak:9,.0f}{seconds:9.1f}{verdict}", flush=True)
    compiler_peak, _seconds = peak_and_seconds("-c", COMPILE_ONE_POLICY)
    print(f"\nEach process that compiles adds up to {compiler_peak:,.0f} MB.")
    return int(max(peaks) > LIMIT_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

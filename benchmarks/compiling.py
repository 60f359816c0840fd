"""How long a newcomer waits for machine code, from an empty cache."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from engine.paths import ROOT
from engine.policy_library import template_for


def seconds_for(cache: Path, *words: str | Path) -> float:
    places = {"LEVERLAB_CACHE": str(cache), "LEVERLAB_DATA": str(cache / "data")}
    began = perf_counter()
    subprocess.run(
        [sys.executable, ROOT / "main.py", *words], env=os.environ | places, check=True, capture_output=True
    )
    return perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"The first `compare testbed`: {seconds_for(folder / 'first', 'compare', 'testbed'):.1f} s")
        print(f"The first `check`: {seconds_for(folder / 'all', 'check'):.1f} s")
        (policy := folder / "mine.py").write_bytes(template_for(policy))
        seconds = seconds_for(folder / "all", "compare", "testbed", "--policy", policy)
        print(f"A new or edited policy file, until its comparison is printed: {seconds:.1f} s")


if __name__ == "__main__":
    main()

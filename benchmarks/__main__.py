"""The benchmarks of every feature, one after another: `python -m benchmarks`."""

import subprocess
import sys

for name in ("policies", "kinds", "commands", "launch", "frames", "everything", "sheets"):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)

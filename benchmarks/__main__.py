"""Every benchmark of the window and its features, one after another: `python -m benchmarks`."""

import subprocess
import sys

for name in ("launch", "frames", "everything", "sheets"):
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)

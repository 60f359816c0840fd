"""Child processes: `main.py` with a flag, and pickles both ways over its standard streams."""

import os
import subprocess
import sys

from engine.paths import ROOT

WINDOWS_FLAGS = ("CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS")


def start_child(flag: str, stderr: int = subprocess.DEVNULL, **environment: str) -> "subprocess.Popen[bytes]":
    launcher = ROOT / "main.py" if (ROOT / "main.py").exists() else ROOT / "__main__.py"
    return subprocess.Popen(
        [sys.executable, *([] if getattr(sys, "frozen", False) else [str(launcher)]), flag],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | environment,
        creationflags=sum(getattr(subprocess, name, 0) for name in WINDOWS_FLAGS),
    )

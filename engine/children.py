"""Child processes: `main.py` with a flag, and pickles both ways over its standard streams."""

import os
import subprocess
import sys
from io import BufferedReader, BufferedWriter

from engine.paths import ROOT

WINDOWS_FLAGS = ("CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS")


def all_cores() -> int:
    return os.process_cpu_count() or 1


def own_pipes() -> tuple[BufferedReader, BufferedWriter]:
    """The child's ends. Whatever a policy prints or reads from now on stays out of them."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    return requests, answers


def start_child(flag: str, urgent: bool = False, **environment: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, *([] if getattr(sys, "frozen", False) else [str(ROOT / "main.py")]), flag],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
        creationflags=sum(getattr(subprocess, name, 0) for name in WINDOWS_FLAGS[: 1 if urgent else None]),
    )

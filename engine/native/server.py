"""The child process that compiles: pickled requests in, machine code or a reason out."""

import gc
import os
import pickle
import subprocess
import sys
from contextlib import suppress

from engine.paths import ROOT
from engine.policy import Policy

FLAG = "--compile-server"


class CompileError(Exception):
    """The policy stays interpreted; the message says why."""


class CompileServer:
    """The parent's end. Compiling a second policy in the same child takes half the time."""

    def __init__(self) -> None:
        bootstrap = f"import sys; sys.path.insert(0, {str(ROOT)!r}); import {__name__} as s; s.serve()"
        arguments = [FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", bootstrap]
        windows_flags = ("CREATE_NO_WINDOW", "BELOW_NORMAL_PRIORITY_CLASS")
        self._child = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # numba need not optimise function by function: the whole is optimised once, at the end.
            env=os.environ | {"NUMBA_OPT": "0", "NUMBA_DISABLE_JIT": "0"},
            creationflags=sum(getattr(subprocess, flag, 0) for flag in windows_flags),
        )

    def compile(self, policy: Policy, lanes: int) -> bytes:
        assert self._child.stdin
        assert self._child.stdout
        pickle.dump((policy.id, lanes), self._child.stdin)
        self._child.stdin.flush()
        answer: bytes | str = pickle.load(self._child.stdout)
        if isinstance(answer, str):
            raise CompileError(answer)
        return answer

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:
            pass


def serve() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # the window comes first
    gc.set_threshold(200_000)
    requests, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    from engine.native.compiler import machine_code
    from engine.policies import POLICIES

    while requests.peek(1):  # type: ignore[union-attr]
        policy_id, lanes = pickle.load(requests)
        answer: bytes | str
        try:
            answer = machine_code(POLICIES[policy_id], lanes)
        except Exception as error:
            answer = f"{type(error).__name__}: {error}"
        pickle.dump(answer, answers)
        answers.flush()

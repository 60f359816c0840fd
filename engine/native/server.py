"""The child process that compiles: pickled requests in, machine code or a reason out."""

import gc
import io
import os
import pickle
import sys
from contextlib import suppress

from engine.children import start_child
from engine.policy import Policy


class CompileError(Exception):
    """The policy stays interpreted; the message says why."""


class CompileServer:
    """The parent's end. Compiling a second policy in the same child takes half the time."""

    def __init__(self) -> None:
        # numba need not optimise function by function: the whole is optimised once, at the end.
        self._child = start_child(
            "--compile-server", NUMBA_OPT="0", NUMBA_DISABLE_JIT="0", NUMBA_COLOR_SCHEME="no_color"
        )

    def compile(self, policy: Policy, lanes: int) -> bytes:
        assert self._child.stdin
        assert self._child.stdout
        pickle.dump((policy.origin or policy.id, lanes), self._child.stdin)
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
        os.nice(2)  # the window comes first, but a busy computer must not starve this
    gc.set_threshold(200_000)
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr  # a policy file's own input and output go nowhere
    from engine.native.compiler import answer_for

    while requests.peek(1):
        pickle.dump(answer_for(*pickle.load(requests)), answers)
        answers.flush()

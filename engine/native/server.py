"""The child process that compiles: pickled requests in, machine code or a reason out."""

import gc
import os
import pickle
import re
import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from engine.children import own_pipes, start_child
from engine.native.parts import Part
from engine.native.target import this_computer
from engine.policies import BUILT_IN
from engine.policy import Origin
from engine.policy_files.guard import unguarded_function
from engine.policy_files.source import line_beyond_compiling, place_in, policy_from
from engine.rewards import FAMILIES

COMPILING: dict[str, Any] = {"NUMBA_DISABLE_JIT": "0", "NUMBA_COLOR_SCHEME": "no_color"}
UNPLACED = "it uses something other than arithmetic, if, loops and math"


class CompileError(Exception):
    """The policy stays interpreted; the message says why."""


class OwnCompiler:
    """It compiles in this process, for one that has no window to keep lively."""

    _one_at_a_time = threading.Lock()

    def compile(self, part: Part, lanes: int) -> bytes:
        policy = part.policy
        if policy and not policy.origin and BUILT_IN.get(policy.id) is not policy:
            raise CompileError("it is neither built in nor from a file")
        answer = self._ask(
            policy and (policy.origin or policy.id), part.family and part.family.id, part.extras, lanes
        )
        if isinstance(answer, str):
            raise CompileError(answer)
        return answer

    def _ask(self, *request: Any) -> bytes | str:
        with self._one_at_a_time:
            return answer_for(*request)

    def kill(self) -> None:
        pass

    def close(self) -> None:
        pass


class CompileServer(OwnCompiler):
    """The parent's end."""

    def __init__(self) -> None:
        self._child = start_child("--compile-server", **COMPILING)

    def _ask(self, *request: Any) -> bytes | str:
        assert self._child.stdin
        assert self._child.stdout
        pickle.dump(request, self._child.stdin)
        self._child.stdin.flush()
        answer: bytes | str = pickle.load(self._child.stdout)
        return answer

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._child:
            pass


@lru_cache(maxsize=16)
def part_from(policy: str | Origin | None, family: str | None, extras: bool) -> Part:
    rules = (
        policy_from(policy, for_compiling=True) if isinstance(policy, Origin) else BUILT_IN.get(policy or "")
    )
    return Part(rules, FAMILIES.get(family or ""), extras)


def answer_for(policy: str | Origin | None, family: str | None, extras: bool, lanes: int) -> bytes | str:
    from engine.native.compiler import machine_code

    try:
        if isinstance(policy, Origin) and (line := line_beyond_compiling(policy)):
            return quoting(policy, line)
        part = part_from(policy, family, extras)
        if part.policy and part.policy.origin and (code := unguarded_function(part.policy)):
            return f"{place_in(Origin(code.co_filename, ''), code.co_firstlineno)}: def {code.co_name}"
        return machine_code(part, lanes, this_computer())
    except Exception as error:
        if not isinstance(policy, Origin):
            return f"{type(error).__name__}: {error}"
        # numba's report runs to pages, in its own terms. Its first mention of the file has the line.
        found = re.search(rf'{re.escape(Path(policy.path).name)}(?:", line | \()(\d+)', str(error))
        return quoting(policy, int(found[1])) if found else f"{place_in(policy, None)}: {UNPLACED}"


def quoting(origin: Origin, line: int) -> str:
    return f"{place_in(origin, line)}: {origin.source.splitlines()[line - 1].strip()}"


def serve() -> None:
    if hasattr(os, "nice"):
        os.nice(2)  # the window comes first, but a busy computer must not starve this
    gc.set_threshold(1_000_000)
    requests, answers = own_pipes()
    while requests.peek(1):
        pickle.dump(answer_for(*pickle.load(requests)), answers)
        answers.flush()

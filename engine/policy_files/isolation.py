"""Interprets a user's policy in a child process, where even a crash or an endless wait is harmless.

This is the parent's end; `worker` is the child's.
"""

import atexit
import pickle
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.children import all_cores, start_child
from engine.kernel.interpreter import Span
from engine.kernel.layout import ARRAYS
from engine.kernel.state import State
from engine.parameter import Told
from engine.policy import Origin
from engine.policy_files.source import TooSlow, at_pull, place_in
from engine.rewards.family import Family
from engine.text import InputError, _, language
from engine.why import Decision, Why

MESSAGE = b"\0"  # anything else is Python's own report of a hang or a crash
CHANGING = [field.path for field in ARRAYS if not field.path.startswith(("setup.", "table"))]
_idle: list[subprocess.Popen[bytes]] = []


def ask(origin: Origin, errand: str, *details: object) -> Any:
    """Raises InputError, with the line and the pull, however the errand goes wrong."""
    try:
        child = _idle.pop()
    except IndexError:
        child = start_child("--policy-worker")
    assert child.stdin
    assert child.stdout
    pull = 0
    with suppress(OSError):  # if it has died, that is found out below
        pickle.dump((language(), origin, errand, details), child.stdin)
        child.stdin.flush()
    try:
        while (first := child.stdout.read(1)) == MESSAGE:
            kind, content = pickle.load(child.stdout)
            if kind == "pull":
                pull = content
            elif kind == "printed":
                sys.stderr.write(content)
            elif kind == "fault":
                raise content[0](at_pull(content[1], pull))
            else:
                _idle.append(child) if len(_idle) <= all_cores() else dismiss(child)
                return content
        with suppress(OSError):
            child.stdin.close()  # on Windows it may survive the crash that it reports, and must then end
        raise last_words(origin, (first + child.stdout.read()).decode(errors="replace"), pull)
    except BaseException:
        dismiss(child)
        raise


def last_words(origin: Origin, stack: str, pull: int) -> InputError:
    lines = re.findall(rf'{re.escape(ascii(Path(origin.path).name)[1:-1])}", line (\d+)', stack)
    waited = re.search(r"Timeout \(0:00:(\d+)", stack)
    cause = (
        _("It was still busy here after {seconds} seconds.", seconds=int(waited[1]))
        if waited
        else _("It crashed here.")
    )
    words = at_pull(f"{place_in(origin, int(lines[0]) if lines else None)}: {cause}", pull)
    return TooSlow(words) if waited else InputError(words)


def dismiss(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    with suppress(OSError), child:
        pass


@atexit.register
def dismiss_all() -> None:
    while _idle:
        dismiss(_idle.pop())


def check_loading(origin: Origin) -> None:
    ask(origin, "load")


def table_of(origin: Origin, values: Floats, told: Told) -> Floats:
    table: Floats = ask(origin, "table", values, told)
    return table


def advance(origin: Origin, family: Family, state: State, span: Span) -> None:
    for path, values in zip(CHANGING, ask(origin, "advance", family, state, span), strict=True):
        np.copyto(attrgetter(path)(state), values)


def diagnose(origin: Origin, family: Family, state: State) -> None:
    """Machine code only says that the pull went wrong. This raises the reason."""
    ask(origin, "diagnose", family, state)


def explain(origin: Origin, values: Floats, decision: Decision) -> Why:
    answer: tuple[Why, bool] = ask(origin, "explain", values, replace(decision, given=None))  # type: ignore[arg-type]
    why, of_estimates = answer
    return replace(why, heights=decision.estimates) if of_estimates else why

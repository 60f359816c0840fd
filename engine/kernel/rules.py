"""The part of a policy that the step loop calls."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from math import inf
from typing import Any

from engine.kernel.memory import sample_average
from engine.kernel.notes import reader, writer
from engine.kernel.state import Memory
from engine.kernel.view import Bounds, Given, Lever, Outcome, Turn


def never(turn: Turn, given: Given) -> float:
    return 0.0


def estimate(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


def keep_note(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> float:
    return lever.note


def no_survey(turn: Turn, given: Given) -> float:
    return 0.0


def never_forget(lever: Lever, turn: Turn, given: Given) -> bool:
    return False


def no_bounds(lever: Lever, turn: Turn, given: Given) -> Bounds:
    return -inf, inf


@dataclass(frozen=True, kw_only=True, eq=False)
class Rules:
    score: Callable[[Lever, Turn, Given], float]
    """Rates one lever. The highest score is pulled, and ties break at random."""

    softmax: bool = False
    """Pull with chance ∝ exp(score) instead."""

    exploration: Callable[[Turn, Given], float] = never
    """The chance of ignoring the scores and pulling any lever."""

    memory: Callable[[Memory, int, Given], None] = sample_average
    """How rewards become a lever's `pulls`, `total` and `estimate`."""

    survey: Callable[[Turn, Given], float] = no_survey
    """Called once before the levers are scored, to look at them all. Its result is `turn.overview`."""

    notes: int = 1
    """With more than one, they are the tuple `lever.notes`, and `learn` returns as many."""

    learn: Callable[[Lever, Turn, Outcome, Given], Any] = keep_note
    """Called for every lever whenever a reward is taken in; returns that lever's new `note`."""

    forget: Callable[[Lever, Turn, Given], bool] = never_forget
    """Called after `learn`. If it returns True, the lever counts as untried again, with blank notes."""

    belief: Callable[[Lever, Turn, Given], float] = estimate
    """Rates one lever with exploration switched off, for the test of a frozen policy."""

    # Promises that let the engine skip levers. Only built-in policies make them: a wrong one gives wrong results.
    steady: bool = False
    """A lever's score changes only when it is pulled."""

    rising: bool = False
    """A lever's score follows its record and `turn.t` alone, and never falls as `t` rises."""

    bounds: Callable[[Lever, Turn, Given], Bounds] = no_bounds
    """They hold the score between them, and are quicker to work out. The policy needs no coin and no survey."""

    second_look: bool = False
    """On win/lose levers, its bounds are closer with patient dice than with hurried ones."""

    @property
    def has_bounds(self) -> bool:
        return self.bounds is not no_bounds

    @property
    def takes_notes(self) -> bool:
        return self.learn is not keep_note or self.forget is not never_forget

    @property
    def read_note(self) -> Callable[[Memory, int, int], Any]:
        return reader(self.notes)

    @property
    def write_note(self) -> Callable[[Memory, int, int, Any], None]:
        return writer(self.notes)


# All that the step loop takes from a policy
RULE_NAMES = (
    *(field.name for field in fields(Rules)),
    "has_bounds",
    "takes_notes",
    "read_note",
    "write_note",
)

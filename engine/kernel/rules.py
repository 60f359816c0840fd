"""The part of a policy that the step loop calls."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.kernel.memory import sample_average
from engine.kernel.state import Memory
from engine.kernel.view import Given, Lever, Outcome, Turn


def never(turn: Turn, given: Given) -> float:
    return 0.0


def estimate(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


def keep_note(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> float:
    return lever.note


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

    learn: Callable[[Lever, Turn, Outcome, Given], float] = keep_note
    """Called for every lever after every pull; returns that lever's new `note`."""

    belief: Callable[[Lever, Turn, Given], float] = estimate
    """Rates one lever with exploration switched off, for the test of a frozen policy."""

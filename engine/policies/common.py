"""Parameters and limits that several policies share."""

from dataclasses import replace
from math import inf, log, sqrt

from engine.parameter import LARGEST
from engine.policy import Given, Lever, Parameter, Text, Told, Turn
from engine.rewards.bernoulli import posterior_centre


def start_range(told: Told) -> tuple[float, float]:
    if told.win_lose:
        return 0.0, 2.0
    centre = told.usual_means[0] if told.usual_means else 0.0
    return min(0.0, centre - 5 * told.spread), max(0.0, centre + 10 * told.spread)


INITIAL = Parameter(
    "initial",
    default=0.0,
    low=-LARGEST,
    high=inf,
    slider=start_range,
    label=Text("Start"),
    help=Text("The estimate that a lever has before its first pull."),
    matters=lambda told: not told.near_zero,
)

STEP = Parameter(
    "step",
    default=0.0,
    high=1.0,
    label=Text("Step"),
    help=Text("How far an estimate moves towards each reward. At 0 it is the plain average."),
    zero_means=Text("average"),
)

CONFIDENCE = Parameter(
    "c",
    default=lambda told, chosen: sqrt(2) if told.win_lose else 2 * (told.noise or told.spread),
    slider=lambda told: (0.0, 4 * told.spread),
    symbol="c",
    label=Text("Confidence"),
    help=Text("The size of the bonus for uncertainty. More means more exploring."),
)

# A policy that forgets keeps its bonuses high anyway.
FORGETFUL_CONFIDENCE = replace(
    CONFIDENCE, default=lambda told, chosen: CONFIDENCE.default_for(told, chosen) / 2
)


ALPHA = Parameter(
    "alpha",
    default=lambda told, chosen: 1.0 if told.win_lose else told.spread,
    slider=lambda told: (0.0, 4 * told.spread),
    symbol="α",
    label=Text("Confidence"),
    help=Text("How much its doubt about a lever counts. More means more exploring."),
)


def needs_means_near_zero(told: Told) -> Text | None:
    """For a regression, which draws every estimate towards 0."""
    if told.features or told.segments or told.near_zero:
        return None
    return Text("it needs visitors, or means that are known to lie near 0")


def needs_win_lose(told: Told) -> Text | None:
    return None if told.win_lose else Text("it needs levers that win or lose, and these pay any amount")


def memory_span(told: Told) -> int:
    """Pulls to remember if nothing is known of the changes: 2 √(T ln T), with room for every lever."""
    return max(20 * told.levers * told.batch, round(2 * sqrt(told.pulls * log(told.pulls))))


def next_win_chance(lever: Lever, turn: Turn, given: Given) -> float:
    """Laplace's rule: (1 + wins) / (2 + pulls)."""
    return posterior_centre(lever)

"""Softmax (Boltzmann exploration): better levers get better odds. Sutton and Barto, 1st ed., 2.3."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from engine.kernel.memory import average_or_step
from engine.policies.common import INITIAL, STEP
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Told, Turn, Why
from engine.why import drawn_by_chance


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate / given.temperature  # pulled with chance ∝ exp(score)


def explain(decision: Decision) -> Why:
    return drawn_by_chance(decision, decision.estimates)


def start(told: Told, chosen: Mapping[str, object]) -> float:
    """0, unless the default temperature would leave a start of 0 out in the cold for good."""
    return 0.0 if told.near_zero or "temperature" in chosen else inf


TEMPERATURE = Parameter(
    "temperature",
    default=lambda told, chosen: 0.1 if told.win_lose else 0.25 * told.spread,
    low=1e-12,
    slider=lambda told: (0.005 * told.spread, 5 * told.spread),
    symbol="τ",
    label=Text("Temperature"),
    help=Text("Hot gives every lever about the same chance. Cold is plain greed."),
)

POLICY = Policy(
    id="softmax",
    name=Text("Softmax"),
    idea=Text("Draws a lever by lot, with better odds for those that look better."),
    formula=Text("chance = exp(Q / τ) / Σ exp(Q / τ)"),
    parameters=(TEMPERATURE, replace(INITIAL, default=start), STEP),
    memory=average_or_step,
    score=score,
    softmax=True,
    explain=explain,
)

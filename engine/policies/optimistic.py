"""Optimistic start: greed, with high hopes. Sutton and Barto, 2nd ed., section 2.6."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from engine.kernel.memory import average_or_step
from engine.policies.common import INITIAL, STEP
from engine.policy import Decision, Given, Lever, Policy, Text, Told, Turn, Why
from engine.text import figure
from engine.why import highest_estimate


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


def high_start(told: Told, chosen: Mapping[str, object]) -> float:
    if told.win_lose:
        return 1.0
    # Told nothing about the size of the means, only infinity is sure to be high enough.
    return told.usual_means[0] + 5 * told.spread if told.usual_means else inf


def explain(decision: Decision) -> Why:
    if decision.pulls[decision.lever] > 0:
        return highest_estimate(decision)
    start = figure(decision.score)
    unheard = Text(
        "Nothing had been heard from it, so it still had its hopeful start of {start}.", start=start
    )
    untried = Text("It was untried, so it still had its hopeful start of {start}.", start=start)
    return Why(unheard if decision.late else untried, decision.estimates)


POLICY = Policy(
    id="optimistic",
    name=Text("Optimistic"),
    idea=Text("Expects a lot from every lever, so each disappointment sends it to another."),
    formula=Text("highest Q, starting high"),
    parameters=(replace(INITIAL, default=high_start, matters=lambda told: True), STEP),
    memory=average_or_step,
    score=score,
    steady=True,
    explain=explain,
)

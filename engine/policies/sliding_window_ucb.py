"""Sliding-window UCB, for machines that change. Garivier and Moulines (2011)."""

from math import inf, sqrt

from engine.kernel.maths import log
from engine.kernel.memory import sliding_window
from engine.policies.common import FORGETFUL_CONFIDENCE, memory_span
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Turn, Why
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    return lever.estimate + given.c * sqrt(log(min(turn.t, given.window)) / lever.pulls)


def explain(decision: Decision) -> Why:
    return average_plus_bonus(decision, Text("It has no pull inside the window, so it counts as untried."))


WINDOW = Parameter(
    "window",
    default=lambda told, chosen: memory_span(told),
    low=1,
    high=10_000_000,
    slider=lambda told: (2, max(200, told.pulls)),
    kind="whole",
    label=Text("Window"),
    help=Text("How many of the latest pulls it remembers."),
)

POLICY = Policy(
    id="sliding-window-ucb",
    name=Text("Sliding-window UCB"),
    idea=Text("UCB that remembers only the latest pulls, so it notices when the machine changes."),
    formula=Text("highest Q + c √(ln min(t, window) / N)\nover the pulls in the window"),
    parameters=(WINDOW, FORGETFUL_CONFIDENCE),
    memory=sliding_window,
    score=score,
    explain=explain,
)

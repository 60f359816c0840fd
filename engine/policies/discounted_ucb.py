"""Discounted UCB, for machines that change. Garivier and Moulines (2011)."""

from math import inf, sqrt

from engine.kernel.maths import log
from engine.kernel.memory import discounted
from engine.policies.common import FORGETFUL_CONFIDENCE, memory_span
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Turn, Why
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    return lever.estimate + given.c * sqrt(log(turn.remembered) / lever.pulls)


def explain(decision: Decision) -> Why:
    return average_plus_bonus(decision, Text("Nothing is remembered of it, so it counts as untried."))


DISCOUNT = Parameter(
    "discount",
    default=lambda told, chosen: 1 - float(f"{1 / memory_span(told):.2g}"),
    high=1.0,
    slider=(0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.9975, 0.999, 0.9995, 0.9999, 1),
    label=Text("Discount"),
    help=Text("How much of its weight an old pull keeps each time a new one is made."),
)

POLICY = Policy(
    id="discounted-ucb",
    name=Text("Discounted UCB"),
    idea=Text("UCB whose memories fade, so it notices when the machine changes."),
    formula=Text("highest Q + c √(ln ΣN / N)\nevery count and sum fades"),
    parameters=(DISCOUNT, FORGETFUL_CONFIDENCE),
    memory=discounted,
    score=score,
    explain=explain,
)

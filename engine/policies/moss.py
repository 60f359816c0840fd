"""MOSS: UCB with no bonus for a lever that has had its share of the run. Audibert and Bubeck (2009)."""

from dataclasses import replace
from math import inf, sqrt

from engine.kernel.maths import log
from engine.policies.common import CONFIDENCE
from engine.policy import Given, Lever, Policy, Text, Turn
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    fair_share = turn.horizon / turn.levers
    return lever.estimate + given.c * sqrt(max(0.0, log(fair_share / lever.pulls)) / lever.pulls)


SIZE = replace(
    CONFIDENCE,
    default=lambda told, chosen: 1.0 if told.win_lose else CONFIDENCE.default_for(told, chosen),
    matters=lambda told: not told.win_lose,
)

POLICY = Policy(
    id="moss",
    name=Text("MOSS"),
    idea=Text("UCB that knows the length of the run, and gives no bonus to a lever that has had its share."),
    formula=Text("highest Q + c √(max(0, ln(T / KN)) / N)\nT = the length of the run"),
    parameters=(SIZE,),
    score=score,
    explain=average_plus_bonus,
)

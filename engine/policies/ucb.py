"""Upper confidence bound. Auer, Cesa-Bianchi and Fischer (2002), whose UCB1 has c = √2."""

from math import inf, sqrt

from engine.kernel.bounds import ucb_bounds
from engine.kernel.maths import log
from engine.policies.common import CONFIDENCE
from engine.policy import Given, Lever, Policy, Text, Turn
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    return lever.estimate + given.c * sqrt(log(turn.t) / lever.pulls)


POLICY = Policy(
    id="ucb",
    name=Text("UCB"),
    idea=Text("Gives each lever the benefit of the doubt: the less it is tried, the larger its bonus."),
    formula=Text("highest Q + c √(ln t / N)"),
    parameters=(CONFIDENCE,),
    score=score,
    bounds=ucb_bounds,  # only for speed: they rule out levers that cannot win
    explain=average_plus_bonus,
)

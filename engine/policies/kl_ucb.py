"""KL-UCB: the highest mean that the evidence cannot rule out. Garivier and Cappé (2011)."""

from math import inf

from engine.kernel.maths import log
from engine.policy import Given, Lever, Policy, Text, Turn
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    return turn.family.largest_mean_within(lever, log(turn.t) / lever.pulls)


POLICY = Policy(
    id="kl-ucb",
    name=Text("KL-UCB"),
    idea=Text("Credits each lever with the best mean that its record cannot rule out."),
    formula=Text("highest q with N × KL(Q, q) ≤ ln t"),
    score=score,
    rising=True,
    explain=average_plus_bonus,
)

"""IMED: pulls the lever that there is least evidence against. Honda and Takemura (2015)."""

from math import inf

from engine.kernel.maths import log
from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why, lever_of
from engine.text import figure
from engine.why import untried, with_ties


def survey(turn: Turn, given: Given) -> float:
    """The highest average."""
    best = -inf
    for number in range(turn.levers):
        other = lever_of(turn, number)
        best = max(best, other.estimate if other.pulls > 0 else -inf)
    return best


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """The lowest index is pulled, so the score is its negative."""
    if lever.pulls == 0:
        return inf
    distance = turn.family.divergence(lever.estimate, turn.overview, turn.family.noise(lever))
    return -(lever.pulls * distance + log(lever.pulls))


def explain(decision: Decision) -> Why:
    sentence = Text(
        "The evidence against it is the weakest: its index {index} is the lowest.",
        index=figure(-decision.score),
    )
    return Why(
        untried(decision) if decision.score == inf else with_ties(sentence, decision), decision.estimates
    )


POLICY = Policy(
    id="imed",
    name=Text("IMED"),
    idea=Text("Weighs the evidence against each lever, and pulls the one that has the least."),
    formula=Text("lowest N × KL(Q, highest Q) + ln N"),
    survey=survey,
    score=score,
    explain=explain,
)

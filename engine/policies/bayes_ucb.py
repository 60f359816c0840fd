"""Bayes-UCB: the top of each lever's plausible range. Kaufmann, Cappé and Garivier (2012)."""

from math import inf

from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why
from engine.text import figure
from engine.why import untried, with_ties


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """The mean that the lever exceeds with chance 1 / t, given its rewards so far."""
    return turn.family.posterior_quantile(lever, 1 / turn.t) if turn.t > 1 else 0.0


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    return turn.family.posterior_centre(lever)


def explain(decision: Decision) -> Why:
    sentence = Text(
        "Its mean has a chance of 1 in {t:,} to be above {bound}, and no other's reaches higher.",
        t=decision.t,
        bound=figure(decision.score, 3),
    )
    return Why(
        untried(decision) if decision.score == inf or decision.t == 1 else with_ties(sentence, decision),
        decision.estimates,
        Text("Possible mean"),
        beliefs=decision.family.beliefs(decision.evidence),
        draws=decision.scores,
    )


POLICY = Policy(
    id="bayes-ucb",
    name=Text("Bayes-UCB"),
    idea=Text("Looks at the top of each lever's plausible range, and ever further up as time goes on."),
    formula=Text("highest quantile of the posterior\nat 1 − 1 / t"),
    score=score,
    belief=belief,
    explain=explain,
)

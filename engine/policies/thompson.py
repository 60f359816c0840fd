"""Thompson sampling. Thompson (1933); see Russo and others, A Tutorial on Thompson Sampling."""

from math import inf

from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why
from engine.text import figure
from engine.why import UNTRIED


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """One draw from what the lever's rewards leave plausible. Each file in engine/rewards says how.

    On win/lose levers it is beta(lever.dice, 1 + wins, 1 + losses).
    """
    return turn.family.posterior_draw(lever)


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    """The centre of the curve that `score` draws from."""
    return turn.family.posterior_centre(lever)


def explain(decision: Decision) -> Why:
    family, seen = decision.family, decision.evidence
    sentence = Text(
        "Its draw {draw} from {curve} is the highest.",
        draw=figure(decision.score, 3 if decision.win_lose else 2),
        curve=family.belief_name(seen, decision.lever),
    )
    return Why(
        UNTRIED if decision.score == inf else sentence,
        decision.estimates,
        Text("Possible mean"),
        beliefs=family.beliefs(seen),
        draws=decision.scores,
    )


POLICY = Policy(
    id="thompson",
    name=Text("Thompson"),
    idea=Text("Imagines a plausible mean for each lever, and pulls the best one it imagined."),
    formula=Text("highest draw from the posterior,\nsuch as Beta(1 + wins, 1 + losses)"),
    score=score,
    belief=belief,
    explain=explain,
)

"""Thompson sampling. Thompson (1933); see Russo and others, A Tutorial on Thompson Sampling."""

from dataclasses import replace
from math import inf

from engine.kernel.bounds import thompson_bounds
from engine.kernel.dice import beta
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Turn, Why
from engine.text import distribution, figure, short
from engine.why import beta_beliefs, untried


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """One draw from what the lever's rewards leave plausible."""
    if turn.family.win_lose:
        wins, losses = lever.total, lever.pulls - lever.total
        return beta(lever.dice, given.prior_wins + wins, given.prior_losses + losses)
    return turn.family.posterior_draw(lever)  # each file in engine/rewards says how


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    """The centre of the curve that `score` draws from."""
    if turn.family.win_lose:
        return (given.prior_wins + lever.total) / (given.prior_wins + given.prior_losses + lever.pulls)
    return turn.family.posterior_centre(lever)


def explain(decision: Decision) -> Why:
    family, seen, given, lever = decision.family, decision.evidence, decision.given, decision.lever
    if decision.win_lose:
        a, b = given.prior_wins + seen.totals, given.prior_losses + seen.pulls - seen.totals
        curve, beliefs = distribution("Beta", short(a[lever]), short(b[lever])), beta_beliefs(a, b)
    else:
        curve, beliefs = family.belief_name(seen, lever), family.beliefs(seen)
    draw = figure(decision.score, 3 if decision.win_lose else 2)
    sentence = Text("Its draw {draw} from {curve} is the highest.", draw=draw, curve=curve)
    return Why(
        untried(decision) if decision.score == inf else sentence,
        decision.estimates,
        Text("Possible mean"),
        beliefs=beliefs,
        draws=decision.scores,
    )


PRIOR_WINS = Parameter(
    "prior_wins",
    default=1.0,
    low=0.05,
    high=1e9,
    slider=(0.5, 500),
    per_lever=True,
    symbol="a",
    label=Text("Prior wins"),
    help=Text("The wins that it credits a lever with before the first pull."),
    refusal=lambda told: (
        None if told.win_lose else Text("its prior counts wins and losses, and these levers pay amounts")
    ),
)
PRIOR_LOSSES = replace(
    PRIOR_WINS,
    name="prior_losses",
    symbol="b",
    label=Text("Prior losses"),
    help=Text("The losses that it charges a lever with before the first pull."),
)

POLICY = Policy(
    id="thompson",
    name=Text("Thompson"),
    idea=Text("Imagines a plausible mean for each lever, and pulls the best one it imagined."),
    formula=Text("highest draw, such as from\nBeta(a + wins, b + losses)"),
    parameters=(PRIOR_WINS, PRIOR_LOSSES),
    score=score,
    bounds=thompson_bounds,  # these two are only for speed: they rule out levers that cannot win
    second_look=True,
    belief=belief,
    explain=explain,
)

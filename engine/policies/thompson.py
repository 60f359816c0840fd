"""Thompson sampling. Thompson (1933); see Russo and others, A Tutorial on Thompson Sampling."""

from math import inf, sqrt

import numpy as np

from engine.kernel.dice import beta, normal
from engine.policies.common import next_win_chance
from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why
from engine.text import figure
from engine.why import UNTRIED, beta_beliefs, normal_beliefs


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if turn.win_lose:
        wins, losses = lever.total, lever.pulls - lever.total
        return beta(lever.dice, 1 + wins, 1 + losses)
    if lever.pulls == 0:
        return inf
    return lever.estimate + lever.noise / sqrt(lever.pulls) * normal(lever.dice)


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    """The centre of the curve that `score` draws from."""
    return next_win_chance(lever, turn, given) if turn.win_lose else lever.estimate


def explain(decision: Decision) -> Why:
    lever, draw = decision.lever, figure(decision.score, 3 if decision.win_lose else 2)
    if decision.win_lose:
        a, b = 1 + decision.totals, 1 + decision.pulls - decision.totals
        curve, beliefs = f"Beta({a[lever]:.0f}, {b[lever]:.0f})", beta_beliefs(a, b)
    else:
        doubt = decision.noise / np.sqrt(np.where(decision.pulls > 0, decision.pulls, np.nan))
        curve = f"Normal({figure(decision.estimates[lever])}, {figure(doubt[lever])}²)"
        beliefs = normal_beliefs(decision.estimates, doubt)
    sentence = Text("Its draw {draw} from {curve} is the highest.", draw=draw, curve=curve)
    return Why(
        UNTRIED if decision.score == inf else sentence,
        decision.estimates,
        Text("Possible mean"),
        beliefs=beliefs,
        draws=decision.scores,
    )


POLICY = Policy(
    id="thompson",
    name=Text("Thompson"),
    idea=Text("Imagines a plausible mean for each lever, and pulls the best one it imagined."),
    formula=Text("highest draw from\nBeta(1 + wins, 1 + losses)\nor Normal(Q, sd² / N)"),
    score=score,
    belief=belief,
    explain=explain,
)

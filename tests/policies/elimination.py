"""Successive elimination, as a user would write it from the manual."""

from math import inf, log, sqrt

from engine.policy import Parameter, Policy, lever_of


def width(lever, turn, given):
    return given.c * sqrt(log(turn.horizon) / lever.pulls) if lever.pulls else inf


def survey(turn, given):
    """The highest lower bound among the levers that are still in."""
    best = -inf
    for number in range(turn.levers):
        other = lever_of(turn, number)
        if not other.notes[0]:
            best = max(best, other.estimate - width(other, turn, given))
    return best


def learn(lever, turn, outcome, given):
    out, since = lever.notes
    if not out and lever.estimate + width(lever, turn, given) < turn.overview:
        return 1.0, float(turn.t)
    return out, since


def score(lever, turn, given):
    return -inf if lever.notes[0] else -lever.pulls / given.pace


POLICY = Policy(
    id="elimination",
    name="Successive elimination",
    parameters=(Parameter("c", default=0.7), Parameter("pace", default=1.0, low=0.1, per_lever=True)),
    survey=survey,
    notes=2,
    learn=learn,
    score=score,
)

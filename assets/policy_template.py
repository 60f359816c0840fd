"""A policy of your own. Save this file, and Leverlab plays the new version at once."""

from math import inf, sqrt

from engine.policy import Given, Lever, Parameter, Policy, Turn


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """Called for every lever before every pull. The lever with the highest score is pulled."""
    # You know lever.pulls, lever.total and lever.estimate, and turn.t, turn.levers and turn.horizon.
    if lever.pulls == 0:
        return inf  # try everything once
    return lever.estimate + given.curiosity / sqrt(lever.pulls)


POLICY = Policy(
    id="my-policy",
    name="My policy",
    score=score,
    parameters=(Parameter("curiosity", default=3.0, low=0.0, high=5.0),),  # each one gets a slider
)

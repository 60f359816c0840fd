"""LinUCB: UCB on a regression of each lever's reward on the visitor. Li, Chu, Langford and Schapire (2010)."""

from engine.kernel.regression import regression
from engine.policies.common import ALPHA, needs_means_near_zero
from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why
from engine.text import figure
from engine.why import with_ties


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """With this memory, the estimate is θ·x and the doubt √(xᵀA⁻¹x)."""
    return lever.estimate + given.alpha * lever.doubt


def explain(decision: Decision) -> Why:
    forecast, total = round(float(decision.estimates[decision.lever]), 2), round(decision.score, 2)
    sentence = Text(
        "Its forecast {forecast} + bonus {bonus} = {total} is the highest.",
        forecast=figure(forecast),
        bonus=figure(total - forecast),
        total=figure(total),
    )
    return Why(with_ties(sentence, decision), decision.estimates, Text("Forecast + bonus"), decision.scores)


POLICY = Policy(
    id="linucb",
    name=Text("LinUCB"),
    idea=Text("Forecasts each lever's reward from the visitor's features, and adds a bonus for doubt."),
    formula=Text("highest θ·x + α √(xᵀA⁻¹x)\nA = I + Σxxᵀ, θ = A⁻¹ Σ Rx"),
    parameters=(ALPHA,),
    memory=regression,
    score=score,
    explain=explain,
    refusal=needs_means_near_zero,
)

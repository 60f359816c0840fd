"""Linear Thompson sampling: draws around a regression on the visitor. Agrawal and Goyal (2013)."""

from engine.kernel.dice import normal
from engine.kernel.regression import regression
from engine.policies.common import ALPHA, needs_means_near_zero
from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why
from engine.text import distribution, figure
from engine.why import normal_beliefs


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """With this memory, the estimate is θ·x and the doubt √(xᵀA⁻¹x)."""
    return lever.estimate + given.alpha * lever.doubt * normal(lever.dice)


def explain(decision: Decision) -> Why:
    doubts, lever = decision.given.alpha * decision.doubts, decision.lever
    curve = distribution("Normal", figure(decision.estimates[lever]), f"{figure(doubts[lever])}²")
    return Why(
        Text("Its draw {draw} from {curve} is the highest.", draw=figure(decision.score), curve=curve),
        decision.estimates,
        Text("Possible mean"),
        beliefs=normal_beliefs(decision.estimates, doubts),
        draws=decision.scores,
    )


POLICY = Policy(
    id="linear-thompson",
    name=Text("Linear Thompson"),
    idea=Text("Forecasts each lever's reward from the visitor's features, and draws around that forecast."),
    formula=Text("highest draw from Normal(θ·x, α² xᵀA⁻¹x)\nA = I + Σxxᵀ, θ = A⁻¹ Σ Rx"),
    parameters=(ALPHA,),
    memory=regression,
    score=score,
    explain=explain,
    refusal=needs_means_near_zero,
)

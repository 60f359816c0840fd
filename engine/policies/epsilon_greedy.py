"""ε-greedy: a coin decides whether to explore. Sutton and Barto, 2nd ed., section 2.2."""

from engine.kernel.memory import average_or_step
from engine.policies.common import INITIAL, STEP
from engine.policy import Given, Lever, Parameter, Policy, Text, Turn
from engine.why import coin_toss


def exploration(turn: Turn, given: Given) -> float:
    return given.epsilon


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


EPSILON = Parameter(
    "epsilon",
    default=0.1,
    high=1.0,
    symbol="ε",
    label=Text("Exploration"),
    help=Text("The chance of pulling any lever instead of the one that looks best."),
)

POLICY = Policy(
    id="epsilon-greedy",
    name=Text("ε-greedy"),
    idea=Text("Mostly pulls the lever that looks best, and now and then any lever."),
    formula=Text("any lever with chance ε,\notherwise highest Q"),
    parameters=(EPSILON, INITIAL, STEP),
    memory=average_or_step,
    exploration=exploration,
    score=score,
    steady=True,
    explain=coin_toss,
)

"""Decaying ε: explores less as it learns. After Auer, Cesa-Bianchi and Fischer (2002)."""

from engine.kernel.memory import average_or_step
from engine.policies.common import INITIAL, STEP
from engine.policy import Given, Lever, Parameter, Policy, Text, Turn
from engine.why import coin_toss


def exploration(turn: Turn, given: Given) -> float:
    return min(1.0, given.c / turn.t)


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


PATIENCE = Parameter(
    "c",
    default=lambda told, chosen: max(1, min(5 * told.levers * told.batch, told.pulls // 10)),
    slider=(0.5, 5000),
    symbol="c",
    label=Text("Patience"),
    help=Text("It only explores for the first c pulls, and less and less after that."),
)

POLICY = Policy(
    id="decaying-epsilon",
    name=Text("Decaying ε"),
    idea=Text("Explores a lot at first, and less with every pull."),
    formula=Text("any lever with chance ε = min(1, c / t),\notherwise highest Q"),
    parameters=(PATIENCE, INITIAL, STEP),
    memory=average_or_step,
    exploration=exploration,
    score=score,
    steady=True,
    explain=coin_toss,
)

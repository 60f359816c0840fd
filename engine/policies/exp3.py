"""Exp3: assumes nothing about the machine. Auer, Cesa-Bianchi, Freund and Schapire (2002)."""

from dataclasses import replace
from math import e, log, sqrt

from engine.policies.common import needs_win_lose
from engine.policy import Decision, Given, Lever, Outcome, Parameter, Policy, Text, Turn, Why
from engine.text import percent
from engine.why import drawn_by_chance


def exploration(turn: Turn, given: Given) -> float:
    return given.gamma


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.note  # the logarithm of its weight, which cannot overflow


def learn(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> float:
    if not outcome.pulled:
        return lever.note
    return lever.note + given.gamma * outcome.reward / (outcome.chance * turn.levers)


def explain(decision: Decision) -> Why:
    why = drawn_by_chance(decision, decision.scores, Text("Log of the weight"))
    if decision.coin >= decision.exploration:
        return why
    gamma = percent(decision.exploration)
    return replace(
        why,
        sentence=Text(
            "On {gamma} of pulls Exp3 ignores its weights and picks any at random. This was one.", gamma=gamma
        ),
    )


GAMMA = Parameter(
    "gamma",
    default=lambda told, chosen: min(0.5, sqrt(told.levers * log(told.levers) / ((e - 1) * told.pulls))),
    high=1.0,
    symbol="γ",
    label=Text("Exploration"),
    help=Text("The share of pulls spread evenly over all levers. It also sets how fast weights grow."),
)

POLICY = Policy(
    id="exp3",
    name=Text("Exp3"),
    idea=Text("Draws by lot from weights that grow with wins. Built for a machine that plays against it."),
    formula=Text("chance π = (1 − γ) w / Σw + γ / K\nln w += γ R / (π K)"),
    parameters=(GAMMA,),
    exploration=exploration,
    score=score,
    softmax=True,
    learn=learn,
    belief=score,
    explain=explain,
    refusal=needs_win_lose,
)

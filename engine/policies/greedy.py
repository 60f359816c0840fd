"""Greedy: only exploits. Sutton and Barto, Reinforcement Learning, 2nd ed., section 2.2."""

from dataclasses import replace

from engine.kernel.memory import average_or_step
from engine.policies.common import INITIAL, STEP
from engine.policy import Given, Lever, Policy, Text, Turn
from engine.why import highest_estimate


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.estimate


POLICY = Policy(
    id="greedy",
    name=Text("Greedy"),
    idea=Text("Always pulls the lever that looks best, so one early win can trap it."),
    formula=Text("highest Q"),
    parameters=(replace(INITIAL, matters=lambda told: True), STEP),
    memory=average_or_step,
    score=score,
    steady=True,
    explain=highest_estimate,
)

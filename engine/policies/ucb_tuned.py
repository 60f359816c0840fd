"""UCB-Tuned: a bonus that follows the variance. Auer, Cesa-Bianchi and Fischer (2002), section 4."""

from math import inf, sqrt

from engine.kernel.maths import log
from engine.policies.common import needs_win_lose
from engine.policy import Given, Lever, Policy, Text, Turn
from engine.why import average_plus_bonus


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    doubt = log(turn.t) / lever.pulls
    variance = lever.estimate * (1 - lever.estimate)
    return lever.estimate + sqrt(doubt * min(1 / 4, variance + sqrt(2 * doubt)))


POLICY = Policy(
    id="ucb-tuned",
    name=Text("UCB-Tuned"),
    idea=Text("UCB with a smaller bonus for levers whose results vary little."),
    formula=Text("highest Q + √(min(¼, V) ln t / N)\nV = variance + √(2 ln t / N)"),
    score=score,
    explain=average_plus_bonus,
    refusal=needs_win_lose,
)

"""Bayes-optimal play of two levers: every possible future worked out in advance. Bellman (1956)."""

from engine.arrays import Floats
from engine.policies.common import needs_win_lose, next_win_chance
from engine.policy import Decision, Given, Lever, Policy, Text, Told, Turn, Why
from engine.text import figure
from engine.theory.optimal_play import solve, table_place

MOST_PULLS = 200


def table(given: Given, told: Told) -> Floats:
    return solve(told.pulls)[1]


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """1 if best play may pull this lever now."""
    others_wins = turn.earned - lever.total
    limit = turn.table[table_place(int(turn.remembered), int(lever.pulls), int(lever.total))]
    return 1.0 if others_wins < limit else 0.0


def explain(decision: Decision) -> Why:
    chances = decision.next_win_chances
    mine, other = chances[decision.lever], chances[1 - decision.lever]
    if decision.ties > 1:
        sentence = Text("Over the pulls left, both are exactly as good. Chance picked one.")
    elif mine >= other:
        sentence = Text(
            "Counting every possible future, it wins most; its next pull wins with chance {chance}.",
            chance=figure(mine),
        )
    else:
        sentence = Text(
            "Its next pull is the weaker ({chance} against {other}), but what it teaches wins more in the pulls left.",
            chance=figure(mine),
            other=figure(other),
        )
    return Why(sentence, chances, Text("Chance of a win"))


def refusal(told: Told) -> Text | None:
    if told.lateness or told.segments:
        return Text("it has worked out only games with no late rewards and no kinds of visitor")
    if told.levers == 2 and told.pulls <= MOST_PULLS and told.batch == 1:
        return needs_win_lose(told)
    return Text("it can work out only two levers, and no more than 200 pulls, made one by one")


POLICY = Policy(
    id="bayes-optimal",
    name=Text("Bayes-optimal"),
    idea=Text("Plays perfectly: on average over all two-lever machines, nothing wins more."),
    formula=Text("most expected wins in the pulls left,\nfrom uniform priors"),
    table=table,
    score=score,
    belief=next_win_chance,
    explain=explain,
    refusal=refusal,
)

"""The Gittins index: the best play when later rewards count less. Gittins (1979)."""

from engine.arrays import Floats
from engine.policies.common import needs_win_lose, next_win_chance
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Told, Turn, Why
from engine.text import figure
from engine.theory.gittins_index import TABLE_PULLS, gittins_table
from engine.why import with_ties


def table(given: Given, told: Told) -> Floats:
    return gittins_table(float(given.discount))


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """Looked up. Past the table's edge, the bonus of a like lever there, shrunk in step with N."""
    pulls = min(lever.pulls, TABLE_PULLS)
    wins = int(lever.total * pulls / max(lever.pulls, 1.0) + 0.5)
    bonus: float = turn.table[int(pulls) * (TABLE_PULLS + 1) + wins] - (1 + wins) / (2 + pulls)
    return next_win_chance(lever, turn, given) + bonus * (2 + pulls) / (2 + lever.pulls)


def explain(decision: Decision) -> Why:
    chances = decision.next_win_chances
    sentence = Text(
        "Its index {index} is the highest: a {chance} chance to win, plus the worth of learning.",
        index=figure(decision.score, 4),
        chance=figure(chances[decision.lever], 4),
    )
    return Why(with_ties(sentence, decision), chances, Text("Gittins index"), decision.scores)


DISCOUNT = Parameter(
    "discount",
    default=lambda told, chosen: 0.9 if told.pulls <= 100 else 0.99,
    high=0.999,
    slider=(0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99, 0.995),
    label=Text("Discount"),
    help=Text("How much the next pull's reward counts, against this one's. More means more exploring."),
)

POLICY = Policy(
    id="gittins",
    name=Text("Gittins"),
    idea=Text("Prices each lever: the sure pay for which it would give that lever up for good."),
    formula=Text("highest Gittins index of\nBeta(1 + wins, 1 + losses)"),
    parameters=(DISCOUNT,),
    table=table,
    score=score,
    belief=next_win_chance,
    explain=explain,
    refusal=needs_win_lose,
)

"""Explore, then commit: the classic A/B test. Lattimore and Szepesvári, Bandit Algorithms, ch. 6."""

from math import inf

from engine.policy import Decision, Given, Lever, Outcome, Parameter, Policy, Text, Turn, Why
from engine.why import highest_estimate

COMMITTED = 1e300


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if turn.late:
        return score_by_the_clock(lever, turn, given)
    tried, rounds = lever.pulls / turn.batch, turn.t / turn.batch / turn.levers
    if tried < min(given.tries, rounds):  # its turn in this round of tries
        return inf
    if tried > given.tries:  # only the winner is ever pulled more often
        return COMMITTED
    return lever.estimate


def score_by_the_clock(lever: Lever, turn: Turn, given: Given) -> float:
    """While rewards are on their way, its counts cannot tell whose turn it is."""
    choice = (turn.t - 1) // int(turn.batch)
    if choice < given.tries * turn.levers:
        return inf if choice % turn.levers == lever.number else lever.estimate
    return lever.note if lever.pulls > 0 else -COMMITTED


def learn(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> float:
    """The note is the lever's average in the test."""
    return lever.estimate if lever.pulls <= given.tries * turn.batch else lever.note


def explain(decision: Decision) -> Why:
    if decision.late:
        testing = Text(
            "Each gets {tries} tries first, and it is this one's turn.", tries=int(decision.given.tries)
        )
        over = Text("The tries are over, and none has done better in those that it has heard of.")
        sentence = testing if decision.score == inf else over
    elif decision.score == inf:
        done, tries = int(decision.pulls[decision.lever] / decision.batch), int(decision.given.tries)
        sentence = Text(
            "Each gets {tries} tries first, and this is its try {number}.",
            tries=tries,
            number=done + 1,
        )
    elif decision.score == COMMITTED:
        sentence = Text("It was best when the tries ended, and the policy has committed to it.")
    else:
        sentence = Text("The tries are over. {reason}", reason=highest_estimate(decision).sentence)
    return Why(sentence, decision.estimates)


TRIES = Parameter(
    "tries",
    default=lambda told, chosen: max(1, round(0.5 * (told.choices / told.levers) ** (2 / 3))),
    low=1,
    high=10_000_000,
    slider=lambda told: (1, max(10, told.choices // told.levers)),
    kind="whole",
    label=Text("Tries"),
    help=Text("How often each lever is pulled before the policy commits."),
)

POLICY = Policy(
    id="explore-then-commit",
    name=Text("Explore then commit"),
    idea=Text("Tests every lever equally, then stays with the winner for good."),
    formula=Text("each lever in turn, then\nthat moment's highest Q"),
    parameters=(TRIES,),
    score=score,
    learn=learn,
    explain=explain,
    explores_first=True,
)

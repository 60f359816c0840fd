"""KL-UCB that tests each lever for a change, and then forgets it. After Besson and Kaufmann (2019).

Their test tries every moment for the change. This one keeps two, as Page's CUSUM would: the starts of the
latest stretches of rewards that have run above, and below, the lever's average.
"""

from math import inf

from engine.kernel.maths import log
from engine.policy import Decision, Given, Lever, Outcome, Parameter, Policy, Text, Turn, Why
from engine.text import percent
from engine.why import average_plus_bonus

SLIGHT = 0.02  # a stretch ends when its KL from the average is below this
Notes = tuple[float, float, float, float]  # the pulls and the total of the high stretch, then of the low one


def exploration(turn: Turn, given: Given) -> float:
    """Only a lever that is pulled can show that it has changed."""
    return given.checks


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    return turn.family.largest_mean_within(lever, log(turn.remembered) / lever.pulls)


def learn(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> Notes:
    high_pulls, high_total, low_pulls, low_total = lever.notes
    if outcome.pulled:
        high_pulls, high_total = stretch(lever, turn, high_pulls + 1, high_total + outcome.reward, 1.0)
        low_pulls, low_total = stretch(lever, turn, low_pulls + 1, low_total + outcome.reward, -1.0)
    return high_pulls, high_total, low_pulls, low_total


def stretch(lever: Lever, turn: Turn, pulls: float, total: float, side: float) -> tuple[float, float]:
    """It goes on while it stands clearly on its side of the lever's average."""
    recent = total / pulls
    distance = turn.family.divergence(recent, lever.estimate, turn.family.noise(lever))
    clear = pulls < lever.pulls and side * (recent - lever.estimate) > 0 and distance > SLIGHT
    return (pulls, total) if clear else (0.0, 0.0)


def forget(lever: Lever, turn: Turn, given: Given) -> bool:
    if lever.number != turn.last_lever:
        return False
    high_pulls, high_total, low_pulls, low_total = lever.notes
    evidence = max(
        for_a_change(lever, turn, high_pulls, high_total), for_a_change(lever, turn, low_pulls, low_total)
    )
    return evidence > given.threshold


def for_a_change(lever: Lever, turn: Turn, pulls: float, total: float) -> float:
    """The log of how much likelier the rewards are with one mean before the stretch and another in it."""
    if pulls == 0:
        return 0.0
    before, noise = lever.pulls - pulls, turn.family.noise(lever)
    earlier = before * turn.family.divergence((lever.total - total) / before, lever.estimate, noise)
    return earlier + pulls * turn.family.divergence(total / pulls, lever.estimate, noise)


def explain(decision: Decision) -> Why:
    why = average_plus_bonus(decision, Text("Nothing is remembered of it, so it counts as untried."))
    if decision.coin >= decision.exploration:
        return why
    sentence = Text(
        "On {share} of pulls it checks any lever for a change. This was one.",
        share=percent(decision.exploration),
    )
    return Why(sentence, why.heights, why.axis, why.tops)


THRESHOLD = Parameter(
    "threshold",
    default=lambda told, chosen: round(max(5.0, log(told.pulls)), 1),
    slider=(2, 30),
    label=Text("Evidence"),
    help=Text(
        "How much evidence of a change makes it forget a lever. Less is quicker, with more false alarms."
    ),
)
CHECKS = Parameter(
    "checks",
    default=0.01,
    high=1.0,
    slider=(0, 0.2),
    label=Text("Spot checks"),
    help=Text("The share of pulls that go to any lever, in case a poor one has become good."),
)

POLICY = Policy(
    id="change-point-ucb",
    name=Text("Change-point UCB"),
    idea=Text("Watches each lever for a change, and forgets that lever's past when it sees one."),
    formula=Text("KL-UCB, which forgets a lever when\ntwo means explain it far better than one"),
    parameters=(THRESHOLD, CHECKS),
    exploration=exploration,
    score=score,
    notes=4,
    learn=learn,
    forget=forget,
    explain=explain,
)

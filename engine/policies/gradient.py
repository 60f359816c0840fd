"""The gradient bandit: learns preferences, not values. Sutton and Barto, 2nd ed., section 2.8."""

from engine.policy import Decision, Given, Lever, Outcome, Parameter, Policy, Text, Turn, Why
from engine.why import drawn_by_chance


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return lever.note  # the preference H; pulled with chance ∝ exp(H)


def learn(lever: Lever, turn: Turn, outcome: Outcome, given: Given) -> float:
    baseline = turn.earned / turn.remembered if given.baseline else 0.0
    pulled = 1.0 if outcome.pulled else 0.0
    return lever.note + given.step * (outcome.reward - baseline) * (pulled - outcome.chance)


def explain(decision: Decision) -> Why:
    return drawn_by_chance(decision, decision.scores, Text("Preference"))


STEP = Parameter(
    "step",
    default=lambda told, chosen: 0.1 / told.spread,
    slider=lambda told: (0.01 / told.spread, 4 / told.spread),
    symbol="α",
    label=Text("Step"),
    help=Text("How strongly one reward moves the preferences."),
)
BASELINE = Parameter(
    "baseline",
    default=True,
    kind="switch",
    label=Text("Baseline"),
    help=Text("Judge each reward against the average so far, and not against zero."),
)

POLICY = Policy(
    id="gradient",
    name=Text("Gradient"),
    idea=Text("Likes a lever more when it pays above average, and draws by lot from its likings."),
    formula=Text("chance π = softmax(H)\nH += α (R − average)(pulled − π)"),
    parameters=(STEP, BASELINE),
    score=score,
    softmax=True,
    learn=learn,
    belief=score,
    explain=explain,
)

"""Random: never learns. The line that every other policy has to beat."""

from engine.policy import Decision, Given, Lever, Policy, Text, Turn, Why


def exploration(turn: Turn, given: Given) -> float:
    return 1.0


def score(lever: Lever, turn: Turn, given: Given) -> float:
    return 0.0


def explain(decision: Decision) -> Why:
    return Why(Text("No reason: each is as likely as any other."), decision.estimates)


POLICY = Policy(
    id="random",
    name=Text("Random"),
    idea=Text("Pulls any lever, whatever it has seen."),
    formula=Text("chance = 1 / K"),
    exploration=exploration,
    score=score,
    explain=explain,
)

"""Top-two Thompson sampling, for naming the best lever. Russo (2016).

The challenger is that of Shang and others (2020): the lever whose record is hardest to tell from the leader's.
"""

from math import inf

from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Turn, Why, lever_of
from engine.why import untried


def survey(turn: Turn, given: Given) -> float:
    """The leader: the lever that Thompson sampling would pull."""
    leader, highest = 0, -inf
    for number in range(turn.levers):
        draw = turn.family.posterior_draw(lever_of(turn, number))
        leader, highest = (number, draw) if draw > highest else (leader, highest)
    return leader


def score(lever: Lever, turn: Turn, given: Given) -> float:
    if lever.pulls == 0:
        return inf
    leader = lever_of(turn, int(turn.overview))
    if lever.number == leader.number:
        return 1.0 if turn.coin < given.beta else -inf
    return -evidence_for(leader, lever, turn)


def evidence_for(leader: Lever, other: Lever, turn: Turn) -> float:
    """That the leader is the better of the two, against the chance that they have one mean."""
    if leader.pulls == 0 or leader.estimate <= other.estimate:
        return 0.0
    family, common = turn.family, (leader.total + other.total) / (leader.pulls + other.pulls)
    above = leader.pulls * family.divergence(leader.estimate, common, family.noise(leader))
    return min(1e300, above + other.pulls * family.divergence(other.estimate, common, family.noise(other)))


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    return turn.family.posterior_centre(lever)


def explain(decision: Decision) -> Why:
    leader = int(decision.overview)
    if decision.score == inf:
        sentence = untried(decision)
    elif decision.lever == leader:
        sentence = Text("It had the highest draw, and the coin chose the leader.")
    else:
        sentence = Text(
            "Number {leader} had the highest draw, but the coin chose its challenger: the one that is hardest to rule out.",
            leader=leader + 1,
        )
    beliefs = decision.family.beliefs(decision.evidence)
    return Why(sentence, decision.estimates, Text("Possible mean"), beliefs=beliefs)


BETA = Parameter(
    "beta",
    default=0.5,
    high=1.0,
    symbol="β",
    label=Text("Leader's share"),
    help=Text("The chance of pulling the leader and not its challenger."),
)

POLICY = Policy(
    id="top-two-thompson",
    name=Text("Top-two Thompson"),
    idea=Text("Gives up reward to be sure of the winner: it also pulls the leader's closest rival."),
    formula=Text("Thompson's lever with chance β,\notherwise its challenger"),
    parameters=(BETA,),
    survey=survey,
    score=score,
    belief=belief,
    explain=explain,
)

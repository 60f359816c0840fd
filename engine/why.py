"""Why this lever? A policy turns the numbers behind one choice into a sentence and a picture."""

from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.kernel.view import Given
from engine.rewards.bernoulli import beta_beliefs as beta_beliefs  # these three for policy files
from engine.rewards.family import Beliefs as Beliefs
from engine.rewards.family import Evidence, Family
from engine.rewards.gaussian import normal_beliefs as normal_beliefs
from engine.text import Text, figure, percent

ESTIMATED_REWARD = Text("Estimated reward")


@dataclass(frozen=True)
class Decision:
    """One choice, with the numbers that the policy had at that moment. Arrays go by lever."""

    t: int
    lever: int
    given: Given
    family: Family
    batch: int
    exploration: float  # the chance of exploring
    coin: float  # it explored if this was below `exploration`
    ties: int  # how many levers had the top score
    pulls: Floats
    totals: Floats
    estimates: Floats
    noise: Floats
    scores: Floats
    chances: Floats  # under a softmax policy
    overview: float = 0.0  # what its `survey` found
    doubts: Floats = field(default_factory=lambda: np.zeros(0))  # if its memory is a regression
    squares: Floats = field(default_factory=lambda: np.zeros(0))  # these two on an observed machine
    largest: float = 0.0
    late: bool = False  # whether rewards can arrive late

    @property
    def win_lose(self) -> bool:
        return self.family.win_lose

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.pulls, self.totals, self.estimates, self.noise, self.squares, self.largest)

    @property
    def next_win_chances(self) -> Floats:
        return (1 + self.totals) / (2 + self.pulls)

    @property
    def score(self) -> float:
        return float(self.scores[self.lever])


@dataclass(frozen=True)
class Why:
    sentence: Text
    heights: Floats  # one bar a lever
    axis: Text = ESTIMATED_REWARD
    tops: Floats | None = None  # the height plus a bonus
    chances: Floats | None = None
    coin: tuple[float, float] | None = None  # the toss, and the chance of exploring
    beliefs: Beliefs | None = None
    draws: Floats | None = None
    in_rewards: bool = True  # the bars can be held against the true means
    moved_to: float | None = None  # the chosen bar after its reward, if the bars are the estimates

    def only(self, levers: list[int]) -> Why:
        """The picture of just these levers, in this order."""
        rows = {"heights": self.heights, "tops": self.tops, "chances": self.chances, "draws": self.draws}
        picked: dict[str, Any] = {
            name: np.asarray(row)[levers] for name, row in rows.items() if row is not None
        }
        beliefs = self.beliefs and Beliefs(self.beliefs.means[levers], self.beliefs.density[levers])
        return replace(self, beliefs=beliefs, **picked)


UNTRIED = Text("It had not been tried, and untried ones go first.")


UNHEARD = Text("Nothing had been heard from it, and such ones go first.")


def untried(decision: Decision) -> Text:
    return UNHEARD if decision.late else UNTRIED


def with_ties(sentence: Text, decision: Decision) -> Text:
    if decision.ties < 2:
        return sentence
    return Text("{reason} {count} are tied, so chance picked one.", reason=sentence, count=decision.ties)


def highest_score(decision: Decision) -> Why:
    """For a policy that brings no explanation of its own."""
    sentence = Text("Its score {score} is the highest.", score=figure(decision.score))
    return Why(with_ties(sentence, decision), decision.scores, Text("Score"), in_rewards=False)


def highest_estimate(decision: Decision) -> Why:
    sentence = Text("Its estimate {estimate} is the highest.", estimate=figure(decision.score))
    return Why(
        untried(decision) if decision.score == inf else with_ties(sentence, decision), decision.estimates
    )


def coin_toss(decision: Decision) -> Why:
    decimals = 2
    while figure(decision.coin, decimals) == figure(decision.exploration, decimals) and decimals < 8:
        decimals += 1
    coin, epsilon = figure(decision.coin, decimals), f"{decision.exploration:.{decimals}g}"
    if decision.coin < decision.exploration:
        sentence = Text(
            "The coin showed {coin}, below ε = {epsilon}: explore, and pick any at random.",
            coin=coin,
            epsilon=epsilon,
        )
    else:
        sentence = Text(
            "The coin showed {coin}, above ε = {epsilon}: exploit. {reason}",
            coin=coin,
            epsilon=epsilon,
            reason=highest_estimate(decision).sentence,
        )
    return Why(sentence, decision.estimates, coin=(decision.coin, decision.exploration))


def average_plus_bonus(decision: Decision, unknown: Text | None = None) -> Why:
    if decision.score == inf:
        return Why(unknown or untried(decision), decision.estimates, Text("Average + bonus"), decision.scores)
    # The bonus takes up the rounding, so that the sum on screen adds up.
    average, total = round(float(decision.estimates[decision.lever]), 2), round(decision.score, 2)
    sentence = Text(
        "Its average {average} + bonus {bonus} = {total} is the highest.",
        average=f"{average:z,.2f}".replace("-", "−"),
        bonus=f"{total - average:z,.2f}".replace("-", "−"),
        total=f"{total:z,.2f}".replace("-", "−"),
    )
    return Why(with_ties(sentence, decision), decision.estimates, Text("Average + bonus"), decision.scores)


def drawn_by_chance(decision: Decision, heights: Floats, axis: Text = ESTIMATED_REWARD) -> Why:
    chance, favourite = decision.chances[decision.lever], int(decision.chances.argmax())
    if chance == decision.chances.min() == decision.chances[favourite]:
        sentence = Text("All had the same chance, {chance}.", chance=percent(chance))
    elif chance == decision.chances[favourite]:
        sentence = Text(
            "It was the favourite in the draw, with a chance of {chance}.", chance=percent(chance)
        )
    else:
        sentence = Text(
            "It won the draw with a chance of {chance}; the favourite, number {favourite}, had {best}.",
            chance=percent(chance),
            favourite=favourite + 1,
            best=percent(decision.chances[favourite]),
        )
    return Why(sentence, heights, axis, chances=decision.chances, in_rewards=axis is ESTIMATED_REWARD)

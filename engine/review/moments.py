"""A review in words: the decisions that mattered most, each with the numbers that the player had."""

from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.review.review import Grade, Review
from engine.scenarios.stories import STORIES
from engine.text import Joined, Text, Unbroken, figure

MOST_MOMENTS = 3


class Moment(NamedTuple):
    decision: int  # its place among the grade's decisions
    cost: float
    when: Text
    reason: Text


def cost_words(cost: float) -> str:
    return figure(cost, 1 if cost >= 0.95 else 2)


def moments_of(grade: Grade) -> list[Moment]:
    """In the order of play. Costly pulls of one lever in a row are one decision."""

    def kind(place: int) -> tuple[Review, int] | None:
        review, turn = grade.decisions[place]
        return (review, review.played.levers[turn]) if review.weights[turn] else None

    runs = [list(places) for key, places in groupby(range(len(grade.decisions)), kind) if key]
    costs = [
        sum(review.costs[turn] for review, turn in map(grade.decisions.__getitem__, run)) for run in runs
    ]
    return [
        Moment(
            runs[n][0],
            costs[n],
            when(grade, runs[n][0], len(runs[n])),
            reason_for(*grade.decisions[runs[n][0]]),
        )
        for n in sorted(np.argsort(np.negative(costs), kind="stable")[:MOST_MOMENTS].tolist())
    ]


def when(grade: Grade, decision: int, pulls: int = 1) -> Text:
    review, turn = grade.decisions[decision]
    if pulls > 1:
        alone, in_hand = Text("Pulls {first:,} to {last:,}"), Text("Hand {hand}, pulls {first:,} to {last:,}")
    else:
        alone, in_hand = Text("Pull {first:,}"), Text("Hand {hand}, pull {first:,}")
    words = in_hand if grade.reviews[1:] else alone
    return words.filled(hand=grade.reviews.index(review) + 1, first=turn + 1, last=turn + pulls)


def name_of(review: Review, lever: int) -> Text:
    return STORIES[review.scenario.machine.story].numbered.filled(number=lever + 1)


def record_of(review: Review, turn: int, lever: int) -> Text:
    record, machine = review.record_before(turn), review.scenario.machine
    if not (pulls := int(record.pulls[lever])):
        return Text("untried")
    if machine.win_lose:
        return STORIES[machine.story].record.filled(won=f"{record.won[lever]:,.0f}", pulls=f"{pulls:,}")
    average = figure(record.averages[lever], 1 if abs(record.averages[lever]) >= 10 else 2)
    if pulls == 1:
        return Text("paid {amount}", amount=average)
    return Text("average {average} in {pulls}", average=average, pulls=f"{pulls:,}")


def reason_for(review: Review, turn: int) -> Text:
    """Why that pull was not the best."""
    levers, paid, scenario = review.played.levers, review.played.paid, review.scenario
    chosen, best = levers[turn], review.best[turn]
    if review.in_hindsight:
        return Text(
            "{best} was truly better than {chosen} then.",
            best=name_of(review, best),
            chosen=name_of(review, chosen),
        )
    facts: dict[str, object] = {
        key: Unbroken(
            Text("{name} ({record})", name=name_of(review, lever), record=record_of(review, turn, lever))
        )
        for key, lever in (("chosen", chosen), ("best", best))
    }
    facts["left"] = left = scenario.told.choices - turn - 1
    record = review.record_before(turn)
    less_known = record.pulls[chosen] < record.pulls[best]
    looked_better = not record.averages[chosen] < record.averages[best] and record.pulls[chosen] > 0
    latest = [
        each < record.averages[best] * scenario.batch
        for lever, each in zip(levers[:turn], paid, strict=False)
        if lever == best
    ]
    if turn > review.played.given and levers[turn - 1] == best and latest[-2:] == [False, True]:
        return Text("One poor result was too little reason to leave {best} for {chosen}.", **facts)
    if looked_better and less_known:
        return Text("{chosen} had too short a record to outweigh {best}.", **facts)
    a_look = 2 * record.pulls[chosen] <= record.pulls[best] and less_known
    if a_look and left < 2:
        return Text(
            "Too little time was left to profit from a look at {chosen}. {best} was the better bet.", **facts
        )
    if a_look:
        return Text(
            "With {left:,} pulls to follow, a look at {chosen} was not worth passing up {best}.", **facts
        )
    if looked_better and record.pulls[chosen] > record.pulls[best] and left > 1:
        return Text(
            "It was too soon to settle on {chosen}. With {left:,} pulls to follow, {best} deserved a look.",
            **facts,
        )
    return Text("{chosen} promised less than {best}.", **facts)


def verdict_on(review: Review, turn: int) -> Text:
    """For any pull, costly or not."""
    name = name_of(review, review.played.levers[turn])
    if review.weights[turn]:
        return Joined(
            reason_for(review, turn), Text("That cost {cost}.", cost=cost_words(review.costs[turn]))
        )
    if review.costs[turn] > review.slight:
        return Text("{name} was nearly as good as the best.", name=name)
    return Text("{name} was as good a choice as any.", name=name)


def summary_of(grade: Grade) -> Text:
    costs = {"cost": cost_words(grade.cost), "random": cost_words(grade.random_cost)}
    if grade.in_hindsight:
        return Joined(
            grade.in_hindsight,
            Text("So this grade goes by regret: {cost}, against {random} for random pulls.", **costs),
        )
    if all(cost <= review.slight for review in grade.reviews for cost in review.costs):
        return Text("Leaving luck aside, these choices gave away nothing that can be measured.")
    return Text(
        "Leaving luck aside, these choices gave away {cost}. Random ones would have given away {random}.",
        **costs,
    )


def grade_words(grade: Grade) -> str:
    return f"{grade.share:.0%}"


def looks_by_time_left(grade: Grade) -> Text | str:
    """For hands of two lengths: how often the first free pull went to the least known lever."""
    looks: dict[int, list[bool]] = {}
    for review in grade.reviews:
        pulls = review.record_before(given := review.played.given).pulls
        looked = pulls[review.played.levers[given]] == pulls.min() < pulls.max()
        looks.setdefault(len(review.costs), []).append(bool(looked))
    if len(looks) != 2:
        return ""
    short, long = (looks[length] for length in sorted(looks))
    return Text(
        "You began by exploring in {short} of {shorts} short hands, and in {long} of {longs} long ones.",
        short=sum(short),
        shorts=len(short),
        long=sum(long),
        longs=len(long),
    )

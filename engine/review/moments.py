"""A review in words: the decisions that mattered most, each with the numbers that the player had."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.one_run.record import Record
from engine.review.review import Grade, Played, Review
from engine.scenarios.machine import Machine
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
    return record_words(review.record_before(turn), lever, review.scenario.machine)


def record_words(record: Record, lever: int, machine: Machine) -> Text:
    if not (pulls := int(record.pulls[lever])):
        return Text("untried")
    if machine.win_lose:
        return STORIES[machine.story].record.filled(won=f"{record.won[lever]:,.0f}", pulls=f"{pulls:,}")
    average = figure(record.averages[lever], 1 if abs(record.averages[lever]) >= 10 else 2)
    if pulls == 1:
        return Text("paid {amount}", amount=average)
    return Text("average {average} in {pulls}", average=average, pulls=f"{pulls:,}")


class Mistake(NamedTuple):
    name: Text
    sentence: Text  # with places for the chosen lever, the best one and the pulls left


FICKLE = Mistake(
    Text("leaving a good lever after one poor result"),
    Text("One poor result was too little reason to leave {best} for {chosen}."),
)
CREDULOUS = Mistake(
    Text("trusting a short record"), Text("{chosen} had too short a record to outweigh {best}.")
)
WASTED_LOOK = Text("exploring when it could not pay")
TOO_LATE = Mistake(
    WASTED_LOOK,
    Text("Too little time was left to profit from a look at {chosen}. {best} was the better bet."),
)
TOO_DEAR = Mistake(
    WASTED_LOOK, Text("With {left:,} pulls to follow, a look at {chosen} was not worth passing up {best}.")
)
HASTY = Mistake(
    Text("settling too soon"),
    Text("It was too soon to settle on {chosen}. With {left:,} pulls to follow, {best} deserved a look."),
)
HEEDLESS = Mistake(Text("pulling a lever with a worse record"), Text("{chosen} promised less than {best}."))


def mistake_at(review: Review, turn: int) -> Mistake:
    played, best, record = review.played, review.best[turn], review.record_before(turn)
    pulls, averages, chosen = record.pulls, record.averages, played.levers[turn]
    left, usual = review.scenario.told.choices - turn - 1, averages[best] * review.scenario.batch
    poor = [
        paid < usual for lever, paid in zip(played.levers[:turn], played.paid, strict=False) if lever == best
    ]
    if turn > played.given and played.levers[turn - 1] == best and poor[-2:] == [False, True]:
        return FICKLE
    looked_better = pulls[chosen] > 0 and not averages[chosen] < averages[best]
    if looked_better and pulls[chosen] < pulls[best]:
        return CREDULOUS
    if 2 * pulls[chosen] <= pulls[best] and pulls[best]:
        return TOO_LATE if left < 2 else TOO_DEAR
    return HASTY if looked_better and pulls[chosen] > pulls[best] and left > 1 else HEEDLESS


def reason_for(review: Review, turn: int) -> Text:
    """Why that pull was not the best."""
    levers = {"chosen": review.played.levers[turn], "best": review.best[turn]}
    if review.in_hindsight:
        names = {key: name_of(review, lever) for key, lever in levers.items()}
        return Text("{best} was truly better than {chosen} then.", **names)
    facts = {
        key: Unbroken(
            Text("{name} ({record})", name=name_of(review, lever), record=record_of(review, turn, lever))
        )
        for key, lever in levers.items()
    }
    return mistake_at(review, turn).sentence.filled(left=review.scenario.told.choices - turn - 1, **facts)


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
        "Leaving luck aside, these choices gave away {cost} points. Random ones would have given away {random}.",
        **costs,
    )


def grade_words(grade: Grade) -> str:
    return f"{grade.share:.0%}"


def looks_in(hands: Iterable[Played], levers: int) -> dict[int, list[bool]]:
    """By the number of free pulls, from few to many: whether each such hand began by exploring."""
    looks: dict[int, list[bool]] = {}
    for hand in hands:
        looks.setdefault(len(hand.levers) - hand.given, []).append(hand.began_by_exploring(levers))
    return dict(sorted(looks.items()))


def looks_by_time_left(grade: Grade) -> Text | str:
    """Only for hands of two lengths."""
    looks = looks_in((review.played for review in grade.reviews), grade.reviews[0].scenario.machine.levers)
    if len(looks) != 2:
        return ""
    short, long = looks.values()
    return Text(
        "You began by exploring in {short} of {shorts} short hands, and in {long} of {longs} long ones.",
        short=sum(short),
        shorts=len(short),
        long=sum(long),
        longs=len(long),
    )

"""How often each way of playing earns three stars on each level: `python -m benchmarks.ladder [GAMES]`.

The ways of playing are rules of thumb that a person could follow.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.ladder.level import Level, bundled_levels
from engine.play.grading import review_of
from engine.play.match import Match
from engine.review.review import Grade
from engine.work import outcome


class Seen(NamedTuple):
    pulls: Floats
    won: Floats
    levers: list[int]
    paid: list[float]
    left: int
    luck: np.random.Generator
    waiting: Floats
    own_kind: Seen | None = None  # with the record for this visitor's kind

    def highest(self, scores: Floats) -> int:
        return int(self.luck.choice(np.flatnonzero(scores == scores.max())))

    def averages(self, untried: float) -> Floats:
        return np.where(self.pulls > 0, self.won / np.maximum(1, self.pulls), untried)

    def other(self) -> int:
        return (self.levers[-1] + 1) % len(self.pulls) if self.levers else 0


Way = Callable[[Seen], int]


def at_random(seen: Seen) -> int:
    return int(seen.luck.integers(len(seen.pulls)))


def in_turn(seen: Seen) -> int:
    return seen.other()


def stay_put(seen: Seen) -> int:
    return seen.levers[-1] if seen.levers else at_random(seen)


def best_average(seen: Seen) -> int:
    return seen.highest(seen.averages(0))


def follow_wins(seen: Seen) -> int:
    """The best record, counting one more win for every lever."""
    return seen.highest((1 + seen.won) / (1.5 + seen.pulls))


def try_all_first(seen: Seen) -> int:
    return seen.highest(seen.averages(np.inf))


def look_if_time(seen: Seen) -> int:
    return try_all_first(seen) if seen.left > 2 else best_average(seen)


def doubt_while_time(seen: Seen) -> int:
    """The record, plus a bonus that shrinks with the lever's pulls and with the time left."""
    return seen.highest((1 + seen.won) / (2 + seen.pulls) + 0.09 * np.sqrt(seen.left) / (1 + seen.pulls))


def whole_record(seen: Seen) -> int:
    return seen.highest(seen.averages(60) + 8 / np.sqrt(1 + seen.pulls))


def chase_last(seen: Seen) -> int:
    return seen.levers[-1] if seen.paid and seen.paid[-1] > np.mean(seen.paid) else seen.other()


def toss_a_coin(seen: Seen) -> int:
    return at_random(seen) if seen.luck.random() < 0.3 else follow_wins(seen)


def leave_after_losses(seen: Seen) -> int:
    """After two losses in a row, or one on a lever that has just been taken up."""
    lost = bool(seen.paid) and not seen.paid[-1]
    patient = seen.levers[-2:] == seen.levers[-1:] * 2 and seen.paid[-2:-1] == [1]
    return seen.other() if lost and not patient else stay_put(seen)


def look_again(seen: Seen) -> int:
    """The lever that paid most when last seen, but first any that has not been seen for ten pulls."""
    latest = {lever: turn for turn, lever in enumerate(seen.levers)}
    turns = np.array([latest.get(lever, -99) for lever in range(len(seen.pulls))])
    if len(seen.levers) - turns.min() > 10:
        return int(turns.argmin())
    return seen.highest(np.array(seen.paid)[turns])


def mind_the_visitor(seen: Seen) -> int:
    return follow_wins(seen.own_kind or seen)


def spread_while_waiting(seen: Seen) -> int:
    """The best record. Where nothing has won yet, the lever that has been pulled least."""
    made = seen.pulls + seen.waiting
    return seen.highest((seen.won + 0.1) / (seen.pulls + 0.5) if seen.won.any() else -made - 2 * seen.pulls)


def wait_for_each(seen: Seen) -> int:
    """Stays on one lever until it has heard from it."""
    return seen.levers[-1] if not seen.pulls[seen.levers[-1]] else follow_wins(seen)


# What each level teaches, and the mistakes that it is about
WAYS: dict[str, tuple[Way, ...]] = {
    "notice": (follow_wins, in_turn),
    "lucky-once": (follow_wins, stay_put),
    "time-left": (look_if_time, try_all_first, best_average),
    "too-many": (follow_wins, try_all_first),
    "doubt": (doubt_while_time, best_average),
    "noise": (whole_record, chase_last),
    "no-coin": (doubt_while_time, toss_a_coin),
    "change": (leave_after_losses, try_all_first),
    "drift": (look_again, try_all_first),
    "visitors": (mind_the_visitor, follow_wins),
    "late-news": (spread_while_waiting, wait_for_each),
    "duel": (doubt_while_time, chase_last),
}


def seen_in(match: Match, luck: np.random.Generator) -> Seen:
    record, you = match.record, match.you
    seen = Seen(record.pulls, record.won, you.levers, you.paid, match.turns_left, luck, record.waiting)
    if (arrivals := match.arrivals) and arrivals.records:
        own = arrivals.records[arrivals.visitor.segment]
        return seen._replace(own_kind=seen._replace(pulls=own.pulls, won=own.won))
    return seen


def grade_of(level: Level, way: Way, seed: int) -> Grade:
    reviews, luck = [], np.random.default_rng(seed)
    for hand in range(len(level.lengths)):
        dealt = outcome(level.dealing(hand, 20 * seed + hand))
        seats = luck.permutation(dealt.scenario.machine.levers).tolist()
        match = Match(dealt.scenario, seats=seats, opening=dealt.opening)
        while match.turns_left:
            match.pull(way(seen_in(match, luck)) if (forced := match.forced_seat) is None else forced)
        reviews.append(outcome(review_of(match, match.you)))
    return Grade(reviews, level.rules.stars)


def main(games: int, *only: str) -> None:
    for level in (level for level in bundled_levels() if level.key in only or not only):
        for way in (*WAYS[level.key], at_random):
            grades = [grade_of(level, way, seed) for seed in range(1000, 1000 + games)]
            three, quantiles = (
                np.mean([g.stars == 3 for g in grades]),
                np.quantile([g.share for g in grades], (0.1, 0.5, 0.9)),
            )
            print(
                f"{level.key:11} {way.__name__:19} three stars in {three:4.0%}; grades",
                *(f"{q:.0%}" for q in quantiles),
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200, *sys.argv[2:])

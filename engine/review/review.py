"""The review of one game: a cost for every pull, and a grade for them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Flags, Floats
from engine.one_run.record import Record
from engine.scenarios.scenario import Scenario
from engine.text import Text

NOTABLE = 0.1  # a pull is costly from this share of what a random one costs on average
MOST_VALUES = 2_000_000
USUAL_STARS = (0.3, 0.6, 0.85)  # the grade that each star takes


@dataclass(frozen=True)
class Played:
    """What a player did and saw. The first `given` pulls were made for them."""

    levers: Sequence[int]
    paid: Sequence[float]
    given: int = 0
    segments: Sequence[int] = ()  # of each visitor, if there are kinds
    known_from: Sequence[int] = ()  # the first turn that knows of each reward, if they come late

    def seen_before(self, turn: int, levers: int) -> tuple[Floats, Floats]:
        """Each lever's pulls and the sum of its rewards."""
        pulled = np.array(self.levers[:turn], int)
        counts, totals = (np.bincount(pulled, each, levers) for each in (None, self.paid[:turn]))
        return counts.astype(float), totals.astype(float)

    def known_at(self, turn: int) -> Played:
        """Only the earlier pulls that had been heard of by then, and that were for the same kind of visitor."""
        kind = self.segments[turn : turn + 1]
        if not self.known_from:
            return self
        known = [
            n for n in range(turn) if self.known_from[n] <= turn and (not kind or self.segments[n] == kind[0])
        ]
        return Played([self.levers[n] for n in known], [self.paid[n] for n in known])

    def began_by_exploring(self, levers: int) -> bool:
        """Whether the first free pull went to the least known lever."""
        pulls, _totals = self.seen_before(self.given, levers)
        return bool(pulls[self.levers[self.given]] == pulls.min() < pulls.max())

    def exploring(self, levers: int) -> Flags:
        """For each pull, whether it went to an untried lever, or past one with a better average."""
        turns, pulled = np.arange(len(self.levers)), np.arange(levers) == np.array(self.levers)[:, None]
        kinds = np.array(self.segments or 0 * turns)
        seen = np.zeros((2, len(turns) + 1, kinds.max() + 1, levers))
        cells = np.minimum(self.known_from or turns + 1, len(turns)), kinds, np.array(self.levers)
        np.add.at(seen[0], cells, 1)
        np.add.at(seen[1], cells, self.paid)
        counts, totals = seen.cumsum(axis=1)[:, turns, kinds]
        averages = np.where(counts > 0, totals / np.maximum(1, counts), -np.inf).round(9)
        return np.asarray((counts[pulled] == 0) | (averages[pulled] < averages.max(axis=1)))


class Review:
    def __init__(
        self, scenario: Scenario, played: Played, in_hindsight: Text | None = None, slight: float = 0.0
    ) -> None:
        """`in_hindsight` says why the values are the true means, if they are. A `slight` cost may be only noise."""
        self.slight = slight
        self.scenario, self.played, self.in_hindsight = scenario, played, in_hindsight
        self.values: list[Floats] = []  # of each lever at each pull; a huge game keeps only the first
        self.best: list[int] = []
        self.costs: list[float] = []
        self.random_costs: list[float] = []  # of a pull at random in the same places

    def add(self, values: Floats) -> None:
        """Those of the next pull."""
        turn = len(self.costs)
        shortfalls = (values.max() - values).round(9) * (turn >= self.played.given)
        self.values += [values] if turn * len(values) < MOST_VALUES else []
        self.best.append(int(values.argmax()))
        self.costs.append(float(shortfalls[self.played.levers[turn]]))
        self.random_costs.append(float(shortfalls.mean()))

    @cached_property
    def weights(self) -> list[float]:
        """Each cost against that of a usual random pull; 0 where it is too small to speak of."""
        usual = sum(self.random_costs) / max(1, len(self.costs) - self.played.given)
        return [cost / usual if cost > max(self.slight, NOTABLE * usual) else 0.0 for cost in self.costs]

    def record_before(self, turn: int) -> Record:
        counts, totals = self.played.known_at(turn).seen_before(turn, self.scenario.machine.levers)
        return Record(counts * self.scenario.batch, totals, *np.zeros((2, len(counts))))


@dataclass(frozen=True)
class Grade:
    """Of one player, over one hand or several."""

    reviews: Sequence[Review]
    bars: Sequence[float] = USUAL_STARS

    @cached_property
    def cost(self) -> float:
        return sum(sum(review.costs) for review in self.reviews)

    @cached_property
    def random_cost(self) -> float:
        return sum(sum(review.random_costs) for review in self.reviews)

    @property
    def share(self) -> float:
        """In whole percent: 1 for the best pull every time, and 0 for pulls that cost as much as random ones."""
        counted = sum(cost for review in self.reviews for cost in review.costs if cost > review.slight)
        return round(max(0.0, 1 - counted / self.random_cost), 2) if counted else 1.0

    @property
    def stars(self) -> int:
        return sum(self.share >= bar for bar in self.bars)

    @property
    def in_hindsight(self) -> Text | None:
        return self.reviews[0].in_hindsight

    @cached_property
    def decisions(self) -> list[tuple[Review, int]]:
        """Every pull that the player chose, with the review that it belongs to."""
        return [(each, turn) for each in self.reviews for turn in range(each.played.given, len(each.costs))]

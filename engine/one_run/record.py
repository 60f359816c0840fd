"""What a player has seen: each lever's record, who has come, and which rewards are on their way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.scenarios.bundled import kinds_of
from engine.scenarios.scenario import Scenario
from engine.simulation.results import Moment
from engine.simulation.simulator import Simulator
from engine.text import Joined, Text, _, figure, listed

MOST_LETTERS = 40


@dataclass(frozen=True)
class Record:
    """What each lever has done for one player. `pulls` are those whose reward has come in."""

    pulls: Floats
    won: Floats
    explored: Floats
    last_paid: Floats
    made: Floats | None = None  # all the pulls, if some are still unheard of

    @property
    def all_pulls(self) -> Floats:
        return self.pulls if self.made is None else self.made

    @property
    def waiting(self) -> Floats:
        return self.all_pulls - self.pulls

    @property
    def averages(self) -> Floats:
        return self.won / np.where(self.pulls > 0, self.pulls, np.nan)

    @property
    def exploited(self) -> Floats:
        return self.all_pulls - self.explored

    def most_pulled(self, count: int, including: Iterable[int] = ()) -> list[int]:
        """So many levers, the most pulled first. Those to include take the last places if they must."""
        ranked, wanted = np.argsort(-self.all_pulls, kind="stable").tolist(), set(including)
        kept = wanted.union([lever for lever in ranked[:count] if lever not in wanted][: count - len(wanted)])
        return [lever for lever in ranked if lever in kept]

    def reordered(self, levers: Sequence[int]) -> Record:
        rows = self.pulls, self.won, self.explored, self.last_paid, self.all_pulls
        return Record(*(row[list(levers)] for row in rows))

    @classmethod
    def blank(cls, levers: int) -> Record:
        return cls(*np.zeros((4, levers)))

    @classmethod
    def of(cls, now: Moment) -> Record:
        return cls(*np.array((now.heard[0].sum(axis=0), now.won, now.explored, now.last_paid, now.pulls)))

    @classmethod
    def from_pulls(cls, pulled: Sequence[int], paid: Sequence[float], levers: int, batch: int) -> Record:
        return cls.by_segment(pulled, paid, [0] * len(pulled), levers, 1, batch)[0]

    @classmethod
    def by_segment(
        cls,
        pulled: Sequence[int],
        paid: Sequence[float],
        segments: Sequence[int],
        levers: int,
        kinds: int,
        batch: int,
    ) -> tuple[Record, ...]:
        cells, size = np.array(segments, int) * levers + np.array(pulled, int), max(1, kinds) * levers
        counts, totals = (
            np.bincount(cells, each, size).reshape(-1, levers).astype(float) for each in (None, paid)
        )
        return tuple(cls(batch * counts[kind], totals[kind], *np.zeros((2, levers))) for kind in range(kinds))


class Visitor(NamedTuple):
    number: int  # from 1
    segment: int
    features: tuple[float, ...]


@dataclass(frozen=True)
class Arrivals:
    visitor: Visitor | None
    kinds: tuple[str, ...] = ()
    records: tuple[Record, ...] = ()  # one for each kind
    late: bool = False
    letters: tuple[tuple[int, int], ...] = ()  # (pull, lever) of the latest rewards on their way
    forecasts: Floats | None = None  # for this visitor's features, from the rewards so far

    @property
    def visitor_words(self) -> str:
        assert self.visitor
        if self.kinds:
            return self.kinds[self.visitor.segment]
        return _("Features: {numbers}", numbers=listed(figure(each, 1) for each in self.visitor.features))

    def reordered(self, levers: Sequence[int]) -> Arrivals:
        return replace(
            self,
            records=tuple(record.reordered(levers) for record in self.records),
            letters=tuple((pull, levers.index(lever)) for pull, lever in self.letters),
            forecasts=None if self.forecasts is None else self.forecasts[list(levers)],
        )


def arrivals_at(simulator: Simulator, t: int, waiting: Moment, number: int) -> Arrivals | None:
    """After pull t, with the visitor who comes next at the moment `waiting`. None on a plain machine."""
    scenario = simulator.scenario
    if not (scenario.machine.has_visitors or scenario.lateness):
        return None
    visitor, kinds = (
        Visitor(number, int(waiting.segment), tuple(waiting.features.tolist())),
        kinds_of(scenario),
    )
    heard = zip(*simulator.now.heard, kinds, strict=False)
    return Arrivals(
        visitor if scenario.machine.has_visitors else None,
        kinds,
        tuple(Record(pulls.copy(), won.copy(), *np.zeros((2, len(won)))) for pulls, won, _kind in heard),
        bool(scenario.lateness),
        tuple(simulator.on_the_way(t, MOST_LETTERS)),
    )


def best_for_each(scenario: Scenario, means: Sequence[Floats]) -> Text:
    """`means` are each segment's."""
    if not 0 < len(means) <= 3:
        return Text("Which one was the best depended on the visitor.")
    sole, shared = (
        Text("For “{kind}”, number {best} was the best."),
        Text("For “{kind}”, none was better than number {best}."),
    )
    return Joined(
        *(
            (sole if (row == row.max()).sum() == 1 else shared).filled(kind=kind, best=int(row.argmax()) + 1)
            for kind, row in zip(kinds_of(scenario), means, strict=True)
        )
    )

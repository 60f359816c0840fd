"""What a simulator has to show, by name. Nothing here can change it."""

from functools import lru_cache
from typing import NamedTuple

from engine.arrays import Floats
from engine.kernel.layout import ARRAYS
from engine.kernel.state import LANES


@lru_cache(maxsize=64)
def kept_places(levers: int, lanes: int = 1) -> dict[str, slice]:
    """Where each array that carries over from pull to pull lies, in the one block that holds them all."""
    places, start = {}, 0
    for field in (field for field in ARRAYS if field.kind.kept):
        by_lever = field.kind.width == LANES
        start += -start % 8 if by_lever else 0  # a vector that straddles two cache lines is slow
        places[field.path] = slice(start, start := start + lanes * (levers if by_lever else 1))
    return places


def kept_size(levers: int, lanes: int = 1) -> int:
    return int(max(place.stop for place in kept_places(levers, lanes).values()))


class Named:
    def __init__(self, path: str, by_lever: bool) -> None:
        self._path, self._by_lever = path, by_lever

    def __get__(self, moment: "Moment", _kind: object = None) -> Floats:
        place = kept_places(moment.levers)[self._path]
        return moment.numbers[..., place if self._by_lever else place.start]


class Moment:
    """A single run as it stands after some pull. Given rows of numbers, it is that many moments at once."""

    def __init__(self, numbers: Floats, levers: int) -> None:
        self.numbers, self.levers = numbers, levers

    # One for each lever: the truth, what happened, and what the policy made of it
    means = Named("world.mean", True)
    pulls = Named("world.pulls", True)
    won = Named("world.won", True)
    explored = Named("world.explored", True)
    last_paid = Named("world.last_paid", True)
    counts = Named("memory.count", True)
    totals = Named("memory.total", True)
    estimates = Named("memory.estimate", True)
    scores = Named("choice.score", True)
    chances = Named("choice.chance", True)
    # Totals, and the latest pull
    regret = Named("world.regret", False)
    earned = Named("memory.earned", False)
    best_pulls = Named("world.best_pulls", False)
    lever = Named("memory.last_lever", False)
    reward = Named("memory.last_reward", False)
    pick = Named("choice.pick", False)
    explore_chance = Named("choice.explore_chance", False)
    coin = Named("choice.coin", False)
    ties = Named("choice.ties", False)


class Pulls(NamedTuple):
    """A column for each figure, with a row for each pull. The last three are running totals."""

    lever: Floats
    reward: Floats
    mean: Floats
    exploring: Floats
    on_best: Floats
    regret: Floats
    earned: Floats
    best_pulls: Floats


class Sums(NamedTuple):
    """Over some runs. The curves are [mark, curve] in the order of CURVES, and the finals [figure, run] in that of FINALS."""

    origins: Floats
    sums: Floats  # of distances to the origins
    squares: Floats
    finals: Floats

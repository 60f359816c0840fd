"""What a simulator has to show, by name. Nothing here can change it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel.layout import ARRAYS
from engine.kernel.state import LANES, Sizes
from engine.kernel.visitors import SHELVED_BY_LANE


@lru_cache(maxsize=64)
def kept_places(sizes: Sizes, lanes: int = 1) -> dict[str, slice]:
    """Where each array that carries over from pull to pull lies, in the one block that holds them all."""
    places, start = {}, 0
    for field in (field for field in ARRAYS if field.kind.kept):
        rows = getattr(sizes, field.kind.rows) if field.kind.width == LANES else 1
        start += -start % 8 if rows > 1 else 0  # a vector that straddles two cache lines is slow
        places[field.path] = slice(start, start := start + lanes * rows)
    return places


def kept_size(sizes: Sizes, lanes: int = 1) -> int:
    return int(max(place.stop for place in kept_places(sizes, lanes).values()))


class Named:
    def __init__(self, path: str, has_rows: bool) -> None:
        self._path, self._has_rows = path, has_rows

    def __get__(self, moment: Moment, _kind: object = None) -> Floats:
        place = moment.places[self._path]
        return moment.numbers[..., place if self._has_rows else place.start]


class Moment:
    """A single run as it stands after some pull. Given rows of numbers, it is that many moments at once.

    The means and the policy's memory are those for the visitor who comes next.
    """

    def __init__(self, numbers: Floats, sizes: Sizes) -> None:
        self.numbers, self.sizes, self.places = numbers, sizes, kept_places(sizes)

    def at(self, rows: Any) -> Moment:
        return Moment(self.numbers[rows], self.sizes)

    @property
    def heard(self) -> tuple[Floats, Floats]:
        """[segment, lever]: how many rewards have been taken in, and their sum."""
        if not self.sizes.heard:
            return self.pulls[None], self.won[None]
        return self._heard.reshape(-1, self.sizes.levers), self._heard_won.reshape(-1, self.sizes.levers)

    def estimates_for(self, segment: int, features: Floats, segments: int) -> Floats:
        """[..., lever]: what the policy expected then for this visitor. There must be rows."""
        levers, size, moments = self.sizes.levers, self.sizes.inputs, len(self.numbers)
        if not (self.sizes.shelves or self.sizes.model):
            return self.estimates
        mine = self._shelves.reshape(moments, -1, segments)[..., segment] if self.sizes.shelves else None
        if mine is not None and not self.sizes.model:
            return mine[:, :levers]
        rows = (
            self._model if mine is None else mine[:, -SHELVED_BY_LANE - self.sizes.model : -SHELVED_BY_LANE]
        )
        model, x = rows.reshape(moments, levers, size + 1, size), features if len(features) else np.ones(1)
        return np.asarray((model[:, :, 0] * (x + model[:, :, 1:] @ x)).sum(axis=-1))

    _heard = Named("visitors.pulls", True)
    _heard_won = Named("visitors.won", True)
    _shelves = Named("visitors.shelves", True)
    _model = Named("memory.model", True)
    # The visitor who comes next
    segment = Named("visitors.segment", False)
    features = Named("visitors.features", True)
    own_pulls = Named("memory.pulls", False)

    # One for each lever: the truth, what happened, and what the policy made of it
    means = Named("world.mean", True)
    pulls = Named("world.pulls", True)
    won = Named("world.won", True)
    explored = Named("world.explored", True)
    last_paid = Named("world.last_paid", True)
    counts = Named("memory.count", True)
    totals = Named("memory.total", True)
    estimates = Named("memory.estimate", True)
    doubts = Named("memory.doubt", True)
    squares = Named("memory.squares", True)
    scores = Named("choice.score", True)
    chances = Named("choice.chance", True)
    # Totals, and the latest pull
    regret = Named("world.regret", False)
    earned = Named("world.earned", False)
    best_pulls = Named("world.best_pulls", False)
    lever = Named("world.lever", False)
    reward = Named("world.reward", False)
    largest = Named("memory.largest", False)
    overview = Named("choice.overview", False)
    pick = Named("choice.pick", False)
    explore_chance = Named("choice.explore_chance", False)
    coin = Named("choice.coin", False)
    ties = Named("choice.ties", False)


class Pulls(NamedTuple):
    """A column for each figure, with a row for each pull. Regret, earned and best pulls are running totals."""

    lever: Floats
    reward: Floats
    mean: Floats
    exploring: Floats
    on_best: Floats
    regret: Floats
    earned: Floats
    best_pulls: Floats
    segment: Floats
    due: Floats  # the pull after which the reward is taken in


class Sums(NamedTuple):
    """Over some runs. The curves are [mark, curve] in the order of CURVES, and the finals [figure, run] in that of FINALS."""

    origins: Floats
    sums: Floats  # of distances to the origins
    squares: Floats
    finals: Floats
    lever_pulls: Floats  # [mark, lever], since the mark before; if they were asked for

"""A policy's parameters as one row of numbers: a value for each, then a value a lever for each that takes a list."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel.state import State


class Givens(NamedTuple):
    kind: Any  # the named tuple that rules get as `given`
    listed: tuple[int, ...] = ()  # the places of those that take a list

    def packed(self, values: Sequence[float | Sequence[float]], levers: int) -> Floats:
        lists = [np.broadcast_to(values[place], levers) for place in self.listed]
        return np.concatenate([[np.ravel(value)[0] for value in values] or [0.0], *lists], dtype=float)

    def of(self, state: State, lever: int) -> Any:
        """As the rules for that lever see them."""
        numbers, count = state.setup.given, len(self.kind._fields)
        values = list(numbers[:count])
        for order, place in enumerate(self.listed):
            values[place] = numbers[count + order * state.levers + lever]
        return self.kind(*values)

    def whole(self, numbers: Floats) -> Any:
        """With an array for each list."""
        values: list[Any] = list(numbers[: len(self.kind._fields)])
        for place, row in zip(
            self.listed, np.split(numbers[len(values) :], len(self.listed) or 1), strict=False
        ):
            values[place] = row
        return self.kind(*values)

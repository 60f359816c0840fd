"""A table for people to read."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import overload


class Readable(Sequence[Sequence[str]]):
    """Its rows are put into words when they are looked at: a window shows twenty of three thousand."""

    def __init__(
        self, header: Sequence[str], length: int, row_at: Callable[[int], Sequence[str]], names: int = 0
    ) -> None:
        self.names = names  # the column that holds words, and not figures; -1 for all
        self.header, self._places, self._row_at = header, range(length), cache(row_at)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> Sequence[str]: ...

    @overload
    def __getitem__(self, index: slice) -> list[Sequence[str]]: ...

    def __getitem__(self, index: int | slice) -> Sequence[str] | list[Sequence[str]]:
        if isinstance(index, slice):
            return [self._row_at(place) for place in self._places[index]]
        return self._row_at(self._places[index])

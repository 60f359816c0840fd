"""A lever's notes, read and written. Machine code has to know the length of a tuple, so each gets its own function."""

from collections.abc import Callable
from functools import cache
from typing import Any

from engine.kernel.state import Memory

MOST_NOTES = 16
Reader = Callable[[Memory, int, int], tuple[float, ...]]
Writer = Callable[[Memory, int, int, Any], None]


@cache
def reader(notes: int) -> Reader:
    if notes == 1:
        return lambda memory, lever, lane: (memory.note[lever, lane],)
    before, last = reader(notes - 1), notes - 1

    def read(memory: Memory, lever: int, lane: int) -> tuple[float, ...]:
        note = (memory.note[last * memory.levers + lever, lane],)
        return before(memory, lever, lane) + note

    return read


def write_one(memory: Memory, lever: int, lane: int, note: float) -> None:
    memory.note[lever, lane] = 1.0 * note


def writer(notes: int) -> Writer:
    return write_one if notes == 1 else tuple_writer(notes)


@cache
def tuple_writer(notes: int) -> Writer:
    def write_none(memory: Memory, lever: int, lane: int, note: Any) -> None:
        pass

    if not notes:
        return write_none
    rest, last = tuple_writer(notes - 1), notes - 1

    def write(memory: Memory, lever: int, lane: int, note: Any) -> None:
        memory.note[last * memory.levers + lever, lane] = 1.0 * note[last]
        rest(memory, lever, lane, note)

    return write

"""Columns of data as CSV, quickly enough for millions of rows."""

import io
from collections.abc import Generator, Iterable
from functools import lru_cache
from typing import Any, TextIO

import msgspec
from numpy.typing import NDArray

from engine.arrays import Columns
from engine.files import write_rows

SLICE = 20_000


def write_columns(file: TextIO, parts: Iterable[Columns]) -> Generator[int]:
    """The parts have the same names. It yields the rows written so far."""
    rows = 0
    for number, part in enumerate(parts):
        if not number:
            write_rows(file, [list(part)])
        for start in range(0, length := len(next(iter(part.values()))), SLICE):
            cells = [spelt(column[start : start + SLICE]) for column in part.values()]
            file.write("\n".join(map(",".join, zip(*cells, strict=True))) + "\n")
            yield rows + min(length, start + SLICE)
        rows += length


def spelt(column: NDArray[Any]) -> list[str]:
    if not column.strides[0]:  # one value throughout
        return [cell(column[0].item())] * len(column)
    if column.dtype.kind == "U":
        return list(map(cell, column.tolist()))
    # msgspec writes numbers several times as fast as `repr`, with the same digits.
    return msgspec.json.encode(column.tolist()).decode()[1:-1].replace("null", "").split(",")


@lru_cache(maxsize=2000, typed=True)
def cell(value: str | float) -> str:
    line = io.StringIO()
    write_rows(line, [[value if value == value else "", ""]])
    return line.getvalue()[:-2]

"""Columns that line up in a terminal, whatever the script."""

import unicodedata
from collections.abc import Sequence


def width_of(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(letter) in "WF" else not unicodedata.combining(letter)
        for letter in text
    )


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column holds names and stands left; the others stand right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        cells = [
            " " * (width - width_of(cell)) + cell for cell, width in zip(figures, widths[1:], strict=True)
        ]
        print("   ".join([name + " " * (widths[0] - width_of(name)), *cells]).rstrip())

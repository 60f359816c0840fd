"""Columns that line up in a terminal, whatever the script."""

from collections.abc import Sequence

from wcwidth import ljust, rjust, wcswidth

from engine.text import printable


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column holds names and stands left; the others stand right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        print(ljust(name, widths[0]), *map(rjust, figures, widths[1:]), sep="   ")

"""Columns that line up in a terminal, whatever the script."""

from wcwidth import ljust, rjust, wcswidth

from engine.readable import Readable


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def print_table(table: Readable) -> None:
    """The first column holds names and stands left; the others stand right."""
    rows = [[printable(cell) for cell in row] for row in (table.header, *table)]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        print(ljust(name, widths[0]), *map(rjust, figures, widths[1:]), sep="   ")

"""A table as text: for a terminal, for Markdown and for LaTeX."""

import re
import unicodedata
from collections.abc import Sequence

from wcwidth import ljust, rjust, wcswidth

from engine.readable import Readable
from engine.text import printable

LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": "$<$",
    ">": "$>$",
    "±": r"$\pm$",
    "−": "$-$",
    "∞": r"$\infty$",
    "×": r"$\times$",
    "[": "{[}",
    "*": "{*}",
    **{letter: f"$\\{unicodedata.name(letter).split()[-1].lower()}$" for letter in "αβγδεζηθικμνξπρστυφχψω"},
    "λ": r"$\lambda$",
}


def lined_up(rows: Sequence[Sequence[str]], gap: str = "   ") -> list[str]:
    """The first column holds names and stands left; the others stand right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    return [
        gap.join((ljust(name, widths[0]), *map(rjust, figures, widths[1:], strict=True)))
        for name, *figures in rows
    ]


def plain_text_of(table: Readable) -> str:
    return "".join(f"{line}\n" for line in lined_up([table.header, *table]))


def markdown_of(table: Readable) -> str:
    header, *rows = (
        [re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", cell) for cell in row] for row in (table.header, *table)
    )
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "".join(f"| {line} |\n" for line in lined_up([header, rule, *rows], " | "))


def latex_of(table: Readable) -> str:
    """It needs no package."""
    signs = str.maketrans(LATEX)
    header, *rows = lined_up(
        [[cell.translate(signs) for cell in row] for row in (table.header, *table)], " & "
    )
    lines = [rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}", r"\hline", rf"{header} \\", r"\hline"]
    return "\n".join([*lines, *(rf"{row} \\" for row in rows), r"\hline", r"\end{tabular}", ""])

"""Each benchmark keeps its own table in the docs up to date."""

import re
from collections.abc import Sequence

from engine.paths import ROOT

PAGE = ROOT / "docs" / "performance.md"


def write_table(name: str, head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """In place of the table that follows the line `<!-- name -->`."""
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    lines.insert(1, "|---" * len(head) + "|")
    print(table := "\n".join(lines), flush=True)
    place = re.compile(rf"(<!-- {name} -->\n\n)(\|.*\n)*")
    page, found = place.subn(lambda old: f"{old[1]}{table}\n", PAGE.read_text(encoding="utf-8"))
    if not found:
        raise LookupError(f"{PAGE.name} has no place for the table {name}")
    PAGE.write_text(page, encoding="utf-8")


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 0.1 else f"{float(f'{seconds:.2g}'):g} s"

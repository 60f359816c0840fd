"""The cells of a sheet, as text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from engine.text import InputError, _

MOST_COLUMNS, MOST_ROWS = 2000, 2_000_000
BLOCK_CELLS = 16_000  # few enough that no single call on a block keeps the window waiting
JOINT = "\0"


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def cell_name(row: int, column: int) -> str:
    return f"{letters(column)}{row + 1}"


def clipped(text: str) -> str:
    """Short enough to quote."""
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else f"{text[:39]}…"


@dataclass(frozen=True)
class Block:
    """Some rows. Each column is one string, which is small and costs the garbage collector nothing."""

    first: int
    height: int
    columns: tuple[str, ...]

    def cells(self, column: int) -> list[str]:
        return self.columns[column].split(JOINT) if column < len(self.columns) else [""] * self.height


@dataclass
class Grid:
    """Rows and columns count from 0, and keep the places that they have in a spreadsheet program."""

    usual_decimal: str = ""  # the decimal mark that the kind of file implies, if it does
    tab: str = ""
    tabs: tuple[str, ...] = ()
    rival_tabs: tuple[str, ...] = ()  # those that hold a table, if several do and none was asked for
    height: int = 0
    width: int = 0
    blocks: list[Block] = field(default_factory=list)

    @property
    def rows_per_block(self) -> int:
        return max(32, BLOCK_CELLS // self.width) if self.width else 100

    def add(self, rows: Sequence[Sequence[str]]) -> None:
        if not rows:
            return
        self.width = max(self.width, *map(len, rows))
        if self.width > MOST_COLUMNS:
            raise InputError(_("The sheet is wider than the limit of {most:,} columns.", most=MOST_COLUMNS))
        if self.height + len(rows) > MOST_ROWS + 1:
            raise InputError(
                _(
                    "The sheet is longer than the limit of {most:,} rows. Add them up by lever first.",
                    most=MOST_ROWS,
                )
            )
        columns = []
        for cells in zip_longest(*rows, fillvalue=""):
            joined = JOINT.join(cells)
            if joined.count(JOINT) >= len(rows):
                joined = JOINT.join(cell.replace(JOINT, "") for cell in cells)
            columns.append(joined)
        self.blocks.append(Block(self.height, len(rows), tuple(columns)))
        self.height += len(rows)

    def pieces(self, column: int, start: int) -> Iterator[tuple[int, list[str]]]:
        """A column from that row down: the first row of each piece, and its cells."""
        for block in self.blocks[self._block_at(start) :]:
            yield max(start, block.first), block.cells(column)[max(0, start - block.first) :]

    def rows(self, start: int, count: int) -> list[list[str]]:
        rows: list[list[str]] = []
        for block in self.blocks[self._block_at(start) :]:
            if len(rows) >= count:
                break
            skipped = max(0, start - block.first)
            columns = [
                block.cells(column)[skipped : skipped + count - len(rows)] for column in range(self.width)
            ]
            rows += ([cell.strip() for cell in row] for row in zip(*columns, strict=True))
        return rows[:count]

    def sample(self, start: int, count: int) -> Iterator[list[str]]:
        """All the rows of a short sheet, or about `count` from all along a long one."""
        pieces = 1 if self.height - start <= count else max(1, min(16, count // 40))
        for piece in range(pieces):
            yield from self.rows(start + piece * (self.height - start) // pieces, count // pieces)

    def transposed(self) -> Grid:
        if self.height > MOST_COLUMNS:
            raise InputError(_("The sheet is wider than the limit of {most:,} columns.", most=MOST_COLUMNS))
        grid = Grid(self.usual_decimal, self.tab, self.tabs)
        grid.add(list(zip(*self.rows(0, self.height), strict=True)))
        return grid

    def _block_at(self, row: int) -> int:
        return max(0, bisect_right(self.blocks, row, key=lambda block: block.first) - 1)

"""Where the table is in the grid, and what a sample of each column looks like."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats
from engine.sheets.cells import SCALES, Number, is_answer, is_date, is_missing, number_in, plain
from engine.sheets.grid import Grid, cell_name, clipped, letters
from engine.sheets.header import TOP_COLUMNS, TOP_ROWS, first_results, header_among, is_units
from engine.sheets.roles import LABELS, Role
from engine.sheets.words import is_summary, roles_in
from engine.text import InputError, _, listed, suggestion

SAMPLED_CELLS = 12_000
LARGEST = 1e18  # beyond every limit, yet safe to add up


@dataclass(frozen=True, eq=False)
class Column:
    place: int
    title: str
    heading: str  # the name of the cell where it begins
    sample: list[str]  # from the same rows in every column; "" where a cell says nothing
    numbers: list[Number | None]

    def __str__(self) -> str:
        return f"“{self.name}” ({self.heading})" if self.title else self.heading

    @property
    def name(self) -> str:
        return clipped(self.title) or letters(self.place)

    @cached_property
    def cells(self) -> list[str]:
        return [plain(cell) for cell in self.sample if cell]

    @cached_property
    def suggests(self) -> frozenset[Role]:
        roles = roles_in(self.title)
        if any(number and number.unit == "%" for number in self.numbers) and roles != {Role.IGNORE}:
            return roles if roles & {Role.SD, Role.MEAN, Role.LEVER} else frozenset({Role.RATE})
        # A workbook stores 12% as 0.12, so under such a title small figures could be either.
        return roles | {Role.RATE} if Role.PERCENT in roles and self.fractions else roles

    @cached_property
    def values(self) -> Floats:
        """NaN where there is no number. 1,234 is taken for the whole number that it could be."""
        values = [
            (min if n.unit in SCALES else max)(n.readings) / SCALES.get(n.unit, 1) if n else np.nan
            for n in self.numbers
        ]
        return np.asarray(np.clip(values, -LARGEST, LARGEST))

    @cached_property
    def figures(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def dated(self) -> bool:
        return 2 * sum(map(is_date, self.cells[:50])) > len(self.cells[:50])

    @cached_property
    def answers(self) -> bool:
        return any(map(is_answer, self.cells[:50]))

    @cached_property
    def numeric(self) -> bool:
        # Half the cells may be spoilt in a column of numbers, but "F" and "M" are no answers.
        share = 0 if self.suggests - set(LABELS) else 0.75 if self.answers else 0.5
        return len(self.figures) >= max(1, share * len(self.cells)) and not self.dated

    @cached_property
    def counts(self) -> bool:
        return not self.answers and bool(((self.figures >= 0) & (self.figures == self.figures.round())).all())

    @cached_property
    def binary(self) -> bool:
        return bool(np.isin(self.figures, (0, 1)).all())

    @cached_property
    def fractions(self) -> bool:
        return bool(((self.figures >= 0) & (self.figures <= 1)).all())

    @cached_property
    def serial(self) -> bool:
        """It numbers the rows. From 0 or 1, it may also start again."""
        steps = np.diff(self.figures)
        return len(steps) > 1 and bool(
            (steps[:20] == 1).all() and (self.figures[0] <= 1 or (steps > 0).all())
        )

    @cached_property
    def grouping(self) -> bool:
        """Few of its cells differ, so they could be names or codes."""
        return 2 <= len(set(self.cells)) <= len(self.cells) / 2 and (
            not self.numeric or self.counts or self.binary
        )


def groups_in(columns: Sequence[Column]) -> list[tuple[str, ...]]:
    """The sampled rows, as far as these columns tell them apart."""
    return [row for row in zip(*(map(plain, column.sample) for column in columns), strict=True) if any(row)]


def names_of_columns(columns: Iterable[Column]) -> str:
    names = list(map(str, columns))
    return listed(names[:12] + ["…"] * (len(names) > 12))


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header_row: int  # from 1, or 0 for none
    start: int
    columns: list[Column]  # those with a title or a cell

    @cached_property
    def decimal(self) -> str:
        """The decimal mark that the sheet's own numbers prove, if they agree on one."""
        marks = {n.mark for column in self.columns if column.numeric for n in column.numbers if n} - {""}
        return marks.pop() if len(marks) == 1 else ""

    @cached_property
    def _by_key(self) -> dict[str, list[Column]]:
        titled: dict[str, list[Column]] = {}
        for column in self.columns:
            titled.setdefault(plain(column.title), []).append(column)
        return {
            key: [c] for c in self.columns for key in (plain(letters(c.place)), str(c.place + 1))
        } | titled

    def column(self, name: str) -> Column:
        """By title, or else by letter or number from 1."""
        found = self._by_key.get(plain(name))
        if not found:
            hint = suggestion(name, [column.name for column in self.columns[:TOP_COLUMNS]])
            raise InputError(_("There is no column “{name}”. {hint}", name=name, hint=hint))
        if found[1:]:
            raise InputError(
                _(
                    "Several columns are called {columns}. Give the letter of one.",
                    columns=names_of_columns(found),
                )
            )
        return found[0]

    def key_for(self, column: Column) -> str:
        """A name that finds this column and no other, and needs no quotes in a command."""
        keys = (column.title * column.title.isidentifier(), letters(column.place), str(column.place + 1))
        return next((key for key in keys if key and self._by_key[plain(key)] == [column]), column.title)


def lay_out(grid: Grid, header_row: int | None) -> Generator[float, None, Layout]:
    top = grid.rows(0, TOP_ROWS)
    header_row = header_among(top) if header_row is None else header_row
    titles, start = [""] * grid.width, header_row or first_results(top)
    if grid.width and 0 < header_row <= grid.height:
        titles, *below = grid.rows(header_row - 1, 2)
        if below and is_units(below[0]):
            titles = [
                f"{title} (%)" if "%" in unit else title for title, unit in zip(titles, below[0], strict=True)
            ]
            start += 1
    # Summaries and repeated titles say nothing about what a column holds.
    rows = []
    for row in grid.sample(start, max(40, SAMPLED_CELLS // max(6, grid.width))):
        rows += [row] if any(row) and row != titles else []
        yield 0.0
    ordinary = [row for row in rows if not any(map(is_summary, row[:3]))]
    rows = ordinary if len(ordinary) > 1 else rows
    columns = []
    for place, title in enumerate(titles):
        if title or any(row[place] for row in rows):
            sample = ["" if is_missing(row[place]) else row[place] for row in rows]
            heading = cell_name(header_row - 1 if header_row else start, place)
            columns.append(Column(place, title, heading, sample, list(map(number_in, sample))))
        yield 0.0
    if not any(column.cells for column in columns):
        raise InputError(
            _("The sheet has no rows of results. It needs names and numbers for at least 2 levers.")
        )
    return Layout(grid, header_row, start, columns)

"""Where the table is in the grid, and what its columns look like."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

from engine.scenarios.machine import MOST_LEVERS
from engine.sheets.cells import Number, is_answer, is_date, is_missing, is_value, number_in, plain
from engine.sheets.grid import Grid, cell_name, clipped, letters
from engine.sheets.header import TOP_COLUMNS, TOP_ROWS, first_results, header_among, is_units
from engine.sheets.roles import Role
from engine.sheets.words import Hint, hint_in, is_summary
from engine.text import InputError, _, listed, suggestion

SAMPLED_CELLS = 12_000


@dataclass(frozen=True)
class Column:
    place: int
    title: str
    heading: str  # the name of the cell where it begins
    cells: list[str]  # a sample, without the empty ones
    numbers: list[Number]
    long: bool  # too long for one row a lever

    @property
    def name(self) -> str:
        return clipped(self.title) or letters(self.place)

    @cached_property
    def hint(self) -> Role | Hint:
        return hint_in(self.title)

    @cached_property
    def dated(self) -> bool:
        return 2 * sum(map(is_date, self.cells[:50])) > len(self.cells[:50])

    @cached_property
    def numeric(self) -> bool:
        # Half the cells may be spoilt in a column of numbers, but "F" and "M" are no answers.
        answers = all(map(is_answer, filter(is_value, self.cells[:50])))
        return bool(self.numbers) and len(self.numbers) >= (0.75 if answers else 0.5) * len(self.cells)

    @property
    def whole(self) -> bool:
        return all(n.unit != "%" and any(value.is_integer() for value in n.readings) for n in self.numbers)

    @property
    def binary(self) -> bool:
        return all(number.readings & {0, 1} for number in self.numbers)

    @property
    def has_percent_signs(self) -> bool:
        return any(number.unit == "%" for number in self.numbers)

    @property
    def fractions(self) -> bool:
        return all(0 <= min(number.readings) <= 1 for number in self.numbers)

    @property
    def serial(self) -> bool:
        """Counts the rows from 0 or 1."""
        values = [min(number.readings) for number in self.numbers[:20]]
        return (
            len(values) > 2 and values[0] in (0, 1) and values == [values[0] + n for n in range(len(values))]
        )

    @cached_property
    def distinct(self) -> int:
        return len(set(map(plain, self.cells)))

    @property
    def repeats(self) -> bool:
        return self.long or self.distinct < len(self.cells)


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header_row: int  # from 1, or 0 for none
    start: int
    columns: list[Column]  # those with a title or a cell

    @cached_property
    def decimal(self) -> str:
        """The decimal mark that the sheet's own numbers prove, if they agree on one."""
        numbers = (number for column in self.columns if column.numeric for number in column.numbers)
        marks = {number.mark for number in numbers} - {""}
        return marks.pop() if len(marks) == 1 else ""

    def column(self, name: str) -> Column:
        """By title, letter or number from 1."""
        keys = [(plain(c.title), plain(letters(c.place)), str(c.place + 1)) for c in self.columns]
        for kind in zip(*keys, strict=True):
            if found := [c for c, key in zip(self.columns, kind, strict=True) if key == plain(name)]:
                if found[1:]:
                    raise InputError(
                        _(
                            "Several columns are called {columns}. Give the letter of one.",
                            columns=names_of_columns(found),
                        )
                    )
                return found[0]
        hint = suggestion(name, [column.name for column in self.columns[:TOP_COLUMNS]])
        raise InputError(_("There is no column “{name}”. {hint}", name=name, hint=hint))


def names_of_columns(columns: list[Column]) -> str:
    names = [f"“{c.name}” ({c.heading})" if c.title else c.heading for c in columns[:6]]
    return listed(names + ["…"] * (len(columns) > 6))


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
    columns = []
    for place, title in enumerate(titles):
        sample = grid.sample(place, start, max(40, SAMPLED_CELLS // max(6, grid.width)))
        cells = [cell for cell in sample if not (is_missing(cell) or is_summary(cell) or cell == title)]
        if title or any(sample):
            numbers = [number for number in map(number_in, cells) if number]
            heading = cell_name(header_row - 1 if header_row else start, place)
            columns.append(Column(place, title, heading, cells, numbers, grid.height > 2 * MOST_LEVERS))
        yield 0.0
    if not any(column.cells for column in columns):
        raise InputError(
            _("The sheet has no rows of results. It needs names and numbers for at least 2 levers.")
        )
    return Layout(grid, header_row, start, columns)

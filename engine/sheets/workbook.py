"""One sheet of a workbook into a grid."""

import io
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from engine.sheets.cells import is_value
from engine.sheets.extent import refuse_sprawl
from engine.sheets.grid import Grid
from engine.text import InputError, _, suggestion

MOST_MERGED_CELLS = 500_000  # finding merged cells takes a second reading, and long exports have none
OPENING_SHARE = 0.6  # of the time; the library gives no sign of its progress


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except InputError, KeyboardInterrupt, GeneratorExit:
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise InputError(
            _(
                "The workbook is damaged, locked or too large ({cause}). Save it again as XLSX or CSV.",
                cause=error,
            )
        ) from None


def read_workbook(data: bytes, tab: str) -> Generator[float, None, Grid]:
    yield 0.0
    with damage_refused():
        yield from refuse_sprawl(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = tuple(
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )
        names = [tab_named(tab, tabs)] if tab else tabs
        load = lru_cache(1)(partial(book.get_sheet_by_name, load_merged_cells=False))
        tables = [name for name in names if holds_table(load(name))]
        sheet = load((tables or names)[0])
        grid = Grid(".", sheet.name, tabs, tuple(tables) if tables[1:] else ())
        rows = (
            merged_rows(book, sheet) if sheet.height * sheet.width <= MOST_MERGED_CELLS else text_rows(sheet)
        )
        while block := list(islice(rows, grid.rows_per_block)):
            grid.add(block)
            yield OPENING_SHARE + (1 - OPENING_SHARE) * min(1, grid.height / (sheet.total_height + 1))
    return grid


def tab_named(name: str, tabs: tuple[str, ...]) -> str:
    for tab in tabs:
        if tab.casefold() == name.casefold():
            return tab
    raise InputError(_("There is no sheet “{name}”. {hint}", name=name, hint=suggestion(name, tabs)))


def text_rows(sheet: CalamineSheet) -> Iterator[list[str]]:
    if sheet.start:
        margin = [""] * sheet.start[1]  # the library keeps the empty rows above a table, but no columns
        for row in sheet.iter_rows(preserve_errors=True):
            yield [*margin, *map(text_of, row)]


def merged_rows(book: CalamineWorkbook, sheet: CalamineSheet) -> Iterator[list[str]]:
    """A name that is merged down several rows belongs to each. A merged figure still counts once."""
    ranges = []
    with suppress(MergedCellsNotSupported):
        ranges = book.get_sheet_by_name(sheet.name, load_merged_cells=True).merged_cell_ranges
    rows = list(text_rows(sheet))
    for (top, left), (bottom, _right) in ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and not is_value(rows[top][left]):
                row[left] = rows[top][left]
    return iter(rows)


def holds_table(sheet: CalamineSheet) -> bool:
    """As against a cover or a page of notes."""
    return sum(any(is_value(text_of(cell)) for cell in row) for row in sheet.to_python(nrows=100)) >= 2


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.value if isinstance(cell, CellError) else str(cell)

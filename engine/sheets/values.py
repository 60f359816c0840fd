"""Whole columns into arrays. Each reader yields the share done, and returns its array."""

import re
import unicodedata
from collections.abc import Callable, Generator
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.scenarios.machine import LARGEST_REWARD, MOST_LEVERS
from engine.sheets.cells import SCALES, Number, is_missing, number_in, plain
from engine.sheets.grid import JOINT, cell_name, clipped
from engine.sheets.layout import Column, Layout
from engine.sheets.roles import COUNTS, RATES, Role, Unsettled
from engine.sheets.words import is_remark, is_statistic, is_summary
from engine.text import InputError, _

Flags = NDArray[np.bool_]
NAMELESS, NO_LEVER = -1, -2
MOST_REMARKS = 20
MAYBE_TOTAL = ("otal", "OTAL", "Sum", "SUM", "esamt", "计", "計", "汇总")  # spares most cells the closer look
THOUSANDS_COMMA = re.compile(r",(?<=\d,)(?<!\b0,)(?=\d{3}\b)")
NOT_BARE = re.compile(r"[^-+0-9.eE\0]")


class Body:
    """The rows under the header. Arrays have a place for each, and `left_out` marks totals and the like."""

    def __init__(self, layout: Layout, decimal: str) -> None:
        self.layout, self.grid, self.start = layout, layout.grid, layout.start
        self.height = self.grid.height - self.start
        self.left_out: Flags = np.zeros(self.height, np.bool_)
        self._chosen_decimal = decimal

    def place(self, row: int, column: Column) -> dict[str, str]:
        """The name and the text of a cell, for a message."""
        row = int(row) + self.start
        return {"cell": cell_name(row, column.place), "text": clipped(self.grid.cell(row, column.place))}

    def _pieces(self, column: Column) -> Generator[tuple[int, list[str]], None, None]:
        for first, cells in self.grid.pieces(column.place, self.start):
            yield first - self.start, cells

    def leave_out(self, column: Column, test: Callable[[str], bool]) -> Generator[float, None, None]:
        """Mark the rows whose cell passes the test. Only totals are looked for before the last few rows."""
        for first, cells in self._pieces(column):
            joined = JOINT.join(cells)
            tail = first + len(cells) > self.height - MOST_REMARKS
            suspects = cells if any(sign in joined for sign in MAYBE_TOTAL) else cells[-MOST_REMARKS:] * tail
            if labels := set(filter(test, set(suspects))):
                self.left_out[first : first + len(cells)] |= np.array([c in labels for c in cells], np.bool_)
            yield first / self.height

    def refuse_overflow(self, column: Column) -> Generator[float, None, None]:
        """A number beyond the last title is most often half of one that a comma has split."""
        for first, cells in self._pieces(column):
            for row, cell in enumerate(cells if any(cells) else (), first):
                if cell.strip().rstrip("% ").isdecimal() and not self.left_out[row]:
                    raise InputError(
                        _(
                            "Cell {cell} holds “{text}”, beyond the last title. "
                            "Give the column a title, or put numbers that contain commas in quotes.",
                            **self.place(row, column),
                        )
                    )
            yield first / self.height

    def levers(self, column: Column) -> Generator[float, None, tuple[list[str], NDArray[np.intp]]]:
        """The names in the order that they appear, and each row's place among them."""
        names: list[str] = []
        by_key: dict[str, int] = {"": NAMELESS}
        by_text: dict[str, int] = {}
        owners = np.empty(self.height, np.intp)
        for first, cells in self._pieces(column):
            for text in [text for text in dict.fromkeys(cells) if text not in by_text]:
                row, key = first + cells.index(text), plain(text)
                key = key.removesuffix(".0") if column.numeric else key.rstrip(".") or key
                if (is_summary(text) and not is_statistic(text)) or (key and self._is_header(row, column)):
                    by_key[key] = NO_LEVER
                elif key not in by_key:
                    by_key[key] = len(names)
                    names.append(unicodedata.normalize("NFC", " ".join(text.split())))
                by_text[text] = by_key[key]
                if len(names) > MOST_LEVERS + MOST_REMARKS:
                    message = _(
                        "By cell {cell} the column has named more than the limit of {most:,} levers.",
                        most=MOST_LEVERS,
                        **self.place(row, column),
                    )
                    raise InputError(message)
            owners[first : first + len(cells)] = np.fromiter(map(by_text.__getitem__, cells), np.intp)
            yield first / self.height
        # "Average" may be a lever between "Good" and "Poor", but after the last one it sums them up.
        last = max(
            (n for n, name in enumerate(names) if not (is_statistic(name) or is_remark(name))), default=0
        )
        closing = [n for n, name in enumerate(names) if n > last and is_statistic(name)]
        self.left_out |= np.isin(owners, [NO_LEVER, *closing])
        return names, owners

    def _is_header(self, row: int, column: Column) -> bool:
        """Files that were joined end to end repeat their titles."""
        if self.grid.cell(self.start + row, column.place) != column.title:
            return False
        return self.grid.rows(self.start + row, 1) == self.grid.rows(self.layout.header_row - 1, 1)

    def numbers(self, column: Column, role: Role) -> Generator[float, None, Floats]:
        """NaN stands for an empty cell, and in the rows left out."""
        reader = NumberReader(role, self._chosen_decimal, self.layout)
        values = np.empty(self.height)
        for first, cells in self._pieces(column):
            rows = slice(first, first + len(cells))
            for row in np.flatnonzero(self.left_out[rows]):
                cells[row] = ""
            try:
                values[rows] = reader.read(cells)
            except BadCell as bad:
                raise bad.refusal(self.place(first + cells.index(bad.text), column)) from None
            yield first / self.height
        self._check_range(values, column, role)
        return values

    def _check_range(self, values: Floats, column: Column, role: Role) -> None:
        if role in RATES:
            wrong, right = (
                (values < 0) | (values > 1),
                _("A rate is from 0 to 1, or from 0% to 100% with the sign."),
            )
        elif role in COUNTS:
            wrong = (values < 0) | (values > 1e15) | (values > np.floor(values))
            right = _("A count is a whole number from 0 up.")
        elif role == Role.SD:
            wrong, right = (values < 0) | (values > LARGEST_REWARD), _("An sd is from 0 to a billion.")
        else:
            wrong, right = np.abs(values) > LARGEST_REWARD, _("A reward is between minus and plus a billion.")
        if wrong.any():
            place = self.place(int(wrong.argmax()), column)
            raise InputError(_("Cell {cell} holds “{text}”. {right}", right=right, **place))


class BadCell(Exception):
    def __init__(self, text: str, right: str, option: str = "") -> None:
        self.text, self._right, self._option = text, right, option

    def refusal(self, place: dict[str, str]) -> InputError:
        message = _("Cell {cell} holds “{text}”. {right}", right=self._right, **place)
        return Unsettled(message, self._option) if self._option else InputError(message)


class NumberReader:
    """Reads the cells of one column, which must agree on their unit."""

    def __init__(self, role: Role, chosen_decimal: str, layout: Layout) -> None:
        self._role, self._proven = role, chosen_decimal or layout.decimal
        self._decimal = self._proven or layout.grid.usual_decimal
        self._units: set[str] = set()

    def read(self, cells: list[str]) -> Floats:
        distinct = dict.fromkeys(cells, 0.0)
        if len(distinct) > 12 and self._role not in RATES and (bare := self._read_bare(cells)) is not None:
            return bare
        for text in distinct:
            distinct[text] = self._value(text)
        return np.fromiter(map(distinct.__getitem__, cells), np.float64, len(cells))

    def _read_bare(self, cells: list[str]) -> Floats | None:
        """The quick way, for a long run of plain numbers in the unit that the column began with."""
        joined = JOINT.join(cells)
        if self._units & SCALES.keys() or (self._decimal != "." and "." in joined):
            return None
        for unit in self._units:
            joined = joined.replace(f" {unit}", "").replace(unit, "")
        if "," in joined and self._decimal:
            joined = joined.replace(",", ".") if self._decimal == "," else THOUSANDS_COMMA.sub("", joined)
        if not NOT_BARE.search(joined) and not (self._role in COUNTS and "." in joined):
            with suppress(ValueError):
                return np.array([float(cell or "nan") for cell in joined.split(JOINT)])
        return None

    def _value(self, text: str) -> float:
        if not (number := number_in(text)):
            if is_missing(text) or text.startswith("# "):
                return np.nan
            raise BadCell(text, _("It must be a number, or yes or no, or empty."))
        value = self._reading(text, number)
        if value and (number.unit or self._role == Role.RATE):
            self._units.add(number.unit)
            if len(self._units) > 1:
                raise BadCell(text, _("The cells above it have another unit; write them all alike."))
        return value / SCALES.get(number.unit, 100 if self._role == Role.PERCENT else 1)

    def _reading(self, text: str, number: Number) -> float:
        readings = number.readings
        if len(readings) == 1:
            return readings.pop()
        if self._role in RATES:
            return min(readings)
        if self._role in COUNTS and not self._proven:
            return max(readings)
        if not self._decimal:
            right = _("Its mark could be for decimals or for thousands. Choose the decimal mark.")
            raise BadCell(text, right, "--decimal point|comma")
        return (min if self._decimal in plain(text) else max)(readings)

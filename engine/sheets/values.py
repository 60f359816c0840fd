"""Whole columns into arrays. Each reader yields the share done, and returns its array."""

import re
import unicodedata
from collections.abc import Container, Generator, Iterator, Sequence
from contextlib import suppress

import numpy as np

from engine.arrays import Flags, Floats, Places
from engine.scenarios.machine import LARGEST_REWARD, MOST_LEVERS
from engine.sheets.cells import SCALES, Number, is_missing, number_in, plain
from engine.sheets.grid import JOINT, cell_name, clipped
from engine.sheets.layout import LARGEST, Column, Layout
from engine.sheets.roles import COUNTS, RATES, Choices, Role, Unsettled
from engine.sheets.totals import NAMELESS
from engine.text import InputError, _

MOST_REMARKS = 20
THOUSANDS_COMMA = re.compile(r",(?<=\d,)(?<!\b0,)(?=\d{3}\b)")
NOT_BARE = re.compile(r"[^-+0-9.eE\0]")


class TooManyNames(InputError):
    pass


class Body:
    """The rows under the header. Arrays have a place for each."""

    def __init__(self, layout: Layout, decimal: str) -> None:
        self.layout, self.grid, self.start = layout, layout.grid, layout.start
        self.height = self.grid.height - self.start
        self._chosen_decimal = decimal

    def row(self, row: int) -> list[str]:
        return self.grid.rows(self.start + row, 1)[0]

    def place(self, row: int, column: Column) -> dict[str, str]:
        """The name and the text of a cell, for a message."""
        return {
            "cell": cell_name(int(row) + self.start, column.place),
            "text": clipped(self.row(row)[column.place]),
        }

    def no_figure(self, row: int, column: Column) -> InputError:
        place = self.place(row, column)
        if is_missing(place["text"]):
            return InputError(_("Cell {cell} has no figure. Fill it in, or remove the row.", **place))
        return BadCell("", _("It must be a number, or yes or no, or empty.")).refusal(place)

    def _pieces(self, column: Column) -> Iterator[tuple[int, list[str]]]:
        for first, cells in self.grid.pieces(column.place, self.start):
            yield first - self.start, cells

    def empty(self, column: Column) -> Flags:
        return np.array([not cell.strip() for _first, cells in self._pieces(column) for cell in cells])

    def refuse_overflow(self, used: Container[Column], left_out: Flags) -> Generator[float]:
        """A number just beyond the last title is most often half of one that a comma has split."""
        last = max((column.place for column in self.layout.columns if column.title), default=-2)
        for column in [c for c in self.layout.columns if c.place == last + 1 and c not in used]:
            for first, cells in self._pieces(column):
                for row, cell in enumerate(cells if any(cells) else (), first):
                    if cell.strip().rstrip("% ").isdecimal() and not left_out[row]:
                        message = _(
                            "Cell {cell} holds “{text}”, beyond the last title. "
                            "Give the column a title, or put numbers that contain commas in quotes.",
                            **self.place(row, column),
                        )
                        raise InputError(message)
                yield 1.0

    def names(
        self, columns: Sequence[Column], most: int = MOST_LEVERS
    ) -> Generator[float, None, tuple[list[str], Places]]:
        """The names in the order that they appear, and each row's place among them."""
        names: list[str] = []
        by_key: dict[tuple[str, ...], int] = {("",) * len(columns): NAMELESS}
        by_text: dict[str, int] = {}
        owners = np.full(self.height, NAMELESS, np.intp)
        for (first, cells), *others in zip(*map(self._pieces, columns), strict=True):
            if others:
                cells = list(map(JOINT.join, zip(cells, *(more for _first, more in others), strict=True)))
            for text in [text for text in dict.fromkeys(cells) if text not in by_text]:
                parts = text.split(JOINT)
                key = tuple(plain(part).removesuffix(".0").rstrip(".") or plain(part) for part in parts)
                by_text[text] = by_key.setdefault(key, len(names))
                if by_text[text] == len(names):
                    names.append(unicodedata.normalize("NFC", " ".join(" / ".join(parts).split())))
                if len(names) > most + MOST_REMARKS:
                    message = _("By cell {cell} the column has more than the limit of {most:,} names.")
                    raise TooManyNames(
                        message.format(most=most, **self.place(first + cells.index(text), columns[0]))
                    )
            owners[first : first + len(cells)] = np.fromiter(map(by_text.__getitem__, cells), np.intp)
            yield first / self.height
        return names, owners

    def numbers(self, column: Column, role: Role) -> Generator[float, None, Floats]:
        """NaN stands for an empty cell, and infinity for text."""
        reader = NumberReader(role, self._chosen_decimal, self.layout)
        values = np.empty(self.height)
        for first, cells in self._pieces(column):
            try:
                values[first : first + len(cells)] = reader.read(cells)
            except BadCell as bad:
                raise bad.refusal(self.place(first + cells.index(bad.text), column)) from None
            yield first / self.height
        return values

    def check(self, column: Column, role: Role, values: Floats) -> None:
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
    def __init__(self, text: str, right: str, *answers: tuple[str, Choices]) -> None:
        self.text, self._right, self._answers = text, right, answers

    def refusal(self, place: dict[str, str]) -> InputError:
        message = _("Cell {cell} holds “{text}”. {right}", right=self._right, **place)
        return Unsettled(message, self._answers) if self._answers else InputError(message)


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
                return np.asarray(
                    np.clip([float(cell or "nan") for cell in joined.split(JOINT)], -LARGEST, LARGEST)
                )
        return None

    def _value(self, text: str) -> float:
        if not (number := number_in(text)):
            return np.nan if is_missing(text) else np.inf
        value = min(LARGEST, max(-LARGEST, self._reading(text, number)))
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
            raise BadCell(
                text,
                _("Its mark could be for decimals or for thousands."),
                (_("It means {value:.12g}.", value=number.with_point), Choices(decimal=".")),
                (_("It means {value:.12g}.", value=number.with_comma), Choices(decimal=",")),
            )
        return (min if self._decimal in plain(text) else max)(readings)

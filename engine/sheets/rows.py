"""The rows that count, with their levers and figures, and the reason why each other row does not."""

from collections.abc import Generator
from enum import IntEnum, auto

import numpy as np

from engine.arrays import Flags, Floats, Places
from engine.sheets.readings import Reading
from engine.sheets.roles import COUNTS, Choices, Role, Unsettled
from engine.sheets.totals import NAMELESS, rounding_of, totals_across_levers, totals_within_levers
from engine.sheets.values import Body
from engine.sheets.words import is_remark, is_statistic, is_summary
from engine.text import InputError, Text, _, listed
from engine.work import within

MOST_ASKED_ABOUT = 60  # rows
MOST_SUMMARIES = 8  # under columns of results
NEARLY_THE_SUM = 0.9


class Why(IntEnum):
    COUNTED = 0
    BLANK = auto()
    TOTAL = auto()
    SUMMARY = auto()
    TITLES = auto()
    NOTE = auto()
    NO_RESULT = auto()
    UNSHARED = auto()
    ASKED = auto()


WHY_WORDS = {
    Why.TOTAL: Text("Left out as the sum of other rows: {rows}."),
    Why.SUMMARY: Text("Left out as a summary of the table: {rows}."),
    Why.TITLES: Text("Left out as repeated titles: {rows}."),
    Why.NOTE: Text("Left out as notes: {rows}."),
    Why.NO_RESULT: Text("Left out for having no result: {rows}."),
    Why.UNSHARED: Text("Left out because not every lever was tried in that day or group: {rows}."),
    Why.ASKED: Text("Left out as you asked: {rows}."),
}


class Rows:
    """Each entry is one row's figures for one lever. Where columns are levers, a row has several entries."""

    def __init__(self, body: Body, reading: Reading, choices: Choices) -> None:
        self.body, self.reading, self._choices = body, reading, choices
        self.left_out = np.zeros(body.height, np.int8)  # a Why for each row
        self.zeros = 0  # empty results that count as 0
        self.names: list[str] = []
        self.places = self.owners = np.zeros(0, np.intp)  # each entry's row and lever
        self.values: dict[Role, Floats] = {}
        self._kept = [number - 1 - body.start for number, counts in choices.rows.items() if counts]

    def read(self) -> Generator[float]:
        body, reading, columns = self.body, self.reading, []
        for number, counts in self._choices.rows.items():
            if not 0 <= number - 1 - body.start < body.height:
                raise InputError(_("Row {row} is not among the results.", row=number))
            self.left_out[number - 1 - body.start] = Why.COUNTED if counts else Why.ASKED
        steps = len(reading.figures) + 1
        self.names, owners = yield from within(body.names(reading.levers), 0, 1 / steps)
        for done, (column, role) in enumerate(reading.figures.items(), 1):
            columns.append((yield from within(body.numbers(column, role), done / steps, (done + 1) / steps)))
        yield from body.refuse_overflow(reading.parts, self.left_out > 0)
        figures = np.array(columns)
        self._fill_blanks(figures[0], owners)
        self._leave_out_rows_without_figures(figures, owners)
        if reading.figures[reading.results] == Role.OWN:
            self.names = [column.title or column.name for column in reading.figures]
            self.owners, self.places = np.nonzero(~np.isnan(figures) & (self.left_out == 0))
            self.values = {Role.OWN: figures[self.owners, self.places]}
        else:
            self.places = np.flatnonzero(self.left_out == 0)
            self.owners = owners[self.places] if reading.levers else np.arange(len(self.places))
            self.values = dict(zip(reading.figures.values(), figures[:, self.places], strict=True))
        self._leave_out_totals()
        for (column, role), values in zip(reading.figures.items(), figures, strict=True):
            body.check(column, role, np.where(self.left_out == 0, values, 0))
        self._name_every_row(owners)

    def leave_out(self, entries: Flags | Places, why: Why) -> None:
        places = np.setdiff1d(self.places[entries], self._kept)
        if len(places):
            self.left_out[places] = why
            kept = self.left_out[self.places] == 0
            self.places, self.owners = self.places[kept], self.owners[kept]
            self.values = {role: values[kept] for role, values in self.values.items()}

    def _is_called_summary(self, place: int) -> bool:
        return any(map(is_summary, self.body.row(place)[:3]))

    def _fill_blanks(self, results: Floats, owners: Places) -> None:
        """Under a column of nothing but yes, an empty cell is the no."""
        column = self.reading.results
        if self.reading.figures[column] != Role.RESULT or not np.isnan(results).any():
            return
        given, choice = np.isfinite(results), self._choices.blank
        known = np.isin(owners, owners[given]) | (np.bincount(owners + 1)[owners + 1] > 1)
        blank = self.body.empty(column) & (owners != NAMELESS) & known & (self.left_out == 0)
        if not choice and blank.any() and results[given].all():
            if (results[given] == 1).all():
                choice = "zero"
            elif blank.sum() > given.sum():
                raise Unsettled(
                    _("Most cells of {column} are empty, and none holds 0.", column=column),
                    [
                        (_("An empty cell means 0."), Choices(blank="zero")),
                        (_("An empty cell was not measured."), Choices(blank="skip")),
                    ],
                )
        if choice == "zero":
            results[blank], self.zeros = 0, int(blank.sum())

    def _leave_out_rows_without_figures(self, figures: Floats, owners: Places) -> None:
        """NaN stands for an empty cell, and infinity for text."""
        open_rows, empty = self.left_out == 0, np.isnan(figures).all(axis=0)
        self.left_out[open_rows & empty] = np.where(owners == NAMELESS, Why.BLANK, Why.NO_RESULT)[
            open_rows & empty
        ]
        spoilt = np.isinf(figures) if Role.OWN in self.reading.figures.values() else ~np.isfinite(figures)
        for place in np.flatnonzero(open_rows & ~empty & spoilt.any(axis=0)).tolist():
            cells = self.body.row(place)
            texts = [cells[column.place] for column in self.reading.figures if cells[column.place]]
            if all(cells[column.place] == column.title for column in self.reading.parts):
                self.left_out[place] = Why.TITLES
            elif self._is_called_summary(place):
                self.left_out[place] = Why.SUMMARY
            elif all(is_remark(text) and (text[0].isalpha() or text[:2] == "# ") for text in texts):
                self.left_out[place] = Why.NOTE
            else:
                column = list(self.reading.figures)[spoilt[:, place].argmax()]
                raise self.body.no_figure(place, column)

    def _amounts(self) -> tuple[Floats, Floats]:
        """The figures that a total would add up, and how far rounding may have moved each."""
        values, (role, *_rest) = self.values, self.reading.figures.values()
        size = values.get(Role.TRIALS, values.get(Role.WEIGHT))
        if role in COUNTS:
            amounts = np.column_stack(list(values.values())[::-1])
        elif size is None:
            amounts = values[role][:, None]
        else:
            slack = 0 if role == Role.RESULT else 2 * rounding_of(values[role])
            return np.column_stack([size, size * values[role]]), np.column_stack([0 * size, size * slack])
        return amounts, np.broadcast_to(0.0, amounts.shape)

    def _leave_out_totals(self) -> None:
        role, levers = self.reading.figures[self.reading.results], self.reading.levers
        if not levers:
            for place in np.unique(self.places)[::-1][:MOST_SUMMARIES].tolist():
                if not self._is_called_summary(place):
                    break
                self.leave_out(self.places == place, Why.SUMMARY)
        if len(self.places) < 3:
            return
        amounts, slack = self._amounts()
        countable = role in (*COUNTS, Role.RESULT) or amounts.shape[1] > 1
        if countable and amounts.max() > 1:
            called = np.array([*map(is_summary, self.names), True])[
                self.owners if levers else 0 * self.owners
            ]
            totals = totals_across_levers(amounts, slack, self.owners, called & bool(levers))
            self._doubt_totals(totals & ~called & ~np.isin(self.places, self._kept))
            self.leave_out(totals, Why.TOTAL)
        for entry in np.flatnonzero(self.owners == NAMELESS)[::-1].tolist():
            if not self._is_called_summary(self.places[entry]):
                break
            self.leave_out(np.array([entry]), Why.SUMMARY)
        if (countable or role == Role.OWN) and (self.owners != NAMELESS).all() and len(self.places):
            amounts, slack = self._amounts()
            ends = totals_within_levers(
                amounts, slack, self.owners, lambda entry: self._is_called_summary(self.places[entry])
            )
            self.leave_out(ends, Why.TOTAL)
        for place in (
            (*self.places[::-1][:MOST_SUMMARIES].tolist(), *self.places[:1].tolist()) if levers else ()
        ):
            self._weigh_up_summary(place, countable)

    def _doubt_totals(self, totals: Flags) -> None:
        """A total closes the table or opens it. A sum in the middle may be a lever, with its parts below it."""
        if not totals[1:].any() or totals[-1] or len(totals) > MOST_ASKED_ABOUT:
            return
        numbers = (self.places + self.body.start + 1).tolist()
        sums = [number for number, total in zip(numbers, totals, strict=True) if total]
        kept = {number: number in sums for number in numbers} if sums[1:] else {sums[0]: True}
        raise Unsettled(
            _("These are sums of other rows: {rows}.", rows=listed(_("row {row}", row=row) for row in sums)),
            [
                (_("Leave the sums out."), Choices(rows=dict.fromkeys(sums, False))),
                (_("The sums are the levers.") if sums[1:] else _("It is a lever."), Choices(rows=kept)),
            ],
        )

    def _weigh_up_summary(self, place: int, countable: bool) -> None:
        """A first or last row that is called a summary, but is not the sum of the others."""
        mine = self.places == place
        if not mine.any() or place in self._kept or mine.all() or (owner := self.owners[mine][0]) == NAMELESS:
            return
        name, at_an_end = self.names[owner], mine[0] or mine[-1]
        if not (at_an_end and is_summary(name)) or np.count_nonzero(self.owners == owner) > 1:
            return
        first = self._amounts()[0][:, 0] if countable else next(iter(self.values.values()))
        figure, others = first[mine][0], first[~mine]
        slack = rounding_of(first) + 0.5 * (countable and figure % 1 == 0)
        if (is_statistic(name) or not countable) and abs(figure - others.mean()) <= slack:
            self.leave_out(mine, Why.SUMMARY)
        elif not countable and abs(figure - others.sum()) <= slack * len(first):
            self.leave_out(mine, Why.TOTAL)
        elif is_statistic(name) or (
            figure >= NEARLY_THE_SUM * others.sum() if countable else others.min() <= figure <= others.max()
        ):
            row = place + self.body.start + 1
            raise Unsettled(
                _(
                    "Row {row} is called “{name}”, but the other rows do not add up to it.",
                    row=row,
                    name=name,
                ),
                [
                    (_("It is a summary. Leave it out."), Choices(rows={row: False})),
                    (_("It is a lever."), Choices(rows={row: True})),
                ],
            )

    def _name_every_row(self, owners: Places) -> None:
        """Every row needs a lever and every lever a row, but a name without figures may be a note."""
        if not self.reading.levers:
            if Role.OWN not in self.values:
                self.owners = np.arange(len(self.places))
            return
        if (nameless := self.owners == NAMELESS).any():
            place = int(self.places[nameless.argmax()])
            message = _(
                "Cell {cell} is empty, so its row belongs to no lever. Name one, or remove the row.",
                **self.body.place(place, self.reading.levers[0]),
            )
            raise InputError(message)
        measured = np.bincount(self.owners, minlength=len(self.names)) > 0
        for absent in np.flatnonzero(~measured):
            places = np.flatnonzero((owners == absent) & (self.left_out == Why.NO_RESULT))
            name = self.names[absent]
            if (
                len(places)
                and places[0] <= self.places.max(initial=0) + 1
                and not is_remark(name)
                and not is_summary(name)
            ):
                raise self.body.no_figure(places[0], self.reading.results)
            self.left_out[places] = Why.NOTE
        self.names = [name for name, kept in zip(self.names, measured, strict=True) if kept]
        self.owners = (np.cumsum(measured) - 1)[self.owners]

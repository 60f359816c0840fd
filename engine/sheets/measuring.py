"""From columns whose roles are known to each lever's mean."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.scenarios.machine import MOST_LEVERS
from engine.sheets.layout import Column, Layout, names_of_columns
from engine.sheets.roles import COUNTS, RATES, Role, Roles
from engine.sheets.values import NAMELESS, Body
from engine.sheets.words import is_remark, is_summary, is_total
from engine.text import InputError, _

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Levers:
    names: list[str]  # empty if the sheet gives none
    means: Floats
    sds: Floats | None  # None for win/lose
    trials: Floats | None  # how much evidence stands behind each mean, if the sheet says


def within(work: Generator[float, None, Outcome], low: float, high: float) -> Generator[float, None, Outcome]:
    """One part of a longer job, its shares moved to their place in the whole."""
    while True:
        try:
            share = next(work)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
        yield low + (high - low) * share


def check_count(levers: int, columns: list[Column]) -> None:
    if not 2 <= levers <= MOST_LEVERS:
        raise InputError(
            _(
                "A machine needs 2 to {most:,} levers, but {columns} gives {count:,}.",
                most=MOST_LEVERS,
                columns=names_of_columns(columns),
                count=levers,
            )
        )


def ends_in_sum(values: Floats) -> bool:
    return bool(np.isclose(values[-1], values[:-1].sum()))


def is_aside(text: str) -> bool:
    """Words under a column of results."""
    return is_summary(text) or (is_remark(text) and text[0].isalpha())


class Measuring:
    def __init__(self, layout: Layout, roles: Roles, decimal: str) -> None:
        self.body = Body(layout, decimal)
        self._layout, self._roles = layout, roles
        self._used = [column for column in layout.columns if column.place in roles]
        self._column = {roles[column.place]: column for column in self._used}
        self._names: list[str] = []
        self._rows = self._owners = np.zeros(0, np.intp)  # the rows that count, and the lever of each

    def levers(self) -> Generator[float, None, Levers]:
        yield from within(self._sift(), 0, 0.1)
        if Role.OWN in self._column:
            return (yield from within(self._from_own_columns(), 0.1, 1))
        values = yield from within(self._read_rows(), 0.1, 1)
        if Role.RESULT in values:
            order = np.argsort(self._owners.astype(np.int16), kind="stable")
            results = np.split(values[Role.RESULT][order], np.cumsum(np.bincount(self._owners))[:-1])
            return from_observations(self._names, results, [self._column[Role.RESULT]] * len(results))
        return (
            self._from_summaries(values) if values.keys() & {*RATES, Role.MEAN} else self._from_counts(values)
        )

    def _sift(self) -> Generator[float, None, None]:
        columns, lever = self._layout.columns, self._column.get(Role.LEVER)
        for column in columns[:3]:
            if column is not lever and (column is columns[0] or not column.numeric):
                test = is_total if lever else is_aside if column in self._used else is_summary
                yield from self.body.leave_out(column, test)
        last_title = max((column.place for column in columns if column.title), default=columns[-1].place)
        beyond = [column for column in columns if column.place > last_title]
        if beyond and beyond[0].place == last_title + 1 and beyond[0].place not in self._roles:
            yield from self.body.refuse_overflow(beyond[0])

    def _from_own_columns(self) -> Generator[float, None, Levers]:
        check_count(len(self._used), self._used)
        results = []
        for done, column in enumerate(self._used):
            reading = self.body.numbers(column, Role.OWN)
            values = yield from within(reading, done / len(self._used), (done + 1) / len(self._used))
            results.append(values[~np.isnan(values)])
        if all(len(each) > 3 and each[-1] > 1 and ends_in_sum(each) for each in results):
            place = self.body.place(np.flatnonzero(~np.isnan(values))[-1], self._used[-1])
            raise InputError(
                _(
                    "The row of cell {cell} adds up the rows above it. Remove it, or label it “Total”.",
                    **place,
                )
            )
        return from_observations([column.title or column.name for column in self._used], results, self._used)

    def _read_rows(self) -> Generator[float, None, dict[Role, Floats]]:
        """The figures of the rows that count. It also finds the names, and whose each row is."""
        body, lever, steps = self.body, self._column.get(Role.LEVER), len(self._used)
        names, owners = (yield from within(body.levers(lever), 0, 1 / steps)) if lever else ([], None)
        values: dict[Role, Floats] = {}
        for role, column in self._column.items():
            if column is not lever:
                done = len(values) + bool(lever)
                values[role] = yield from within(body.numbers(column, role), done / steps, (done + 1) / steps)
        self._rows = np.flatnonzero(~np.all([np.isnan(each) for each in values.values()], axis=0))
        values = {role: each[self._rows] for role, each in values.items()}
        for role, each in values.items():
            if (gaps := np.isnan(each)).any():
                raise self._gap(self._rows[gaps.argmax()], self._column[role])
        if lever is None or owners is None:
            self._owners = np.arange(len(self._rows))
            check_count(len(self._rows), self._used)
            return values
        counts = [each for role, each in values.items() if role in COUNTS]
        if (
            counts
            and len(self._rows) > 2
            and owners[self._rows[-1]] == NAMELESS
            and all(map(ends_in_sum, counts))
        ):
            body.left_out[self._rows[-1]] = True
            self._rows, values = self._rows[:-1], {role: each[:-1] for role, each in values.items()}
        self._assign_rows(lever, names, owners)
        return values

    def _assign_rows(self, lever: Column, names: list[str], owners: NDArray[np.intp]) -> None:
        """Every row needs a lever and every lever a row, but a name without figures may be a note."""
        body = self.body
        if (nameless := owners[self._rows] == NAMELESS).any():
            place = body.place(self._rows[nameless.argmax()], lever)
            raise InputError(
                _("Cell {cell} is empty. It must name the lever of its row, or say “Total”.", **place)
            )
        measured = np.bincount(owners[self._rows], minlength=len(names)) > 0
        for absent in np.flatnonzero(~measured):
            row = int((owners == absent).argmax())
            apart = row > self._rows.max(initial=row) + 1  # under the table, after a blank row
            if not (apart or body.left_out[row] or is_remark(names[absent])):
                raise self._gap(row, next(column for column in self._used if column is not lever))
            body.left_out[row] = True
        self._names = [name for name, kept in zip(names, measured, strict=True) if kept]
        self._owners = (np.cumsum(measured) - 1)[owners[self._rows]]
        check_count(len(self._names), [lever])

    def _gap(self, row: int, column: Column) -> InputError:
        return InputError(
            _("Cell {cell} has no figure. Fill it in, or remove the row.", **self.body.place(row, column))
        )

    def _cell(self, index: int | np.intp, role: Role) -> dict[str, str]:
        """For a message about one of the rows that count."""
        owner = int(self._owners[index])
        name = self._names[owner] if self._names else str(owner + 1)
        return self.body.place(self._rows[index], self._column[role]) | {"name": name}

    def _sums(self, values: Floats) -> Floats:
        return np.bincount(self._owners, values).astype(np.float64)

    def _total_trials(self, trials: Floats, role: Role) -> Floats:
        totals = self._sums(trials)
        if not totals.all():
            place = self._cell((self._owners == totals.argmin()).argmax(), role)
            raise InputError(
                _("“{name}” was never tried (cell {cell}), so it has no rate. Remove its rows.", **place)
            )
        return totals

    def _from_counts(self, values: dict[Role, Floats]) -> Levers:
        part = Role.SUCCESSES if Role.SUCCESSES in values else Role.FAILURES
        given = Role.TRIALS in values
        trials = values[Role.TRIALS] if given else values[Role.SUCCESSES] + values[Role.FAILURES]
        if (excess := values[part] > trials).any():
            raise InputError(
                _(
                    "Cell {cell} counts {text} for “{name}”, in only {trials:,.0f} trials. "
                    "It can be at most that.",
                    trials=trials[excess.argmax()],
                    **self._cell(excess.argmax(), part),
                )
            )
        totals = self._total_trials(trials, Role.TRIALS if given else part)
        wins = values[part] if part == Role.SUCCESSES else trials - values[part]
        return Levers(self._names, self._sums(wins) / totals, None, totals)

    def _from_summaries(self, values: dict[Role, Floats]) -> Levers:
        """Rates, or means and sds. Several rows for one lever are pooled by their trials."""
        role = next(role for role in (*RATES, Role.MEAN) if role in values)
        if Role.TRIALS not in values:
            if (again := self._owners != np.arange(len(self._owners))).any():
                raise InputError(
                    _(
                        "Cell {cell} names “{name}” again. "
                        "Give each lever one row, or add a column of trials to weigh its rows by.",
                        **self._cell(again.argmax(), Role.LEVER),
                    )
                )
            return Levers(self._names, values[role], values.get(Role.SD), None)
        trials = values[Role.TRIALS]
        totals = self._total_trials(trials, Role.TRIALS)
        means = self._sums(trials * values[role]) / totals
        if role != Role.MEAN:
            return Levers(self._names, means, None, totals)
        squares = (
            np.maximum(trials - 1, 0) * values[Role.SD] ** 2
            + trials * (values[role] - means[self._owners]) ** 2
        )
        return Levers(self._names, means, np.sqrt(self._sums(squares) / np.maximum(totals - 1, 1)), totals)


def from_observations(names: list[str], results: list[Floats], columns: list[Column]) -> Levers:
    win_lose = all(((each == 0) | (each == 1)).all() for each in results)
    for name, each, column in zip(names, results, columns, strict=True):
        if len(each) < (1 if win_lose else 2):
            raise InputError(
                _(
                    "“{name}” has too few results in {column}. It takes two to measure a spread.",
                    name=name,
                    column=names_of_columns([column]),
                )
            )
    sds = None if win_lose else np.array([each.std(ddof=1) for each in results])
    return Levers(
        names, np.array([each.mean() for each in results]), sds, np.array([float(len(e)) for e in results])
    )

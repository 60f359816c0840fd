"""From the rows that count to each lever's mean. Every shape of sheet becomes a size and a mean for each row."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from engine.arrays import Floats, Places
from engine.scenarios.machine import MOST_LEVERS
from engine.scenarios.machine_table import MOST_SEGMENTS
from engine.sheets.layout import Column, names_of_columns
from engine.sheets.resampling import observed_unless_gaussian
from engine.sheets.roles import COUNTS, Choices, Role, Unsettled
from engine.sheets.rows import Rows, Why
from engine.sheets.totals import sum_by
from engine.sheets.values import TooManyNames
from engine.text import InputError, _

MOST_STRATA, MOST_SUSPECTS, MOST_COMPARED = 4000, 8, 10


@dataclass(frozen=True)
class Levers:
    names: list[str]  # empty if the sheet gives none
    means: Floats
    sds: Floats | None  # None for win/lose
    observations: Floats | None  # None if the sheet does not say
    trials: Floats | None  # what they are worth, which is less if strata had to be weighed
    observed: list[tuple[Floats, Floats]] = field(
        default_factory=list
    )  # amounts and counts, if no Gaussian fits
    segments: list[tuple[str, float, Floats]] = field(default_factory=list)  # name, share and means


def refusal(rows: Rows, message: str, entry: int | np.intp, column: Column, **more: object) -> InputError:
    owner = int(rows.owners[entry])
    name = rows.names[owner] if rows.names else str(owner + 1)
    return InputError(message.format(name=name, **rows.body.place(rows.places[entry], column), **more))


def sizes_and_means(rows: Rows) -> tuple[Floats, Floats]:
    values, (results, role), *_rest = rows.values, *rows.reading.figures.items()
    sizes = values.get(Role.TRIALS, values.get(Role.WEIGHT, np.ones(len(rows.places))))
    if role not in COUNTS:
        return sizes, values[role]
    sizes = sizes if Role.TRIALS in values else values[Role.SUCCESSES] + values[Role.FAILURES]
    if (excess := values[role] > sizes).any():
        message = _(
            "Cell {cell} counts {text} for “{name}”, in only {trials:,.0f} trials. It can be at most that."
        )
        raise refusal(rows, message, excess.argmax(), results, trials=sizes[excess.argmax()])
    return sizes, (values[role] if role == Role.SUCCESSES else sizes - values[role]) / np.maximum(sizes, 1)


def measure(rows: Rows, given: dict[Column, Role]) -> Generator[float, None, Levers]:
    reading, count = rows.reading, len(rows.names) or len(rows.places)
    if not 2 <= count <= MOST_LEVERS:
        columns = names_of_columns(reading.levers or reading.figures)
        message = _("A machine needs 2 to {most:,} levers, but {columns} gives {count:,}.")
        raise InputError(message.format(most=MOST_LEVERS, columns=columns, count=count))
    observed = bool(rows.values.keys() & {Role.RESULT, Role.OWN})
    counted = observed or bool(rows.values.keys() & COUNTS)
    if not counted and (again := rows.owners != np.arange(len(rows.owners))).any():
        message = _(
            "Cell {cell} names “{name}” again. Give each lever one row, or add a column of trials to weigh its rows by."
        )
        raise refusal(rows, message, again.argmax(), reading.levers[0])
    shares = None
    if within := [column for column, role in given.items() if role == Role.STRATUM]:
        strata = yield from strata_of(rows, within)
        shares = keep_shared_strata(rows, strata, count, within)
    sizes, means = sizes_and_means(rows)
    totals = sum_by(rows.owners, sizes, count)
    amounts = Role.SD in rows.values or (observed and not np.isin(means, (0, 1)).all())
    check_enough(rows, totals, fewest=2 if amounts and observed else 1)
    pooled = sum_by(rows.owners, sizes * means) / totals
    squares = sizes * (means - pooled[rows.owners]) ** 2
    if Role.SD in rows.values:
        squares += (np.maximum(sizes - 1, 0) if counted else 1) * rows.values[Role.SD] ** 2
    sds = np.sqrt(sum_by(rows.owners, squares) / np.maximum(totals - 1, 1)) if amounts else None
    single = amounts and observed and Role.SD not in rows.values
    kept = observed_unless_gaussian(rows.owners, sizes, means, count) if single else []
    if kinds := [column for column, role in given.items() if role == Role.SEGMENT]:
        if within:
            raise InputError(
                _("The levers can be compared within a column, or have kinds of visitor, but not both.")
            )
        return Levers(
            rows.names,
            pooled,
            sds,
            totals if counted else None,
            None,
            kept,
            (yield from segments_of(rows, kinds, count)),
        )
    if shares is not None:
        tried, by_stratum = tabulated(rows, strata, count)
        tried, by_stratum, shares = (each[..., shares > 0] for each in (tried, by_stratum, shares))
        return Levers(rows.names, by_stratum @ shares, sds, totals, 1 / (shares**2 / tried).sum(axis=1))
    suspects = [
        c for c in rows.body.layout.columns if c.grouping and c not in given and c not in reading.parts
    ]
    for column in sorted(suspects, key=lambda c: not is_time(c))[:MOST_SUSPECTS] if reading.levers else ():
        with suppress(TooManyNames):
            refuse_reversal(rows, column, (yield from strata_of(rows, [column])), pooled)
    known = totals if counted else None
    return Levers(rows.names, pooled, sds, known, known, kept)


def segments_of(
    rows: Rows, columns: list[Column], count: int
) -> Generator[float, None, list[tuple[str, float, Floats]]]:
    names, strata = yield from rows.body.names(columns, MOST_STRATA)
    tried, means = tabulated(rows, np.asarray(strata + 1), count)
    names, present = [_("(empty)"), *names], np.flatnonzero(tried.any(axis=0)).tolist()
    if len(present) > MOST_SEGMENTS:
        message = _("{columns} has {count:,} kinds of visitor, and a machine at most {most}.")
        raise InputError(
            message.format(columns=names_of_columns(columns), count=len(present), most=MOST_SEGMENTS)
        )
    for kind in (kind for kind in present if not tried[:, kind].all()):
        message = _("“{name}” has no results for “{kind}”, so its mean for those visitors is unknown.")
        raise InputError(message.format(name=rows.names[int(tried[:, kind].argmin())], kind=names[kind]))
    return [(names[kind], float(tried[:, kind].sum() / tried.sum()), means[:, kind]) for kind in present]


def check_enough(rows: Rows, totals: Floats, fewest: int) -> None:
    lever, columns = int(totals.argmin()), list(rows.reading.figures)
    if totals[lever] < fewest and rows.values.keys() & {Role.RESULT, Role.OWN}:
        message = _("“{name}” has too few results in {column}. It takes two to measure a spread.")
        raise InputError(
            message.format(name=rows.names[lever], column=columns[lever * (Role.OWN in rows.values)])
        )
    if not totals[lever]:
        message = _("“{name}” was never tried (cell {cell}), so it has no rate. Remove its rows.")
        raise refusal(rows, message, (rows.owners == lever).argmax(), columns[-1])


def is_time(column: Column) -> bool:
    return column.dated or Role.STRATUM in column.suggests


def strata_of(rows: Rows, columns: list[Column]) -> Generator[float, None, Places]:
    """For each row of the sheet. An empty cell is a stratum too."""
    _names, strata = yield from rows.body.names(columns, MOST_STRATA)
    return np.asarray(strata + 1)


def tabulated(rows: Rows, strata: Places, count: int) -> tuple[Floats, Floats]:
    """Trials and means by [lever, stratum]. The mean is NaN where there are no trials."""
    (sizes, means), width = sizes_and_means(rows), int(strata.max()) + 1
    cells = rows.owners * width + strata[rows.places]
    tried, won = (sum_by(cells, each, count * width).reshape(count, width) for each in (sizes, sizes * means))
    return tried, won / np.where(tried > 0, tried, np.nan)


def keep_shared_strata(rows: Rows, strata: Places, count: int, columns: list[Column]) -> Floats:
    """Returns each stratum's share of all the trials, by which every lever then weighs it."""
    tried, _means = tabulated(rows, strata, count)
    traffic = tried.sum(axis=0) * tried.all(axis=0)
    if not traffic.any():
        raise InputError(
            _(
                "No value of {columns} has results for every lever, so they cannot be compared within it.",
                columns=names_of_columns(columns),
            )
        )
    rows.leave_out(traffic[strata[rows.places]] == 0, Why.UNSHARED)
    return np.asarray(traffic / traffic.sum())


def refuse_reversal(rows: Rows, column: Column, strata: Places, pooled: Floats) -> None:
    """Simpson's paradox: the sums mislead when the levers had different shares of the good and bad days."""
    tried, means = tabulated(rows, strata, len(pooled))
    for other in range(len(pooled)) if len(pooled) <= MOST_COMPARED else (pooled.argmax(), pooled.argmin()):
        leads = (means - means[other]) * np.sign(pooled[other] - pooled)[:, None]
        if (reversed_ := ((leads > 0).sum(axis=1) >= 2) & ~(leads < 0).any(axis=1)).any():
            higher, lower = sorted((int(reversed_.argmax()), int(other)), key=lambda lever: pooled[lever])
            message = _(
                "“{one}” is above “{other}” for every value of {column} that they share, but below it in the sums, "
                "because their trials were spread differently. The sums would name the wrong winner.",
                one=rows.names[higher],
                other=rows.names[lower],
                column=column,
            )
            key, answers = rows.body.layout.key_for(column), []
            if tried.all(axis=0).any():
                within = _("Compare the levers within each value of {column}.", column=column)
                answers.append((within, Choices(roles={key: Role.STRATUM})))
            if not is_time(column) or not answers:
                regardless = _(
                    "Use the sums all the same, as {column} is itself an effect of the lever.", column=column
                )
                answers.append((regardless, Choices(roles={key: Role.IGNORE})))
            raise Unsettled(message, answers)

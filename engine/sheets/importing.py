"""From a grid to a scenario, with an account of what was read, or to a question."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.sheets.files import read_sheet
from engine.sheets.grid import Grid, clipped
from engine.sheets.header import stands_apart
from engine.sheets.layout import Layout, lay_out, names_of_columns
from engine.sheets.measuring import Levers, is_time, measure
from engine.sheets.readings import Reading, Readings, in_words
from engine.sheets.roles import LABELS, Choices, Role, Roles, Unsettled
from engine.sheets.rows import WHY_WORDS, Rows
from engine.sheets.values import Body
from engine.sheets.words import RUNNING, is_own_name, roles_in
from engine.text import InputError, Joined, _, listed
from engine.work import within

LENGTHS = (1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
SHOWN_ROWS, MOST_ANSWERS, MOST_LISTED = 50, 6, 8
TALLEST_ON_ITS_SIDE, MOST_TRIED_CELLS = 30, 50_000
READING_SHARE = 0.7  # of the time that a large sheet takes; the rest goes to `interpret`


@dataclass
class Interpretation:
    """Either a scenario or a refusal, and whatever was understood before it."""

    grid: Grid | None = None
    layout: Layout | None = None
    first_rows: list[list[str]] = field(default_factory=list)
    roles: Roles = field(default_factory=dict)
    levers: Levers | None = None
    left_out: list[int] = field(default_factory=list)  # among the first rows, from 1
    columns_read: str = ""
    rows_read: list[str] = field(default_factory=list)
    scenario: Scenario | None = None
    refusal: InputError | None = None

    @property
    def best(self) -> list[int]:
        means = self.scenario.machine.means if self.scenario else ()
        return [lever for lever, mean in enumerate(means) if mean == max(means)]

    @property
    def account(self) -> list[str]:
        """All that was read, in sentences."""
        assert self.levers
        if self.levers.observations is None:
            return [self.columns_read, *self.rows_read]
        names = self.levers.names or map(str, range(1, len(self.levers.means) + 1))
        counts = listed(f"“{name}” {n:,.0f}" for name, n in zip(names, self.levers.observations, strict=True))
        return [self.columns_read, *self.rows_read, _("Observations: {counts}.", counts=counts)]

    def corrected(self, choices: Choices, place: int, role: Role) -> Choices:
        """One column gets another role, and a column that had it loses it. What is still open is worked out afresh."""
        # A second column of names makes a lever of each combination.
        shared = role in (Role.OWN, *LABELS)
        roles: dict[str | int, Role] = {
            other: Role.IGNORE if old == role and not shared else old for other, old in self.roles.items()
        }
        return replace(choices, roles=roles | {place: role}, reward="")


def importing(
    source: Path | str, choices: Choices, grid: Grid | None = None
) -> Generator[float, None, Interpretation]:
    """Yields the share done. A `str` is pasted text, and is read only if there is no grid yet."""
    title, done = source.stem if isinstance(source, Path) else "", 0 if grid else READING_SHARE
    found = Interpretation(grid or (yield from within(read_sheet(source, choices.tab), 0, done)))
    try:
        yield from within(interpret(found, choices, title), done, 1)
    except Unsettled as doubt:
        found.refusal = yield from with_sound_answers(doubt, found.grid, choices)
    except InputError as refusal:
        found.refusal = refusal
    return found


def with_sound_answers(
    doubt: Unsettled, grid: Grid | None, choices: Choices
) -> Generator[float, None, InputError]:
    """Tries each answer on a small sheet, and keeps those that are not refused in their turn."""
    if not grid or grid.rival_tabs or grid.height * grid.width > MOST_TRIED_CELLS:
        return doubt
    sound, refusals = [], []
    for answer in doubt.answers:
        try:
            with suppress(Unsettled):
                yield from within(interpret(Interpretation(grid), choices | answer[1], ""), 1, 1)
            sound.append(answer)
        except InputError as refusal:
            refusals.append(refusal)
    return Unsettled(str(doubt), sound) if sound else refusals[0]


def interpret(found: Interpretation, choices: Choices, title: str) -> Generator[float]:
    assert found.grid
    if found.grid.rival_tabs:
        answers = [
            (_("Read the sheet “{name}”.", name=tab), Choices(tab=tab)) for tab in found.grid.rival_tabs
        ]
        raise Unsettled(_("Several sheets hold a table."), answers)
    grid = found.grid.transposed() if choices.transpose else found.grid
    found.layout = layout = yield from lay_out(grid, choices.header_row)
    found.first_rows = grid.rows(layout.start, SHOWN_ROWS)
    readings = Readings(layout, choices)
    found.roles = {column.place: role for column, role in readings.given.items()}
    reading = yield from settle(readings, choices)
    parts = readings.given | reading.parts
    found.roles = {column.place: role for column, role in parts.items()}
    rows = Rows(Body(layout, choices.decimal), reading, choices)
    yield from within(rows.read(), 0, 0.9)
    found.levers = levers = yield from within(measure(rows, readings.given), 0.9, 1)
    found.left_out = (np.flatnonzero(rows.left_out[:SHOWN_ROWS]) + layout.start + 1).tolist()
    found.columns_read = in_words(dict.fromkeys(layout.columns, Role.IGNORE) | parts)
    found.rows_read = account_of(rows, levers, choices)
    found.scenario = scenario_from_table(scenario_table(levers, choices.lower_is_better) | {"title": title})


def settle(readings: Readings, choices: Choices) -> Generator[float, None, Reading]:
    """The one reading that fits. Otherwise it asks."""
    layout, rivals = readings.layout, readings.rivals()
    by_columns = any(Role.OWN in each.figures.values() for each in rivals)
    numbers = [column.numbers for column in layout.columns if column.numeric]
    odd = (by_columns or not rivals) and stands_apart(numbers)
    if (
        choices.header_row is None
        and not layout.header_row
        and (odd or is_own_name(layout.columns[0].sample[0]))
    ):
        raise Unsettled(
            _("Row {row} could hold titles or results.", row=layout.start + 1),
            [
                (_("It holds the titles."), Choices(header_row=layout.start + 1)),
                (_("It holds results."), Choices(header_row=0)),
            ],
        )
    answers = [(in_words(each.parts), readings.choosing(each, rivals)) for each in rivals[:MOST_ANSWERS]]
    sure = len(rivals) == 1 and not rivals[0].doubtful
    if not (choices.transpose or choices.roles or choices.reward):
        lead = rivals[0].rank[:3] if rivals else ()
        turned = yield from on_its_side(layout, choices)
        if likelier := [answer for rank, answer in turned if rank[:2] > lead[:2] and rank[1]]:
            sure, answers = False, likelier
        elif not sure and not any(column.suggests - set(LABELS) for column in layout.columns):
            sideways = [answer for rank, answer in turned if rank[:3] >= lead]
            answers += sideways[:1] + sideways[1:][-2:]
    if not answers:
        message = _(
            "The columns {columns} make no machine. Beside the names of the levers it needs a rate, or trials and "
            "successes, or a mean and sd, or one result a row; or else a column for each lever."
        )
        raise InputError(message.format(columns=names_of_columns(layout.columns)))
    if not sure:
        several = _("The sheet can be read in more than one way.")
        raise Unsettled(
            several if answers[1:] else _("The sheet leaves a doubt about how to read it."), answers
        )
    times = [column for column in layout.columns if is_time(column) and column not in readings.given]
    if times and not rivals[0].levers and not by_columns:
        message = _("No column names the levers: {columns} only gives a time. Add a column of their names.")
        raise InputError(message.format(columns=names_of_columns(times)))
    for column in (c for c in layout.columns if c not in readings.given):
        repeats = any(lever.grouping for lever in rivals[0].levers)
        if repeats and column in rivals[0].figures and RUNNING.search(column.title.casefold()):
            raise InputError(
                _("{column} holds running totals. Keep only each lever's last row.", column=column)
            )
        measures = {roles_in(cell) - set(LABELS) for cell in set(column.cells)} if column.grouping else set()
        if not column.numeric and column not in rivals[0].levers and len(measures) > 1 and all(measures):
            raise InputError(
                _(
                    "{column} names different kinds of figure. Give each kind a column of its own.",
                    column=column,
                )
            )
    return rivals[0]


def on_its_side(
    layout: Layout, choices: Choices
) -> Generator[float, None, list[tuple[tuple[int, ...], tuple[str, Choices]]]]:
    """The readings of a small table whose first column holds the titles, each with its rank."""
    if layout.grid.height <= TALLEST_ON_ITS_SIDE and not (
        layout.columns[0].numeric or layout.columns[0].grouping
    ):
        with suppress(InputError):
            turned = Readings((yield from lay_out(layout.grid.transposed(), choices.header_row)), choices)
            every = turned.rivals()
            return [
                (
                    each.rank,
                    (
                        str(Joined(_("The table lies on its side."), in_words(each.parts))),
                        Choices(transpose=True)
                        | (turned.choosing(each, every) if every[1:] or each.doubtful else Choices()),
                    ),
                )
                for each in every
                if turned.layout.header_row and each.rank[0] == 0
                if (each.levers and each.rank[1]) or len(each.figures) == len(turned.layout.columns) - 1
            ]
    return []


def row_in_words(rows: Rows, number: int) -> str:
    name = clipped(next(filter(None, rows.body.row(number - 1 - rows.body.start)), ""))
    return _("row {row}", row=number) + (f" (“{name}”)" if name else "")


def account_of(rows: Rows, levers: Levers, choices: Choices) -> list[str]:
    layout = rows.body.layout
    said = [_("Sheet: “{name}”.", name=layout.grid.tab)] if layout.grid.tabs[1:] else []
    said += [_("Rows and columns were swapped first.")] if choices.transpose else []
    said.append(_("The results begin in row {row}.", row=layout.start + 1))
    for why, words in WHY_WORDS.items():
        if len(numbers := np.flatnonzero(rows.left_out == why) + layout.start + 1):
            more = [_("{count:,} more", count=len(numbers) - MOST_LISTED)] * (len(numbers) > MOST_LISTED)
            said.append(
                str(words.filled(rows=listed([row_in_words(rows, n) for n in numbers[:MOST_LISTED]] + more)))
            )
    said += [_("Empty results that count as no, or 0: {count:,}.", count=rows.zeros)] if rows.zeros else []
    if levers.observed:
        said.append(
            _("A Gaussian would fit these amounts poorly, so each pull pays one of the observed ones.")
        )
    if levers.segments:
        said.append(_("Each kind of visitor has means of its own, which count as certain."))
    elif levers.trials is None:
        said.append(
            _("The sheet does not say how many observations its figures rest on, so they count as certain.")
        )
    elif levers.trials is not levers.observations:
        said.append(
            _("Every lever weighs each day or group alike, which makes its observations worth fewer trials.")
        )
    return said + [_("Lower is better, so the figures are turned round.")] * choices.lower_is_better


def scenario_table(levers: Levers, lower_is_better: bool) -> dict[str, Any]:
    """Policies seek the highest reward, so a cost is negated, and a failure rate becomes its complement."""

    def turned(figures: Floats) -> Floats:
        return (1 if levers.sds is None else 0) - figures if lower_is_better else figures

    means = turned(levers.means)
    machine: dict[str, Any] = {"reward": "bernoulli", "means": list(map(tidy, means)), "names": levers.names}
    if levers.trials is not None:
        machine["trials"] = [max(1, round(count)) for count in levers.trials]
    # None of these needs tuning to the size of the rewards, as plain UCB and a start of 0 do.
    start = {} if levers.sds is None else {"initial": np.inf}
    policies: list[dict[str, Any]] = [{"id": "thompson"}, {"id": "kl-ucb"}, {"id": "epsilon-greedy", **start}]
    if levers.observed:
        amounts = [list(map(tidy, turned(each))) for each, _counts in levers.observed]
        counts = [
            [int(n) if n.is_integer() else n for n in each.tolist()] for _amounts, each in levers.observed
        ]
        machine |= {"reward": "observed", "observations": amounts, "counts": counts}
    elif levers.sds is not None:
        machine |= {"reward": "gaussian", "sd": list(map(tidy, levers.sds))}
    if levers.segments:
        machine["segment"] = [
            {"name": name, "share": tidy(share), "means": list(map(tidy, turned(own)))}
            for name, share, own in levers.segments
        ]
        policies.append({"id": "thompson", "by_segment": False})
    if levers.observed or levers.segments:
        del machine["means"]
    # About long enough to tell the best lever from the next
    variance = np.mean(means * (1 - means) if levers.sds is None else levers.sds**2)
    gap = max(1e-12, np.diff(np.unique(means), prepend=-np.inf)[-1])
    needed = len(means) * max(20, 16 * variance / gap**2)
    pulls = next((length for length in LENGTHS if length >= needed), LENGTHS[-1])
    return {"pulls": pulls, "machine": machine, "policy": policies}


def tidy(value: float) -> float:
    """Without the last digits, which depend on the order of the rows."""
    return float(f"{value:z.10g}")

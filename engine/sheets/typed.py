"""A machine as it is typed into its editor: text into a scenario, and back."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product, zip_longest
from typing import Any

import msgspec

from engine.parameter import PROMPT
from engine.policies import POLICIES
from engine.policy import Entry
from engine.rewards import FAMILIES
from engine.rewards.family import Family
from engine.scenarios.bundled import kinds_of
from engine.scenarios.machine import MOST_LEVERS, Machine, checked, machine_from_table
from engine.scenarios.machine_table import MOST_FEATURES
from engine.scenarios.scenario import MOST_POLICIES, USUAL_POLICIES, Scenario
from engine.sheets.cells import SCALES, is_value, number_in
from engine.sheets.files import SNIFFED_LINES, rows_of, separator_of
from engine.sheets.grid import clipped
from engine.text import InputError, _, typed_number

# The places in a lever's row. After them come its mean for each kind of visitor, or its weights.
NAME, MEAN, SD, PRIZE, OBSERVED, BY_VISITOR = range(6)
BLANK = ("", "", "1", "10", "", *[""] * MOST_FEATURES)
EXAMPLE = (("A", "0.2"), ("B", "0.5"), ("C", "0.7"))
KINDS = (("A", "50%"), ("B", "50%"))
USUAL = {"shift": 0, "scale": 1, "sd": 1, "drift": 0}
WHOLE = ("arms", "features", "delay", "update_every")
DRAWN = ("arms", "shift", "scale")


class TypedError(InputError):
    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.row, self.column = row, column


@dataclass
class Form:
    """What the editor holds. Whatever the choices leave out of view is kept, and not read."""

    family: Family
    draw: str  # empty for means that are typed in
    visitors: str  # empty, "segment" or "features"
    rows: list[list[str]]
    kinds: list[list[str]]  # name and share
    fields: dict[str, str]
    random_delay: bool

    def adapt(self, chosen: str) -> None:
        """The other choices give way to the one that was just made, and new columns begin as the old means."""
        if self.visitors == "features" and not self.family.takes_sd:
            self.family, self.visitors = (
                (self.family, "") if chosen == "family" else (FAMILIES["gaussian"], "features")
            )
        if self.draw == "normal" and not self.family.takes_sd:
            self.family, self.draw = (
                (FAMILIES["gaussian"], "normal") if chosen == "draw" else (self.family, "uniform")
            )
        for row, place in product(self.rows, self.columns.keys() - {NAME}):
            row[place] = row[place] or row[MEAN]

    @property
    def is_drawn(self) -> bool:
        return bool(self.draw and self.may_draw)

    @property
    def may_draw(self) -> bool:
        return self.visitors != "segment" and not self.family.resamples

    @property
    def named_kinds(self) -> list[int]:
        return [row for row, cells in enumerate(self.kinds) if any(cell.strip() for cell in cells)]

    @property
    def columns(self) -> dict[int, str]:
        """Those in view, each with its title."""
        family, features = self.family, self.fields["features"].strip()
        if self.visitors == "segment":
            means = {BY_VISITOR + row: self.kinds[row][NAME] for row in self.named_kinds}
        elif self.visitors == "features":
            count = min(MOST_FEATURES, int(features[:9])) if features.isdecimal() else 1
            means = {BY_VISITOR + n: _("Weight {number}", number=n + 1) for n in range(count)}
        else:
            means = {} if family.resamples else {MEAN: _("Win rate") if family.win_lose else _("Mean")}
        others = (
            {SD: _("Spread (sd)")} if family.takes_sd else {PRIZE: _("Prize")} if family.takes_prize else {}
        )
        return (
            {NAME: _("Name")} | means | others | ({OBSERVED: _("Observations")} if family.resamples else {})
        )

    @property
    def fields_in_view(self) -> list[str]:
        drawn = [*DRAWN, *["a", "b"] * (self.draw == "beta"), *["sd"] * self.family.takes_sd]
        return [
            *[*drawn, *["prize"] * self.family.takes_prize] * self.is_drawn,
            *["features"] * (self.visitors == "features"),
            *["drift"] * (not self.visitors),
            *("delay", "update_every"),
        ]


def form_of(scenario: Scenario) -> Form:
    """Where a choice would show what the machine does not have, an example stands in."""
    machine, lateness = scenario.machine, scenario.lateness
    low, high = machine.mean_range
    numbers = {
        "arms": machine.levers,
        "shift": machine.shift if machine.draw else low,
        "scale": machine.scale if machine.draw else high - low,
        **dict(zip("ab", machine.shape or (2, 5), strict=True)),
        "sd": max(machine.noise) if machine.family.takes_sd else 1,
        "prize": max(machine.prizes, default=10),
        "features": machine.features or 2,
        "drift": machine.drift,
        "delay": lateness.delay,
        "update_every": lateness.update_every,
    }
    kinds = [
        [name, in_full(each.share)] for name, each in zip(kinds_of(scenario), machine.segment, strict=True)
    ]
    return Form(
        machine.family,
        machine.draw or "",
        "segment" if machine.segment else "features" if machine.features else "",
        [[*row, *BLANK[len(row) :]] for row in (EXAMPLE if machine.draw else rows_of_machine(machine))],
        kinds or [list(row) for row in KINDS],
        {key: in_full(value) for key, value in numbers.items()},
        lateness.random_delay,
    )


def rows_of_machine(machine: Machine) -> list[list[str]]:
    rows = []
    for lever in range(machine.levers):
        by_visitor = (
            machine.weights[lever] if machine.weights else [each.means[lever] for each in machine.segment]
        )
        amounts, counts = (each[lever] if each else () for each in (machine.observations, machine.counts))
        observed = (
            in_full(amount) + (f"×{in_full(count)}" if count != 1 else "")
            for amount, count in zip_longest(amounts, counts, fillvalue=1)
        )
        rows.append(
            [
                machine.names[lever] if machine.names else "",
                in_full(machine.means[lever] if machine.means else by_visitor[0]),
                in_full(machine.noise[lever]) if not machine.prizes else BLANK[SD],
                in_full(machine.prizes[lever]) if machine.prizes else BLANK[PRIZE],
                " ".join(observed),
                *map(in_full, by_visitor),
            ]
        )
    return rows


def in_full(value: float) -> str:
    return f"{value:z.12g}"


def pasted_rows(text: str) -> list[list[str]]:
    """The cells of copied text, without its row of titles."""
    lines = text.split("\n", 2 * MOST_LEVERS)[: 2 * MOST_LEVERS]
    one_column = "\t" not in lines[0] and (len(text.strip().splitlines()) == 1 or is_value(lines[0]))
    separator = "\t" if one_column else separator_of(lines[:SNIFFED_LINES]).replace(" ", "\t")
    try:
        rows = [row for row in rows_of(iter(lines), separator) if any(row)]
    except csv.Error:
        raise InputError(_("The copied text is not a table of levers.")) from None
    titled = len(rows) > 1 and not any(map(is_value, rows[0])) and any(map(is_value, rows[1]))
    return [[cell.strip() for cell in row] for row in rows[titled:]]


def typed_scenario(base: Scenario, form: Form) -> Scenario:
    """`base` with the typed machine. Policies that no longer fit stay out."""
    numbers = {
        key: typed_number(form.fields[key].strip() or str(int(key == "update_every")), key in WHOLE)
        for key in form.fields_in_view
    }
    lateness = {key: numbers.pop(key) for key in ("delay", "update_every")}
    table: dict[str, Any] = {"reward": form.family.id, "story": base.machine.story}
    if form.is_drawn:
        table |= {"draw": form.draw} | (
            {"shape": [numbers.pop("a"), numbers.pop("b")]} if "a" in numbers else {}
        )
    else:
        table |= typed_levers(form)
    unusual = {key: value for key, value in numbers.items() if value != USUAL.get(key)}
    machine, old = machine_from_table(table | unusual), base.machine
    if (machine.reward, machine.levers) == (old.reward, old.levers):  # what the editor does not show stays
        measured = list(map(in_full, machine.means)) == list(map(in_full, old.means))
        machine = msgspec.structs.replace(
            machine,
            change=() if machine.has_visitors else old.change,
            trials=old.trials if measured else (),
            names=old.names if form.is_drawn and old.draw else machine.names,
        )
    bare = replace(
        base, entries=(), batch=base.batch if form.family.win_lose else 1, lateness=PROMPT
    ).with_machine(checked(machine))
    for key, value in (lateness | {"random_delay": form.random_delay and bool(lateness["delay"])}).items():
        bare = bare.with_number(key, value)
    entries = list(base.entries)
    if machine.features and not old.features and not any(entry.policy.linear for entry in entries):
        entries.insert(0, Entry(POLICIES["linucb"]))  # all the others would be blind
    fitting = bare.keeping_who_fits(entries[:MOST_POLICIES])
    return (
        fitting
        if fitting.entries
        else replace(bare, entries=tuple(Entry(POLICIES[name]) for name in USUAL_POLICIES))
    )


def typed_levers(form: Form) -> dict[str, Any]:
    """Rows left blank are no levers."""
    rows, columns, win_lose = form.rows, form.columns, form.family.win_lose and form.visitors != "features"
    used = [
        index
        for index, row in enumerate(rows)
        if any(row[place].strip() for place in columns.keys() - {SD, PRIZE})
    ]
    if not 2 <= len(used) <= MOST_LEVERS:
        raise InputError(_("A machine needs 2 to {most:,} levers.", most=MOST_LEVERS))
    names = [rows[index][NAME].strip() for index in used]
    figures = {
        place: [figure_at(rows, index, place, win_lose) for index in used]
        for place in columns
        if place not in (NAME, OBSERVED)
    }
    table: dict[str, Any] = {
        "names": [name or str(number) for number, name in enumerate(names, 1)] if any(names) else []
    }
    table |= {
        key: figures[place]
        for place, key in ((MEAN, "means"), (SD, "sd"), (PRIZE, "prize"))
        if place in figures
    }
    if OBSERVED in columns:
        table["observations"], counts = zip(*(observations_at(rows, index) for index in used), strict=True)
        table |= {"counts": counts} if any(count != 1 for row in counts for count in row) else {}
    if form.visitors == "features":
        table["weights"] = list(
            zip(*(figures[place] for place in figures if place >= BY_VISITOR), strict=True)
        )
    elif form.visitors:
        table["segment"] = [
            {
                "name": form.kinds[row][NAME].strip(),
                "share": share_at(form.kinds, row),
                "means": figures[BY_VISITOR + row],
            }
            for row in form.named_kinds
        ]
    return table


def share_at(kinds: Sequence[Sequence[str]], row: int) -> float:
    try:
        return figure_at(kinds, row, MEAN, win_lose=True)
    except TypedError:
        raise InputError(
            _("The share of “{name}” must be from 0 to 1, or 0% to 100%.", name=clipped(kinds[row][NAME]))
        ) from None


def observations_at(rows: Sequence[Sequence[str]], row: int) -> tuple[list[float], list[float]]:
    words = re.sub(r"\s*[×xX*]\s*", "×", rows[row][OBSERVED]).replace(";", " ").replace(", ", " ").split()
    try:
        pairs = [[typed_number(part) for part in (*word.split("×", 1), "1")[:2]] for word in words]
    except InputError:
        pairs = []
    if not pairs or not all(isinstance(number, int | float) for pair in pairs for number in pair):
        message = _(
            "Row {row}: list the amounts with spaces between them. “0×98 50 120” has 0 ninety-eight times.",
            row=row + 1,
        )
        raise TypedError(message, row, OBSERVED)
    return [float(amount) for amount, _count in pairs], [float(count) for _amount, count in pairs]


def figure_at(rows: Sequence[Sequence[str]], row: int, column: int, win_lose: bool) -> float:
    number = number_in(rows[row][column])
    value = None
    if number:
        if not win_lose and len(number.readings) > 1:  # no rate can have a thousands mark
            try:
                typed_number(rows[row][column])
            except InputError as doubt:
                raise TypedError(_("Row {row}: {doubt}", row=row + 1, doubt=doubt), row, column) from None
        value = min(number.readings) if win_lose or number.with_point is None else number.with_point
        value = float(in_full(value / SCALES.get(number.unit, 1)))
    place = {"row": row + 1, "text": clipped(rows[row][column])}
    if win_lose and (value is None or not 0 <= value <= 1):
        message = _("Row {row}: the win rate must be from 0 to 1, or 0% to 100%, not “{text}”.", **place)
    elif column == SD and (value is None or value < 0):
        message = _("Row {row}: the sd must be a number from 0 up, not “{text}”.", **place)
    elif value is None:
        message = _("Row {row}: the mean must be a number, not “{text}”.", **place)
    else:
        return value
    raise TypedError(message, row, column)

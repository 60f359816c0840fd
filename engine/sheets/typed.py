"""Levers typed into a table: rows of text into a scenario, and back."""

import csv
from collections.abc import Sequence
from dataclasses import replace

import msgspec

from engine.policies import POLICIES
from engine.policy import Entry
from engine.rewards.family import Family
from engine.scenarios.machine import MOST_LEVERS, Machine, machine_from_table
from engine.scenarios.scenario import USUAL_POLICIES, Scenario
from engine.sheets.cells import SCALES, is_value, number_in
from engine.sheets.files import SNIFFED_LINES, rows_of, separator_of
from engine.sheets.grid import clipped
from engine.text import InputError, _, typed_number

EXAMPLE = (("A", "0.2", "1"), ("B", "0.5", "1"), ("C", "0.7", "1"))
NAME, MEAN, SD = range(3)


class TypedError(InputError):
    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.row, self.column = row, column


def rows_of_machine(machine: Machine) -> list[list[str]]:
    """Name, mean and sd. Drawn means cannot be shown, so an example stands in for them."""
    if not machine.means:
        return [list(row) for row in EXAMPLE]
    levers = zip(machine.names or [""] * machine.levers, machine.means, machine.noise, strict=True)
    return [[name, in_full(mean), in_full(sd)] for name, mean, sd in levers]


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


def typed_scenario(base: Scenario, rows: Sequence[Sequence[str]], family: Family, drift: str) -> Scenario:
    """`base` with the typed machine. Policies that no longer fit stay out; rows left blank are no levers."""
    used = [index for index, row in enumerate(rows) if row[NAME].strip() or row[MEAN].strip()]
    if not 2 <= len(used) <= MOST_LEVERS:
        raise InputError(_("A machine needs 2 to {most:,} levers.", most=MOST_LEVERS))
    names, win_lose = [rows[index][NAME].strip() for index in used], family.win_lose
    table = {
        "reward": family.id,
        "means": [figure_at(rows, index, MEAN, win_lose) for index in used],
        "names": [name or str(number) for number, name in enumerate(names, 1)] if any(names) else [],
        "drift": typed_number(drift.strip() or "0"),
        "story": base.machine.story,
    }
    if family.takes_sd:
        table["sd"] = [figure_at(rows, index, SD, win_lose) for index in used]
    machine, old = machine_from_table(table), base.machine
    if (machine.reward, machine.levers) == (old.reward, old.levers):  # what the table does not show stays
        measured = list(map(in_full, machine.means)) == list(map(in_full, old.means))
        machine = msgspec.structs.replace(machine, change=old.change, trials=old.trials if measured else ())
    bare = replace(base, entries=(), batch=base.batch if win_lose else 1).with_machine(machine)
    fitting = tuple(entry for entry in base.entries if not entry.policy.refusal(bare.told))
    return replace(bare, entries=fitting or tuple(Entry(POLICIES[name]) for name in USUAL_POLICIES))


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

"""A game as a table, with the columns `lever` and `reward`."""

from collections.abc import Generator
from pathlib import Path

import numpy as np

from engine.files import blaming
from engine.review.review import Played
from engine.scenarios.machine import LARGEST_REWARD
from engine.scenarios.scenario import Scenario
from engine.sheets.files import read_sheet
from engine.sheets.layout import lay_out
from engine.sheets.roles import Role
from engine.sheets.values import Body
from engine.text import InputError, _


def reading_pulls(path: Path, scenario: Scenario) -> Generator[float, None, Played]:
    """It may stop short of the scenario's pulls."""
    with blaming(path):
        layout = yield from lay_out((yield from read_sheet(path)), header_row=1)
        body, machine, columns = (
            Body(layout, ""),
            scenario.machine,
            list(map(layout.column, ("lever", "reward"))),
        )
        levers = yield from body.numbers(columns[0], Role.TRIALS)
        paid = yield from body.numbers(columns[1], Role.RESULT)
        rows = np.flatnonzero(~(np.isnan(levers) & np.isnan(paid)))
        if len(rows) > scenario.told.choices:
            message = _("It has {rows:,} pulls, but the scenario's game has only {pulls:,}.")
            raise InputError(message.format(rows=len(rows), pulls=scenario.told.choices))
        if machine.win_lose:
            payable = np.isin(paid, range(scenario.batch + 1))
            reward = _("A reward on this machine is a whole number from 0 to {most:,}.", most=scenario.batch)
        else:
            payable, reward = (
                np.abs(paid) <= LARGEST_REWARD,
                _("A reward is between minus and plus a billion."),
            )
        lever = _("A lever is a whole number from 1 to {most:,}.", most=machine.levers)
        checks = (np.isin(levers, range(1, machine.levers + 1)), lever), (payable, reward)
        for column, (sound, right) in zip(columns, checks, strict=True):
            for row in rows[~sound[rows]]:
                raise InputError(
                    _("Cell {cell} holds “{text}”. {right}", right=right, **body.place(row, column))
                )
        return Played((levers[rows] - 1).astype(int).tolist(), paid[rows].tolist())

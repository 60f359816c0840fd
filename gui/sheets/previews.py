"""The first rows of a sheet, and the machine that they make."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView

from engine.sheets.grid import clipped
from engine.sheets.importing import Interpretation
from engine.sheets.roles import ROLE_WORDS, Role
from engine.text import Text, figure
from gui.sheets.controls import foremost
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Words
from gui.widgets.tables import Table

SHOWN_COLUMNS = 5


def show_sheet(table: Table, found: Interpretation) -> None:
    """Columns in use are bright, and the rest, with the rows left out, are dim."""
    columns, start = foremost(found, SHOWN_COLUMNS), found.layout.start if found.layout else 0
    roles = [found.roles.get(each.place, Role.IGNORE) for each in columns]
    rows = [
        [str(number), *(clipped(cells[each.place]) for each in columns)]
        for number, cells in enumerate(found.first_rows, start + 1)
    ]
    dim = QColor(APPEARANCE.theme.muted)
    colours = {
        (row, place): dim
        for row in range(len(rows))
        for place, role in enumerate([Role.IGNORE, *roles])
        if (role == Role.IGNORE and found.scenario) or start + row + 1 in found.left_out
    }
    header: list[Words] = [Text("Row"), *(each.name for each in columns)]
    table.show_rows(header, rows, ["", *(ROLE_WORDS[role][0] for role in roles)], colours)
    for place in range(1, len(header)):
        table.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)


def show_machine(table: Table, found: Interpretation) -> None:
    assert found.scenario
    assert found.levers
    machine, trials = found.scenario.machine, found.levers.observations
    names = machine.names or [""] * machine.levers
    columns: list[tuple[Words, list[str]]] = [
        (Text("Lever"), [f"{number}   {name}" for number, name in enumerate(names, 1)])
    ]
    if machine.segment:
        for each in machine.segment:
            columns.append(
                (each.name, [f"{mean:.2%}" if machine.win_lose else figure(mean, 3) for mean in each.means])
            )
    elif machine.win_lose:
        columns.append((Text("Win rate"), [f"{mean:.2%}" for mean in machine.means]))
    else:
        columns.append((Text("Mean"), [figure(mean, 3) for mean in machine.means]))
        columns.append((Text("Spread (sd)"), [figure(sd, 3) for sd in machine.noise]))
    if trials is not None:
        columns.append((Text("Observations"), [figure(count, 0) for count in trials]))
    best = QColor(APPEARANCE.theme.accent_text)
    colours = {(lever, place): best for lever in found.best for place in range(len(columns))}
    rows = list(zip(*(cells for _title, cells in columns), strict=True))
    table.show_rows([title for title, _cells in columns], rows, colours=colours)

"""Reading a sheet, showing what was made of it, and letting the user correct that."""

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.files import blaming
from engine.scenarios.scenario import Scenario
from engine.sheets.grid import Grid, clipped
from engine.sheets.importing import Interpretation, importing
from engine.sheets.roles import Choices, Unsettled
from engine.text import InputError, Joined, Text, _
from gui.jobs import Job
from gui.sheets.answers import Answers
from gui.sheets.controls import Controls
from gui.sheets.machine_dialog import MachineDialog
from gui.sheets.previews import SHOWN_COLUMNS, show_machine, show_sheet
from gui.style.appearance import APPEARANCE
from gui.style.lettering import RIGHT
from gui.widgets.basics import Label
from gui.widgets.inputs import Switch
from gui.widgets.layouts import STRETCH, Card, Plan, column, grid, row
from gui.widgets.status import Status
from gui.widgets.tables import Table

Step = float | Interpretation  # the share done, and at last the outcome
TRUTH = Text("The machine pays as measured here. The real figures may differ, most of all after few trials.")
ROWS_TIP = Text("Click a row to leave it out, or to count it after all.")
LOWER_TIP = Text("For times, costs or failures. Amounts become negative, and a rate of 10% becomes 90%.")


def reporting(source: Path | str, work: Generator[float, None, Interpretation]) -> Generator[Step]:
    try:
        with blaming(source.name if isinstance(source, Path) else _("Pasted text")):
            found = yield from work
    except InputError as refusal:
        found = Interpretation(refusal=refusal)
    yield found


class ImportDialog(MachineDialog):
    def __init__(self, window: QWidget, source: Path | str, then: Callable[[Scenario], object]) -> None:
        size = QSize(620, 940) if APPEARANCE.upright else QSize(1040, 620)
        super().__init__(window, _("A machine from a spreadsheet"), size, then)
        self._window, self._source, self._found = window, source, Interpretation()
        self._grid: Grid | None = None
        self._job: Job | None = None
        self.controls, self.status = Controls(), Status()
        self.rows, self.levers = (
            Table(Text("The first rows"), wide=-1, pickable=True),
            Table(Text("The machine")),
        )
        self.answers = Answers()
        self.lower_is_better = Switch(Text("Lower is better"), LOWER_TIP)
        self.note = Label(role="muted", wrap=True)
        self._size = Label(role="muted", wrap=True)
        self._size.setAlignment(RIGHT)
        name = Label(clipped(source.name) if isinstance(source, Path) else Text("Pasted text"), "heading")
        sheet = column(row(name, (self._size, 1)), (self.rows, 1), gap=4, margin=12)
        heading = row(Label(Text("The machine"), "heading"), STRETCH, self.lower_is_better)
        machine = column(
            heading, self.fault, (self.answers, 1), (self.levers, 1), self.note, gap=6, margin=12
        )
        parts = self.controls, Card(sheet), Card(machine)
        body = grid(parts, Plan("ab/ac", (0, 1), (4, 5)), Plan("a/b/c", (1,), (5, 4, 5)), gap=10)
        buttons = row((self.status, 1), self.cancel_button, self.use_button)
        self.setLayout(column((body, 1), buttons, gap=10, margin=12))
        self.controls.changed.connect(self._start)
        self.answers.chosen.connect(self.controls.add)
        self.rows.picked.connect(self._toggle_row)
        self.lower_is_better.toggled.connect(self._start)
        self.controls.setEnabled(False)
        self._start()

    def _toggle_row(self, place: int) -> None:
        assert self._found.layout
        number = self._found.layout.start + place + 1
        left_out = number in self._found.left_out or self.controls.choices.rows.get(number) is False
        self.controls.add(Choices(rows={number: left_out}))

    def _start(self) -> None:
        if self._job:
            self._job.cancel()
        self.offer(None)
        self.answers.hide()
        self.levers.show()
        self._take(0.0)
        choices = replace(self.controls.choices, lower_is_better=self.lower_is_better.isChecked())
        if self._grid and choices.tab and (self._grid.rival_tabs or choices.tab != self._grid.tab):
            self._grid = None
        work = reporting(self._source, importing(self._source, choices, self._grid))
        # The window owns the thread, which may need longer to stop than the dialog to close.
        self._job = Job(self._window, work, self._take, self._end)

    def _take(self, step: Step) -> None:
        if isinstance(step, Interpretation):
            self._grid = step.grid
            self._show(step)
        else:
            self.status.set_text(Text("Reading…"), step)

    def _end(self, error: BaseException | None) -> None:
        self.status.set_text("")
        if error:
            self.reject()  # so that the window's notice can be seen

    def _show(self, found: Interpretation) -> None:
        first, self._found = not self.controls.isEnabled(), found
        if self._grid:
            self.controls.setEnabled(True)
            self.controls.show_tabs(self._grid)
        columns = len(found.layout.columns) if found.layout else 0
        some = Text("{shown} of {columns:,} columns", shown=SHOWN_COLUMNS, columns=columns)
        self._size.set_text(some if columns > SHOWN_COLUMNS else ROWS_TIP if columns else "")
        self.controls.show_found(found)
        show_sheet(self.rows, found)
        doubt = found.refusal if isinstance(found.refusal, Unsettled) else None
        self.offer(found.scenario, "" if doubt else str(found.refusal or ""))
        self.answers.ask(doubt)
        self.answers.setHidden(bool(found.scenario))
        self.levers.setVisible(bool(found.scenario))
        self.note.set_text(Joined(*found.rows_read, TRUTH) if found.scenario else "")
        if found.scenario:
            show_machine(self.levers, found)
        if first:
            (self.use_button if found.scenario else self.cancel_button).setFocus()

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

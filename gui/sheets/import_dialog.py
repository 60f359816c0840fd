"""Reading a sheet, showing what was made of it, and letting the user correct that."""

from collections.abc import Callable, Generator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.files import blaming
from engine.scenarios.scenario import Scenario
from engine.sheets.grid import Grid, clipped
from engine.sheets.importing import Interpretation, importing, left_out_words
from engine.text import InputError, Joined, Text, _
from gui.jobs import Job
from gui.sheets.controls import Controls
from gui.sheets.machine_dialog import MachineDialog
from gui.sheets.previews import SHOWN_COLUMNS, show_machine, show_sheet
from gui.widgets.basics import Label
from gui.widgets.inputs import Switch
from gui.widgets.layouts import STRETCH, Card, column, row
from gui.widgets.status import Status
from gui.widgets.tables import Table

Step = float | Interpretation  # the share done, and at last the outcome
TRUTH = Text(
    "These measured figures are treated as the truth. The real ones may differ, most of all after few trials."
)
LOWER_TIP = Text("For times, costs or failures. Amounts become negative, and a rate of 10% becomes 90%.")


def reporting(
    source: Path | str, work: Generator[float, None, Interpretation]
) -> Generator[Step, None, None]:
    try:
        with blaming(source.name if isinstance(source, Path) else _("Pasted text")):
            found = yield from work
    except InputError as refusal:
        found = Interpretation(refusal=refusal)
    yield found


class ImportDialog(MachineDialog):
    def __init__(self, window: QWidget, source: Path | str, then: Callable[[Scenario], object]) -> None:
        super().__init__(window, _("A machine from a spreadsheet"), QSize(1040, 620), then)
        self._window, self._source, self._tab = window, source, ""
        self._grid: Grid | None = None
        self._job: Job | None = None
        self.controls, self.status = Controls(), Status()
        self.rows, self.levers = Table(Text("The first rows"), wide=-1), Table(Text("The machine"))
        self.lower_is_better = Switch(Text("Lower is better"), LOWER_TIP)
        self.note = Label(role="muted", wrap=True)
        self._size = Label(role="muted")
        name = Label(clipped(source.name) if isinstance(source, Path) else Text("Pasted text"), "heading")
        sheet = column(row(name, STRETCH, self._size), (self.rows, 1), gap=4, margin=12)
        heading = row(Label(Text("The machine"), "heading"), STRETCH, self.lower_is_better)
        machine = column(heading, (self.fault, 1), (self.levers, 1), self.note, gap=4, margin=12)
        body = row(self.controls, (column((Card(sheet), 1), (Card(machine), 1), gap=10), 1), gap=10)
        buttons = row((self.status, 1), self.cancel_button, self.use_button)
        self.setLayout(column((body, 1), buttons, gap=10, margin=12))
        self.controls.changed.connect(self._start)
        self.controls.tab_chosen.connect(self._read_tab)
        self.lower_is_better.toggled.connect(self._start)
        self.controls.setEnabled(False)
        self._start()

    def _read_tab(self, tab: str) -> None:
        self._tab, self._grid = tab, None
        self._start()

    def _start(self) -> None:
        if self._job:
            self._job.cancel()
        self.offer(None)
        self.levers.show()
        self._take(0.0)
        choices = replace(self.controls.choices, lower_is_better=self.lower_is_better.isChecked())
        work = reporting(self._source, importing(self._source, self._tab, choices, self._grid))
        # The window owns the thread, which may need longer to stop than the dialog to close.
        self._job = Job(self._window, work, self._take, self._end)

    def _take(self, step: Step) -> None:
        if isinstance(step, Interpretation):
            self._grid = step.grid
            self._show(step)
        else:
            self.status.say(Text("Reading…"), step)

    def _end(self, error: BaseException | None) -> None:
        self.status.say("")
        if error:
            self.reject()  # so that the window's notice can be seen

    def _show(self, found: Interpretation) -> None:
        first = not self.controls.isEnabled()
        if self._grid:
            self.controls.setEnabled(True)
            self.controls.show_tabs(self._grid)
        columns = len(found.layout.columns) if found.layout else 0
        some = Text("{shown} of {columns:,} columns", shown=SHOWN_COLUMNS, columns=columns)
        self._size.say(some if columns > SHOWN_COLUMNS else "")
        self.controls.show_found(found)
        show_sheet(self.rows, found)
        self.offer(found.scenario, str(found.refusal or ""))
        self.levers.setVisible(bool(found.scenario))
        self.note.say(Joined(TRUTH, left_out_words(found.left_out)) if found.scenario else "")
        if found.scenario:
            show_machine(self.levers, found)
        if first:
            (self.use_button if found.scenario else self.cancel_button).setFocus()

    def done(self, result: int) -> None:
        if self._job:
            self._job.cancel()
        super().done(result)

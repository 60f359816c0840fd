"""Typing the levers of a machine."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.rewards import FAMILIES
from engine.scenarios.scenario import Scenario
from engine.sheets.typed import TypedError, in_full, rows_of_machine, typed_scenario
from engine.text import InputError, Joined, Text, _
from gui.sheets.lever_table import LeverTable
from gui.sheets.machine_dialog import MachineDialog
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import NumberField, Segments
from gui.widgets.layouts import STRETCH, Card, column, row, sized

KINDS = tuple(FAMILIES.values())
DRIFT_TIP = Text("How far each mean wanders after every pull; 0 keeps it still.")


class TypingDialog(MachineDialog):
    def __init__(self, window: QWidget, scenario: Scenario, then: Callable[[Scenario], object]) -> None:
        super().__init__(window, _("Type the levers"), QSize(620, 500), then)
        self._base, machine = scenario, scenario.machine
        self.kind = Segments([(family.name, family.idea) for family in KINDS])
        self.table = LeverTable(rows_of_machine(machine), machine.family)
        self.drift = NumberField(Text("Drift"), DRIFT_TIP)
        self.drift.setText(in_full(machine.drift))
        sized(self.drift, 90)
        self.add_button = Button(Text("Add lever"), self.table.add_row, "add", "quiet")
        self.remove_button = Button(Text("Remove"), self.table.remove_rows, "close", "quiet")
        top = row(Label(Text("Levers"), "heading"), STRETCH, self.kind)
        bottom = row(
            self.add_button, self.remove_button, STRETCH, Label(Text("Drift"), tip=DRIFT_TIP), self.drift
        )
        examples = "" if machine.means else Text("These levers are examples.")
        hint = Label(
            Joined(examples, Text("Type into a cell, or paste from a spreadsheet.")), "muted", wrap=True
        )
        card = Card(column(top, (self.table, 1), self.fault, bottom, margin=12))
        self.setLayout(
            column((card, 1), row((hint, 1), self.cancel_button, self.use_button), gap=10, margin=12)
        )
        self.kind.chosen.connect(self._choose_kind)
        self.table.content.edited.connect(self._check)
        self.table.refused.connect(self._refuse_paste)
        self.drift.textChanged.connect(self._check)
        self.table.setFocus()
        self._check()

    def _choose_kind(self, index: int) -> None:
        self.table.set_family(KINDS[index])

    def _refuse_paste(self, reason: str) -> None:
        self.offer(self.scenario, reason)

    def _check(self) -> None:
        content = self.table.content
        self.kind.show_index(KINDS.index(content.family))
        self.table.mark(None)
        try:
            self.offer(typed_scenario(self._base, content.rows, content.family, self.drift.text()))
        except InputError as error:
            self.offer(None, str(error))
            self.use_button.setEnabled(True)  # the cell being typed may be the one that puts it right
            if isinstance(error, TypedError):
                self.table.mark((error.row, error.column))

    def accept(self) -> None:
        self.table.finish_editing()
        super().accept()

"""The machine's editor: its kind of reward, its levers, its visitors and how late its rewards come."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from engine.rewards import FAMILIES
from engine.scenarios.machine_table import MOST_SEGMENTS
from engine.scenarios.scenario import Scenario
from engine.sheets.typed import BY_VISITOR, MEAN, NAME, TypedError, form_of, typed_scenario
from engine.text import InputError, Text, _
from gui.panels.machine_panel import captioned
from gui.sheets.lever_table import LeverTable
from gui.sheets.machine_dialog import MachineDialog
from gui.widgets.basics import Button, Label, Words
from gui.widgets.inputs import Chooser, NumberField, Switch
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column

DRAWS = [
    ("", Text("Typed in")),
    ("uniform", Text("Drawn: uniform")),
    ("normal", Text("Drawn: normal")),
    ("beta", Text("Drawn: Beta")),
]
VISITORS = [
    ("", Text("All alike")),
    ("segment", Text("Of several kinds")),
    ("features", Text("With features")),
]
FIELDS: dict[str, tuple[Words, Words]] = {
    "arms": (Text("Levers"), ""),
    "shift": (Text("Shift"), Text("Each mean is shift + scale × draw.")),
    "scale": (Text("Scale"), Text("Each mean is shift + scale × draw.")),
    "a": ("Beta a", ""),
    "b": ("Beta b", ""),
    "sd": (Text("Spread (sd)"), ""),
    "prize": (Text("Prize"), ""),
    "features": (Text("Features"), Text("How many numbers describe each visitor.")),
    "drift": (Text("Drift"), Text("How far each mean wanders after every pull; 0 keeps it still.")),
    "delay": (Text("Delay"), Text("How many pulls later each reward arrives.")),
    "update_every": (
        Text("Pulls between updates"),
        Text("What has arrived is taken in only after so many pulls."),
    ),
}
KEY = re.compile(rf"(?:machine\.|(?<=“))({'|'.join(FIELDS)})(?=[”,])")  # as a file would name the field
OF_THE_RUN = ("features", "drift", "delay", "update_every")
HINTS = {
    "drawn": Text("Every run draws new means: shift + scale × draw."),
    "drawn weights": Text(
        "Every run draws new weights. A lever's mean is the sum of its weights times the visitor's features."
    ),
    "features": Text(
        "Each visitor has features from −1 to 1. A lever's mean is the sum of its weights times those."
    ),
    "segment": Text(
        "Each kind of visitor has a column of its own. Type into a cell, or paste from a spreadsheet."
    ),
    "": Text("Type into a cell, or paste from a spreadsheet."),
}


class TypingDialog(MachineDialog):
    def __init__(self, window: QWidget, scenario: Scenario, then: Callable[[Scenario], object]) -> None:
        super().__init__(window, _("Edit the machine"), QSize(760, 560), then)
        self._base, self.form = scenario, form_of(scenario)
        self.kind, self.draw, self.visitors = (
            Chooser(name) for name in (Text("Rewards"), Text("Means"), Text("Visitors"))
        )
        self.table, self.kinds = (
            LeverTable(self.form.rows),
            LeverTable(self.form.kinds, MOST_SEGMENTS, ("", "")),
        )
        self.kinds.show_columns({NAME: _("Kind of visitor"), MEAN: _("Share")})
        self.fields = {key: NumberField(name, tip) for key, (name, tip) in FIELDS.items()}
        self._places = {key: holder(captioned(FIELDS[key][0], field)) for key, field in self.fields.items()}
        self.random_delay = Switch(Text("Random waits"), Text("The delay is then only the average wait."))
        self.random_delay.setChecked(self.form.random_delay)
        self.add_button = Button(Text("Add lever"), self.table.add_row, "add", "quiet")
        self.remove_button = Button(Text("Remove"), self.table.remove_rows, "close", "quiet")
        self.add_kind_button = Button(Text("Add kind"), self.kinds.add_row, "add", "quiet")
        self._hint = Label(role="muted", wrap=True)
        self._lay_out()
        for key, field in self.fields.items():
            field.setText(self.form.fields[key])
            field.textChanged.connect(self._check)
        for chooser, name in ((self.kind, "family"), (self.draw, "draw"), (self.visitors, "visitors")):
            chooser.chosen.connect(partial(self._choose, name))
        for table in (self.table, self.kinds):
            table.content.edited.connect(self._check)
            table.refused.connect(self._refuse_paste)
        self.table.widen = self._widen
        self.random_delay.toggled.connect(self._check)
        self._check()
        self.table.setFocus()

    def _lay_out(self) -> None:
        choosers = (
            (Text("Rewards"), self.kind),
            (Text("Means"), self.draw),
            (Text("Visitors"), self.visitors),
        )
        self._levers = holder(column((self.table, 1), row(self.add_button, self.remove_button, STRETCH)))
        self._kinds = holder(
            column(
                (self.kinds, 1),
                row(
                    self.add_kind_button,
                    Button("", self._remove_kinds, "close", "quiet", Text("Remove")),
                    STRETCH,
                ),
            )
        )
        self._drawn = holder(
            column(
                row(*((place, 1) for key, place in self._places.items() if key not in OF_THE_RUN)), STRETCH
            )
        )
        *before, updates = ((self._places[key], 1) for key in OF_THE_RUN)
        card = column(
            row(*((captioned(*each), 1) for each in choosers)),
            (row_or_column((self._levers, 5), (self._kinds, 3), (self._drawn, 1), gap=16), 1),
            self.fault,
            row_or_column(
                (row(*before), 2), (row(column(STRETCH, self.random_delay, margin=(4, 6)), updates), 2)
            ),
            gap=10,
            margin=12,
        )
        self.setLayout(
            column(
                (Card(card), 1), row((self._hint, 1), self.cancel_button, self.use_button), gap=10, margin=12
            )
        )

    def _choose(self, name: str, value: object) -> None:
        self.table.finish_editing()
        setattr(self.form, name, value)
        self.form.adapt(name)
        self._check()

    def _widen(self) -> None:
        """Three pasted columns are a name, a mean and an sd."""
        if list(self.form.columns) == [NAME, MEAN]:
            self._choose("family", FAMILIES["gaussian"])

    def _remove_kinds(self) -> None:
        for gone in self.kinds.rows_to_remove()[::-1]:
            for cells in self.form.rows:
                cells[BY_VISITOR + gone :] = [*cells[BY_VISITOR + gone + 1 :], ""]
        self.kinds.remove_rows()

    def _refuse_paste(self, reason: str) -> None:
        self.offer(self.scenario, reason)

    def _show_form(self) -> None:
        form = self.form
        self.kind.offer([(each, each.name, each.idea, True) for each in FAMILIES.values()], form.family)
        self.draw.offer(DRAWS, form.draw if form.is_drawn else "")
        self.draw.setEnabled(form.may_draw)
        self.visitors.offer(VISITORS, form.visitors)
        self.table.show_columns(form.columns)
        for part, shown in (
            (self._levers, not form.is_drawn),
            (self._drawn, form.is_drawn),
            (self._kinds, form.visitors == "segment"),
        ):
            part.setVisible(shown)
        for key, place in self._places.items():
            place.setVisible(key in form.fields_in_view)
        self._hint.set_text(
            HINTS[("drawn weights" if form.visitors else "drawn") if form.is_drawn else form.visitors]
        )

    def _check(self) -> None:
        self.form.fields = {key: field.text() for key, field in self.fields.items()}
        self.form.random_delay = self.random_delay.isChecked()
        self._show_form()
        self.table.mark(None)
        try:
            self.offer(typed_scenario(self._base, self.form))
        except InputError as error:
            self.offer(None, KEY.sub(lambda key: str(FIELDS[key[1]][0]), str(error)))
            self.use_button.setEnabled(True)  # the cell being typed may be the one that puts it right
            if isinstance(error, TypedError):
                self.table.mark((error.row, error.column))

    def accept(self) -> None:
        self.table.finish_editing()
        self.kinds.finish_editing()
        super().accept()

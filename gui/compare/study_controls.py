"""What a parameter study varies, and over which values."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.many_runs.study import SCENARIO_NAMES, with_study
from engine.scenarios.scenario import Scenario
from engine.text import Text, short
from gui.notices import refusals_shown
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Label, Words, describe
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, row

Choice = tuple[str, int | None]  # the key, and the one policy that it belongs to
EVERY_POLICY: Choice = ("", None)


class StudyControls(QWidget):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._scenario: Scenario | None = None
        self.subject, self.values = Chooser(Text("What to vary")), QLineEdit()
        describe(self.values, Text("Values"), Text("The values to try, with spaces between them."))
        on_appearance_change(self, lambda: self.subject.setMaximumWidth(APPEARANCE.px(300)))
        self.setLayout(
            row(
                Label(Text("Vary"), "muted"), (self.subject, 100), (self.values, 100), STRETCH, margin=(14, 0)
            )
        )
        self.subject.chosen.connect(self._choose)
        self.values.editingFinished.connect(self._enter)

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario = scenario
        options: list[tuple[Choice, Words]] = [(EVERY_POLICY, Text("One parameter of each policy"))]
        for index, (entry, label) in enumerate(zip(scenario.entries, scenario.labels(), strict=True)):
            for parameter in entry.policy.parameters:
                options.append(
                    (
                        (parameter.name, index),
                        Text("{name} of {policy}", name=parameter.label or parameter.name, policy=label),
                    )
                )
        options += [
            ((key, None), name)
            for key, name in SCENARIO_NAMES.items()
            if key != "sd" or scenario.machine.family.takes_sd
        ]
        sweeps = [(sweep, index) for index, entry in enumerate(scenario.entries) if (sweep := entry.sweep)]
        sweep, only = (
            (scenario.sweep, None) if scenario.sweep else sweeps[0] if len(sweeps) == 1 else (None, None)
        )
        self.subject.offer(options, (sweep.key, only) if sweep else EVERY_POLICY)
        self.values.setVisible(bool(sweep))
        if sweep:
            switch = only is not None and scenario.entries[only].policy.parameter(sweep.key).kind == "switch"
            self.values.setText(
                "false  true"
                if switch
                else "  ".join(short(value).replace(",", "") for value in sweep.values)
            )
            self.values.setCursorPosition(0)

    def _choose(self, choice: Choice) -> None:
        self._request(choice, "")

    def _enter(self) -> None:
        if self.values.isModified():
            self._request(self.subject.value, self.values.text())

    def _request(self, choice: Choice, typed: str) -> None:
        assert self._scenario
        with refusals_shown():
            self.edited.emit(with_study(self._scenario, choice[0], typed, choice[1]))
        self.show_scenario(self._scenario)

"""What a parameter study varies, and over which values."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.many_runs.sweeps import (
    SCENARIO_NAMES,
    keys_that_fit,
    second_sweep,
    sweeps_of,
    with_second,
    with_study,
)
from engine.scenarios.scenario import Scenario
from engine.text import Text, percent, short
from gui.notices import refusals_shown
from gui.widgets.basics import Label, Words, describe
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import row, row_or_column

Choice = tuple[str, int | None]  # the key, and the one policy that it belongs to
EVERY_POLICY: Choice = ("", None)


class StudyControls(QWidget):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._scenario: Scenario | None = None
        self.subject, self.values = Chooser(Text("What to vary")), QLineEdit()
        self.second, self.second_values = Chooser(Text("A second thing to vary")), QLineEdit()
        self.last_part = Chooser(Text("The part of each run that reward is measured over"))
        for field in (self.values, self.second_values):
            describe(field, Text("Values"), Text("The values to try, with spaces between them."))
        first = row(Label(Text("Vary"), "muted"), (self.subject, 5), (self.values, 4))
        second = row(
            Label(Text("and"), "muted"), (self.second, 4), (self.second_values, 2), (self.last_part, 4)
        )
        self.setLayout(row_or_column((first, 1), (second, 1), margin=(4, 2)))
        self.second.chosen.connect(lambda key: self._edit(lambda old: with_second(old, key)))
        self.second_values.editingFinished.connect(self._enter_second)
        self.last_part.chosen.connect(
            lambda share: self._edit(lambda old: old.with_number("last_part", share))
        )
        self.subject.chosen.connect(self._choose)
        self.values.editingFinished.connect(self._enter)

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario = scenario
        options: list[tuple[Choice, Words]] = [(EVERY_POLICY, Text("One parameter of each policy"))]
        seconds: dict[str, Words] = {"": Text("nothing else")}
        for index, (entry, label) in enumerate(zip(scenario.entries, scenario.labels(), strict=True)):
            for parameter in (each for each in entry.policy.parameters if not each.refusal(scenario.told)):
                seconds.setdefault(parameter.name, parameter.label or parameter.name)
                options.append(
                    (
                        (parameter.name, index),
                        Text("{name} of {policy}", name=parameter.label or parameter.name, policy=label),
                    )
                )
        options += [((key, None), SCENARIO_NAMES[key]) for key in keys_that_fit(scenario)]
        seconds |= {key: SCENARIO_NAMES[key] for key in keys_that_fit(scenario)}
        second, first_keys = second_sweep(scenario), {sweep.key for sweep in sweeps_of(scenario)}
        self.second.offer(
            [each for each in seconds.items() if each[0] not in first_keys], second.key if second else ""
        )
        self.second_values.setVisible(bool(second))
        self.second_values.setText(spelt(second.values) if second else "")
        self.second_values.setCursorPosition(0)
        parts = [
            (share, Text("Reward: last {share}", share=percent(share)))
            for share in sorted({0.5, 0.1, scenario.last_part} - {1}, reverse=True)
        ]
        self.last_part.offer([(1.0, Text("Reward: whole run")), *parts], scenario.last_part)
        sweeps = [(sweep, index) for index, entry in enumerate(scenario.entries) if (sweep := entry.sweep)]
        sweep, only = (
            (scenario.sweep, None) if scenario.sweep else sweeps[0] if len(sweeps) == 1 else (None, None)
        )
        self.subject.offer(options, (sweep.key, only) if sweep else EVERY_POLICY)
        self.values.setVisible(bool(sweep))
        if sweep:
            switch = only is not None and scenario.entries[only].policy.parameter(sweep.key).kind == "switch"
            self.values.setText(spelt((False, True) if switch else sweep.values))
            self.values.setCursorPosition(0)

    def _choose(self, choice: Choice) -> None:
        self._request(choice, "")

    def _enter(self) -> None:
        if self.values.isModified():
            self._request(self.subject.value, self.values.text())

    def _enter_second(self) -> None:
        if self.second_values.isModified():
            self._edit(lambda old: with_second(old, self.second.value, self.second_values.text()))

    def _request(self, choice: Choice, typed: str) -> None:
        def studied(old: Scenario) -> Scenario:
            new, second = with_study(old, choice[0], typed, choice[1]), second_sweep(old)
            kept = second and second.key not in {sweep.key for sweep in sweeps_of(new)}
            return with_second(new, second.key, spelt(second.values)) if second and kept else new

        self._edit(studied)

    def _edit(self, change: Callable[[Scenario], Scenario]) -> None:
        assert self._scenario
        with refusals_shown():
            self.edited.emit(change(self._scenario))
        self.show_scenario(self._scenario)


def spelt(values: Sequence[float]) -> str:
    return "  ".join(
        str(value).lower() if isinstance(value, bool) else short(value).replace(",", "") for value in values
    )

"""The control for one declared parameter of a policy."""

import bisect

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.parameter import Parameter, Told, Value
from engine.text import short
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Label
from gui.widgets.inputs import NumberField, Slider, Switch
from gui.widgets.layouts import STRETCH, column, row, sized


class SwitchRow(QWidget):
    edited = Signal(str, object)

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._parameter = parameter
        self.box = Switch(parameter.label or parameter.name, parameter.help)
        self.box.clicked.connect(self._click)
        self.setLayout(row(self.box))

    def show_value(self, value: Value, told: Told) -> None:
        self.box.setChecked(bool(value))

    def _click(self, checked: bool) -> None:
        self.edited.emit(self._parameter.name, checked)


class NumberRow(QWidget):
    """A slider for the useful range, and a field that takes any allowed value."""

    edited = Signal(str, object)

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self._parameter = parameter
        self._stops: list[float] = []
        self._told: Told | None = None
        self._value: Value = 0.0
        name = parameter.label or parameter.name
        self.slider = Slider(1, name, parameter.help)
        self.field = NumberField(
            name, parameter.help, "value", whole=parameter.kind == "whole", lists=parameter.per_lever
        )
        self.field.setAlignment(Qt.AlignmentFlag.AlignRight)
        sized(self.field, width=120 if parameter.per_lever else 76)
        self.slider.valueChanged.connect(self._slide)
        self.field.entered.connect(self._enter)
        heading = row(
            Label(name, "muted", tip=parameter.help), Label(parameter.symbol), STRETCH, self.field, gap=5
        )
        self.setLayout(column(heading, self.slider, gap=0))
        on_appearance_change(self, self._write_value)

    def show_value(self, value: Value, told: Told) -> None:
        if told != self._told:
            self._told, self._stops = told, self._parameter.slider_stops(told)
            self.slider.blockSignals(True)
            self.slider.setMaximum(len(self._stops) - 1)
            self.slider.blockSignals(False)
        self._value = value
        self.slider.show_value(
            bisect.bisect_left(self._stops, min(value) if isinstance(value, tuple) else value)
        )
        self._write_value()

    def _write_value(self) -> None:
        zero_means = self._parameter.zero_means
        words = " ".join(map(short, self._value if isinstance(self._value, tuple) else [self._value]))
        words = words if self._parameter.kind == "whole" else words.replace(",", "")
        self.field.setText(str(zero_means) if zero_means and not self._value else words)
        self.field.setCursorPosition(0)

    def _slide(self, stop: int) -> None:
        self.edited.emit(self._parameter.name, self._stops[stop])

    def _enter(self, value: object) -> None:
        self._write_value()
        self.edited.emit(self._parameter.name, value)

"""What the two dialogs share: a scenario on offer, or the reason why there is none."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.scenarios.scenario import Scenario
from engine.text import Text
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label, Words
from gui.widgets.layouts import fit_dialog


class MachineDialog(QDialog):
    def __init__(self, window: QWidget, title: str, size: QSize, then: Callable[[Scenario], object]) -> None:
        super().__init__(window)
        styled(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.scenario: Scenario | None = None
        self._then = then
        self.fault = Label(role="fault", wrap=True)
        self.cancel_button = Button(Text("Cancel"), self.reject)
        self.use_button = Button(Text("Use this machine"), self.accept, role="primary")
        self.use_button.setDefault(True)
        fit_dialog(self, size.width(), size.height())

    def offer(self, scenario: Scenario | None, fault: Words = "") -> None:
        self.scenario = scenario
        self.fault.set_text(fault)
        self.fault.setVisible(bool(str(fault)))
        self.use_button.setEnabled(scenario is not None)

    def accept(self) -> None:
        if self.scenario:
            super().accept()
            self._then(self.scenario)

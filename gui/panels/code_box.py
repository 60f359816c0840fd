"""Where a challenge code is typed. A mistake is pointed out beside it, until the code is changed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.classroom.challenge import read_challenge
from engine.files import MEGABYTE
from engine.text import InputError, Text
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Label, Words, describe
from gui.widgets.layouts import column


class CodeBox(QWidget):
    entered = Signal(object)  # a challenge

    def __init__(self, placeholder: Words, role: str = "") -> None:
        super().__init__()
        self.field, self.fault = QLineEdit(maxLength=MEGABYTE), Label(role="fault", wrap=True)
        self.field.setProperty("role", role)
        describe(
            self.field, Text("Class code"), Text("The code that the presenter shows. It begins with C1.")
        )
        on_appearance_change(self, lambda: self.field.setPlaceholderText(str(placeholder)))
        self.setLayout(column(self.field, self.fault, gap=4))
        self.fault.hide()
        self.field.textChanged.connect(self.fault.hide)
        self.field.returnPressed.connect(self.enter)

    @property
    def filled(self) -> bool:
        return bool(self.field.text().strip())

    def enter(self) -> None:
        try:
            challenge = read_challenge(self.field.text())
        except InputError as error:
            self.fault.set_text(str(error))
            self.fault.show()
            self.field.setFocus()
        else:
            self.field.clear()
            self.entered.emit(challenge)

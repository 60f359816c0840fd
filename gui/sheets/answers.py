"""A question about a sheet, with a button for each way to read it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.sheets.roles import Unsettled
from engine.text import Text
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, column, empty, holder, row, scrolling


class Answers(QWidget):
    chosen = Signal(object)  # the choices that an answer adds

    def __init__(self) -> None:
        super().__init__()
        self.question, self._list = Label(role="story", wrap=True), column(gap=8)
        self.buttons: list[Button] = []
        self.setLayout(column(scrolling(column(self.question, self._list, STRETCH, gap=10))))

    def ask(self, doubt: Unsettled | None) -> None:
        empty(self._list)
        self.question.set_text(str(doubt or ""))
        self.buttons = []
        for words, choices in doubt.answers if doubt else ():
            button = Button(Text("Choose"), partial(self.chosen.emit, choices))
            button.setAccessibleDescription(words)
            self._list.addWidget(holder(row(button, (Label(words, wrap=True), 1), gap=12)))
            self.buttons.append(button)

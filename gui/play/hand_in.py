"""After a class round: the player's name, and the code to send to the presenter."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from engine.classroom.challenge import Challenge
from engine.classroom.result_code import result_code
from engine.files import write_whole
from engine.play.match import Match
from engine.play.scores import LONGEST_NAME
from engine.text import Text, _
from gui.jobs import Work, in_one_step
from gui.notices import NOTICES
from gui.screen import Host
from gui.style.look import follow
from gui.widgets.basics import Button, Label, describe
from gui.widgets.layouts import STRETCH, Card, column, row, sized
from gui.widgets.prose import Prose


class HandIn(Card):
    done = Signal()

    def __init__(self, host: Host) -> None:
        self._result: tuple[Challenge, Match] | None = None
        self.name, self.code = QLineEdit(maxLength=LONGEST_NAME), Prose(34, bold=True, boxed=True)
        self.copy_button = Button(Text("Copy the code"), self._copy, role="primary")
        self.save_button = Button(
            Text("Save as a file…"),
            lambda: host.save_as("result.txt", Text("Text files"), self._writing),
        )
        self.done_button = Button(Text("See how you did"), symbol="next")
        self.name.setProperty("role", "lead")
        sized(self.name, width=320)
        sized(self.code, height=150)
        describe(self.name, Text("Your name"))
        super().__init__(
            column(
                STRETCH,
                Label(Text("Hand in your result"), "title"),
                Label(
                    Text("Type your name, then send the code to the presenter, for example in the chat."),
                    "lead",
                    wrap=True,
                ),
                row(self.name, STRETCH),
                self.code,
                row(self.copy_button, self.save_button, STRETCH, self.done_button),
                STRETCH,
                gap=16,
                margin=(120, 20),
            )
        )
        self.name.textChanged.connect(self._show_code)
        self.name.returnPressed.connect(self.copy_button.click)
        self.done_button.clicked.connect(self.done)
        follow(self, lambda: self.name.setPlaceholderText(_("Your name")))

    def show_result(self, challenge: Challenge, match: Match) -> None:
        self._result = challenge, match
        self.name.clear()
        self._show_code()

    def _show_code(self) -> None:
        named = bool(self.name.text().strip())
        self.copy_button.setEnabled(named)
        self.save_button.setEnabled(named)
        if self._result and named:
            self.code.say(result_code(self._result[0], self.name.text(), self._result[1].choices))
        else:
            self.code.say(Text("Your code appears here"))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(str(self.code.words))
        NOTICES.tell(_("The code is copied."))

    def _writing(self, path: Path) -> Work:
        return in_one_step(write_whole, path, f"{self.code.words}\n".encode())

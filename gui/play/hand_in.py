"""After a class round: the player's name, and the code to send to the presenter."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from engine.classroom.result_code import result_code
from engine.files import write_whole
from engine.sessions.game import Game, KeptGame
from engine.text import Text, _
from gui.jobs import Work, in_one_step
from gui.notices import NOTICES
from gui.play.name_field import NameField
from gui.screen import Navigator
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column, sized
from gui.widgets.prose import Prose


class HandIn(Card):
    done = Signal()
    named = Signal(str)
    taken_up = Signal(object)  # an earlier result
    next_player = Signal(object)  # the challenge

    def __init__(self, navigator: Navigator) -> None:
        self._game: Game | None = None
        self.name, self.code = NameField(), Prose(34, bold=True, boxed=True)
        self.earlier = Chooser(Text("Results on this computer"))
        self.next_button = Button(
            Text("Next player"),
            lambda: self.next_player.emit(self._game and self._game.challenge),
            role="quiet",
            tip=Text("Someone else plays this round on this computer. Your result is kept."),
        )
        self.copy_button = Button(Text("Copy the code"), self._copy, role="primary")
        self.save_button = Button(
            Text("Save as a file…"),
            lambda: navigator.save_as("result.txt", Text("Text files"), self._writing),
        )
        self.done_button = Button(Text("See how you did"), symbol="next")
        self.name.setProperty("role", "lead")
        sized(self.name, width=320)
        sized(self.code, height=150)
        sized(self.earlier, width=240)
        super().__init__(
            column(
                STRETCH,
                Label(Text("Hand in your result"), "title"),
                Label(
                    Text("Type your name, then send the code to the presenter, for example in the chat."),
                    "lead",
                    wrap=True,
                ),
                row_or_column(row(self.name, STRETCH), self.earlier),
                self.code,
                row_or_column(
                    row(self.copy_button, self.save_button, STRETCH),
                    row(STRETCH, self.next_button, self.done_button),
                ),
                STRETCH,
                gap=16,
            )
        )
        on_appearance_change(
            self,
            lambda: self.setContentsMargins(
                *[APPEARANCE.px(20 if APPEARANCE.upright else 120), APPEARANCE.px(20)] * 2
            ),
        )
        self.name.textChanged.connect(self._show_code)
        self.name.returnPressed.connect(self.copy_button.click)
        self.done_button.clicked.connect(self.done)
        self.name.textChanged.connect(self.named)
        self.earlier.chosen.connect(self.taken_up)

    def show_game(self, game: Game, results: Sequence[KeptGame]) -> None:
        self._game = game
        self.name.setText(game.name)
        options = [
            (kept, Text("Round {tag}: {name}", tag=kept.challenge[-4:], name=kept.name or Text("No name")))
            for kept in results
            if kept.id != game.id
        ]
        self.earlier.offer([(None, Text("Earlier results…"), "", False), *options], None)
        self.earlier.setVisible(len(results) > 1)
        self._show_code()

    def _show_code(self) -> None:
        named = bool(self.name.text().strip())
        self.copy_button.setEnabled(named)
        self.save_button.setEnabled(named)
        if self._game and self._game.challenge and named:
            self.code.set_text(result_code(self._game.challenge, self.name.text(), self._game.choices))
        else:
            self.code.set_text(Text("Your code appears here"))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(str(self.code.words))
        NOTICES.tell(_("The code is copied."))

    def _writing(self, path: Path) -> Work:
        return in_one_step(write_whole, path, f"{self.code.words}\n".encode())

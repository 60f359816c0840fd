"""Before any round: are you playing, or presenting?"""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from engine.text import Text
from gui.classroom.steps import steps
from gui.panels.code_box import CodeBox
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column


class Entrance(QWidget):
    def __init__(
        self,
        open_room: Callable[[], object],
        begin: Callable[[], object],
        back: Callable[[], object],
        mark: Callable[[], object],
    ) -> None:
        super().__init__()
        self.joining = CodeBox(Text("Class code, such as C1AB-CDEF-GHJK"), "lead")
        self.reopening = CodeBox(Text("The code of an earlier round"))
        self.join_button = Button(Text("Join and play"), self.joining.enter, "play", "primary")
        self.host_button = Button(Text("Open the room"), open_room, "phone", "primary")
        self.codes_button = Button(
            Text("Only laptops"),
            begin,
            "keyboard",
            tip=Text("A round with no network: people type its code, and send you theirs."),
        )
        self.reopen_button = Button(Text("Reopen"), self.reopening.enter)
        self.homework_button = Button(
            Text("Mark homework…"),
            mark,
            "code",
            tip=Text("A tournament for a folder of your students' policy files."),
        )
        self.tournament_button = Button(Text("Back to the tournament"), role="quiet")
        self.tournament_button.hide()
        self.back_button = Button(Text("Back to the round"), back, role="quiet")
        for button in (self.join_button, self.host_button, self.codes_button):
            button.setProperty("tall", True)
        joining = column(
            Label(Text("Join a round"), "title"),
            Label(Text("Is a code on the projector? Type it here."), "lead", wrap=True),
            self.joining,
            self.join_button,
            STRETCH,
            gap=12,
            margin=(28, 20),
        )
        hosting = column(
            row(Label(Text("Host a round"), "title"), STRETCH, self.tournament_button, self.back_button),
            Label(Text("Are you the presenter? People join from their phones."), "lead", wrap=True),
            row((self.host_button, 1), self.codes_button),
            row(
                (column(self.reopening, STRETCH), 1),
                column(self.reopen_button, STRETCH),
                column(self.homework_button, STRETCH),
            ),
            STRETCH,
            gap=12,
            margin=(28, 20),
        )
        self.setLayout(column(row_or_column((Card(joining), 1), (Card(hosting), 1)), (holder(steps()), 1)))

    def fill_in(self, code: str) -> None:
        for box in (self.joining, self.reopening):
            box.field.setText(code)
            box.field.setCursorPosition(0)

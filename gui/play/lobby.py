"""Before a match: the ladder or a free match, and the ways back into a game."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.scenarios.scenario import Scenario
from engine.sessions.game import KeptGame
from engine.text import Text
from gui.panels.code_box import CodeBox
from gui.play.free_match import FreeMatch
from gui.play.ladder_page import LadderPage
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column, sized

LADDER, FREE = range(2)


class Lobby(QWidget):
    started = Signal()  # a free match
    taken_up = Signal(object)  # a game that was kept

    def __init__(self, watched: Callable[[], Scenario]) -> None:
        super().__init__()
        self._unfinished: KeptGame | None = None
        self._result: KeptGame | None = None
        self.ladder, self.free = LadderPage(), FreeMatch(watched)
        self.modes = Segments(
            [(Text("Ladder"), ""), (Text("Free match"), Text("Choose the machine and the robots."))],
            role="mode",
        )
        self.resume_button = Button(
            Text("Go on with your match"), lambda: self.taken_up.emit(self._unfinished), "next"
        )
        self.result_button = Button(
            Text("Your result code"), lambda: self.taken_up.emit(self._result), "send"
        )
        self.code = CodeBox(Text("Type its code here"), "outlined")
        sized(self.code, width=230)
        self._pages = QStackedWidget()
        for page in (self.ladder, self.free):
            self._pages.addWidget(page)
            page.play_button.clicked.connect(self.play)
        kept = row(self.modes, self.resume_button, self.result_button, STRETCH)
        joining = row(STRETCH, Label(Text("Playing with a class?"), "heading"), self.code)
        self.setLayout(column(Card(row_or_column((kept, 1), joining, margin=(8, 6))), (self._pages, 1)))
        self.modes.chosen.connect(self.turn_to)
        self.code.field.textChanged.connect(self.name_buttons)

    def turn_to(self, mode: int) -> None:
        self.modes.show_index(mode)
        self._pages.setCurrentIndex(mode)

    def show_kept(self, unfinished: KeptGame | None, results: Sequence[KeptGame]) -> None:
        self._unfinished, self._result = unfinished, results[0] if results else None
        self.resume_button.setVisible(bool(unfinished))
        self.result_button.setVisible(bool(results))

    def name_buttons(self) -> None:
        for button, words in (
            (self.ladder.play_button, self.ladder.play_words),
            (self.free.play_button, Text("Play")),
        ):
            button.set_text(Text("Join the class round") if self.code.filled else words)

    def play(self) -> None:
        if self.code.filled:
            self.code.enter()
        elif self.modes.index == FREE:
            self.started.emit()
        elif self.ladder.next_level:
            self.ladder.picked.emit(self.ladder.next_level)

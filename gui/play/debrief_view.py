"""After the match: the result and the review, with the charts behind “Why?”."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.ladder.daily import strip_to_share
from engine.review.moments import grade_words
from engine.review.review import Grade
from engine.sessions.game import Game
from engine.sessions.verdict import moral_of, result_of
from engine.text import Text, _
from gui.jobs import JobSlot
from gui.notices import NOTICES
from gui.play.name_field import NameField
from gui.play.podium import Podium
from gui.play.review_card import ReviewCard
from gui.play.why_page import WhyPage
from gui.style.appearance import on_appearance_change
from gui.table.scoreboard import Scoreboard, player_names, seats_of
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column, sized
from gui.widgets.prose import Prose


class DebriefView(QWidget):
    graded = Signal(object, object)  # a game, and the person's grade

    def __init__(self) -> None:
        super().__init__()
        self.game: Game | None = None
        self.grades: Sequence[Grade] = ()
        self._grading = JobSlot(self)
        self.scoreboard, self.podium, self.review, self.why = (
            Scoreboard(height=60),
            Podium(),
            ReviewCard(),
            WhyPage(),
        )
        self.moral, self._asking = Prose(19, boxed=True), Label(role="heading")
        self.name = NameField(Text("The match is already saved. Add a name for the leaderboard."))
        self.name.setProperty("role", "outlined")
        self.again_button = Button(symbol="play", role="primary")
        self.retry_button = Button(Text("Try again"), symbol="reset")
        self.why_button = Button(
            Text("Why?"), self._turn, "chart", tip=Text("Luck, regret and who pulled what.")
        )
        self.why_button.setCheckable(True)
        self.replay_button, self.code_button = Button(Text("Replay")), Button(Text("Result code"))
        self.lesson_button = Button(Text("Open its lesson"), symbol="book")
        self.share_button = Button(
            Text("Copy your result"), self._share, "send", tip=Text("It gives no lever away.")
        )
        self.done_button = Button()
        sized(self.moral, height=104)
        self._naming = holder(row(self._asking, (self.name, 1)))
        result = Card(
            column(
                (self.podium, 1), self.moral, self._naming, self.lesson_button, self.share_button, margin=14
            )
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(holder(row_or_column((result, 7), (self.review, 13))))
        self._pages.addWidget(self.why)
        buttons = self.again_button, self.retry_button, self.why_button, self.replay_button, self.code_button
        actions = Card(row(*buttons, STRETCH, self.done_button, margin=(10, 6)))
        self.setLayout(column(self.scoreboard, (self._pages, 1), actions))
        on_appearance_change(self, self._draw)

    def show_game(self, game: Game) -> None:
        """Starts the review, so call it as soon as the game ends."""
        self.stop()
        self.game, self.grades, self.why.match = game, (), None
        self.review.begin(player_names(game.match))
        self.why_button.setChecked(False)
        self._turn()
        self._grading.start(game.grading(), self._take_grades)
        self._naming.setVisible(game.ranked)
        self._asking.set_text(Text("Winner's name:") if game.winners == [0] else Text("For the board:"))
        self.lesson_button.setVisible(bool(game.level and game.level.rules.lesson))
        self.share_button.setVisible(bool(game.day))
        self.code_button.setVisible(bool(game.challenge))
        for button in (self.why_button, self.replay_button):  # they are about a single hand
            button.setHidden(bool(game.earlier_hands))
        self.done_button.set_text(Text("Leaderboard") if game.ranked else Text("Done"))
        self._draw()

    def stop(self) -> None:
        self.why.stop()
        if self.grades:  # otherwise its stars are still to be earned
            self._grading.cancel()

    def _take_grades(self, grades: Sequence[Grade]) -> None:
        if len(grades) > len(self.grades):
            first, self.grades = not self.grades, grades
            self._draw()
            if first:
                self.graded.emit(self.game, grades[0])

    def _turn(self) -> None:
        if self.game and self.why_button.isChecked() and not self.why.match:
            self.why.show_match(self.game.match, self.game.bet)
        self._pages.setCurrentIndex(self.why_button.isChecked())

    def _draw(self) -> None:
        if not (game := self.game):
            return
        seats, grade = seats_of(game.match, game.scores), self.grades[0] if self.grades else None
        for place, each in enumerate(self.grades):
            seats[place] = replace(seats[place], detail=Text("Decisions: {grade}", grade=grade_words(each)))
        self.scoreboard.show_seats(seats)
        self.podium.show_result(*result_of(game, self.grades))
        self.podium.show_grade(grade)
        self.review.show_grades(self.grades)
        self.share_button.setEnabled(bool(grade))
        self.moral.set_text(moral_of(game, self.grades))

    def _share(self) -> None:
        assert self.game and self.game.day
        QGuiApplication.clipboard().setText(strip_to_share(self.game.day, self.grades[0]))
        NOTICES.tell(_("Your result is copied. Paste it into any chat."))

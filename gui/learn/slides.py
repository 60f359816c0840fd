"""The two slides of a lesson that are all words: the question and the explanation."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.lessons.lesson import Lesson
from engine.one_run.snapshot import Record
from engine.text import Text
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import CENTRE, write, write_wrapped
from gui.widgets.basics import Button, Label, Tile, Words
from gui.widgets.layouts import Card, column, row, row_or_column, sized
from gui.widgets.prose import Prose

MOST_ANSWERS = 5


class AnswerTile(Tile):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number
        self.words: Words = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        on_appearance_change(
            self, lambda: self.setFixedHeight(APPEARANCE.px(88 if APPEARANCE.upright else 116))
        )
        on_appearance_change(self, lambda: self.set_text(self.words))

    def set_text(self, words: Words) -> None:
        self.words = words
        self.setText(str(words))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = (
            APPEARANCE.theme,
            QRectF(self.rect()).adjusted(
                APPEARANCE.px(14), APPEARANCE.px(8), -APPEARANCE.px(14), -APPEARANCE.px(10)
            ),
        )
        with QPainter(self) as painter:
            self.draw_card(painter, theme.raised)
            write(
                painter,
                QRectF(box.left(), box.top(), box.width(), APPEARANCE.px(28)),
                str(self.number),
                APPEARANCE.font(20, True),
                theme.accent_text,
            )
            write_wrapped(
                painter,
                box.adjusted(0, APPEARANCE.px(28), 0, 0),
                str(self.words),
                APPEARANCE.font(24),
                theme.text,
                CENTRE,
            )


class QuestionSlide(Card):
    picked = Signal(int)

    def __init__(self) -> None:
        self.question = Prose(38, bold=True)
        self.answers = [AnswerTile(number) for number in range(1, MOST_ANSWERS + 1)]
        self.levers = Stage()
        self.levers.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.play_button = Button(Text("Play it yourself first"), symbol="play")
        invitation = Label(
            Text("What does the room think? Click an answer, or press its number."), "story", wrap=True
        )
        answers = row_or_column(*((tile, 1) for tile in self.answers), gap=12)
        super().__init__(
            column(
                (self.levers, 1),
                (self.question, 1),
                row((invitation, 1), self.play_button),
                answers,
                gap=14,
                margin=(48, 18),
            )
        )
        for tile in self.answers:
            tile.clicked.connect(self._click)

    def show_lesson(self, lesson: Lesson) -> None:
        self.question.set_text(lesson.words(lesson.script.question))
        machine = lesson.scenario.machine
        self.levers.show_scene(
            Scene(
                machine.win_lose,
                machine.names,
                Record.blank(machine.levers),
                story=machine.story,
                captioned=False,
            )
        )
        self.play_button.setVisible(lesson.script.play_first)
        for index, tile in enumerate(self.answers):
            tile.setVisible(index < len(lesson.answers))
            tile.set_text(lesson.words(lesson.answers[index].text) if index < len(lesson.answers) else "")
        self.show_prediction(None)

    def show_prediction(self, answer: int | None) -> None:
        for index, tile in enumerate(self.answers):
            tile.setChecked(index == answer)

    def _click(self) -> None:
        self.picked.emit(next(index for index, tile in enumerate(self.answers) if tile is self.sender()))


class ExplanationSlide(Card):
    def __init__(self) -> None:
        self.explanation, self.formula, self.task = (
            Prose(34),
            Prose(34, bold=True, boxed=True),
            Label(role="lead", wrap=True),
        )
        self.title = Prose(38, bold=True, gold=True)
        sized(self.title, height=56)
        self.try_button = Button(Text("Try it yourself"), symbol="play")
        super().__init__(
            column(
                self.title,
                (self.explanation, 4),
                (self.formula, 2),
                row((self.task, 1), self.try_button, gap=20),
                gap=18,
                margin=(48, 28),
            )
        )

    def show_lesson(self, lesson: Lesson) -> None:
        script = lesson.script
        self.title.set_text(lesson.title)
        self.explanation.set_text(lesson.words(script.explanation))
        self.formula.set_text(lesson.words(script.formula))
        self.formula.setVisible(bool(script.formula))
        self.task.set_text(lesson.words(script.task))

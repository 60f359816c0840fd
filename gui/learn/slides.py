"""The slides that are mostly words: the question, an explanation beside its picture, and a closing word."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.lessons.lesson import Lesson, Show
from engine.one_run.record import Record
from engine.text import Joined, Text
from gui.learn.formula import Formula
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.room.qr import QrCode
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import CENTRE, write, write_wrapped
from gui.widgets.basics import Button, Label, Tile, Words
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column, sized
from gui.widgets.prose import Paragraphs, Prose

MOST_ANSWERS = 5


class Spaced(Joined):
    """With an empty line between its paragraphs."""

    def __str__(self) -> str:
        return super().__str__().replace("\n", "\n\n")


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
        self.invitation, self.qr = Label(role="lead", wrap=True), QrCode()
        sized(self.qr, width=220)
        answers = row_or_column(*((tile, 1) for tile in self.answers), gap=12)
        super().__init__(
            column(
                (row((self.levers, 1), self.qr), 4),
                (self.question, 3),
                row((self.invitation, 1), self.play_button),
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

    def show_room(self, link: str, voters: int, people: int) -> None:
        self.qr.show_text(link)
        self.qr.setVisible(bool(link))
        if not link:
            self.invitation.set_text(Text("What do you think? Click an answer, or press its number."))
        elif people:
            self.invitation.set_text(
                Text("Vote on your phone. {voters:,} of {people:,} have voted.", voters=voters, people=people)
            )
        else:
            self.invitation.set_text(Text("Scan the code to vote on your phone."))

    def show_prediction(self, answer: int | None) -> None:
        for index, tile in enumerate(self.answers):
            tile.setChecked(index == answer)

    def _click(self) -> None:
        self.picked.emit(next(index for index, tile in enumerate(self.answers) if tile is self.sender()))


class ExplanationSlide(Card):
    def __init__(self) -> None:
        self.title, self.explanation, self.formula = Prose(30, bold=True, gold=True), Prose(27), Formula()
        self.task, self.try_button = Prose(16), Button(Text("Try it yourself"), symbol="play")
        sized(self.title, height=44)
        sized(self.formula, height=132)
        sized(self.task, height=44)
        self._trying = holder(row((self.task, 1), self.try_button, gap=12))
        super().__init__(
            column(self.title, (self.explanation, 1), self.formula, self._trying, gap=10, margin=(24, 16))
        )

    def show_slide(self, lesson: Lesson, slide: Show, last: bool) -> None:
        self.title.set_text(lesson.words(slide.title) or lesson.title)
        self.explanation.set_text(Spaced(lesson.words(slide.text)))
        self.formula.show_formula(slide.maths, lesson.words(slide.formula))
        self.task.set_text(lesson.words(lesson.script.task))
        self._trying.setVisible(last)


class WordsSlide(Card):
    def __init__(self) -> None:
        self.title, self.words = Prose(44, bold=True, gold=True), Paragraphs(34)
        self.next_button, self.contents_button = (
            Button(Text("Next"), symbol="next"),
            Button(Text("All lessons"), role="quiet"),
        )
        sized(self.title, height=72)
        super().__init__(
            column(
                self.title,
                (self.words, 1),
                row(self.contents_button, STRETCH, self.next_button),
                margin=(60, 28),
            )
        )

    def show_words(self, title: Words, words: Words) -> None:
        self.title.set_text(title)
        self.words.set_text(words)

"""The courses and the lessons to choose from."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.course import Course
from engine.lessons.lesson import Lesson
from engine.text import Text, short
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.icons import drawing_of
from gui.style.lettering import LEFT, font_for, write, write_wrapped
from gui.style.painting import disc
from gui.widgets.basics import Tile
from gui.widgets.layouts import column, empty, scrolling, sized, spaced


def question_of(lesson: Lesson) -> str:
    return str(lesson.words(lesson.script.question))


class LessonTile(Tile):
    def __init__(self, number: int, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.number, self.subject, self._all = number, lessons[number - 1], lessons
        self.setCheckable(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        on_appearance_change(self, lambda: self.setText(str(self.subject.title)))
        on_appearance_change(self, lambda: self.setMinimumHeight(APPEARANCE.px(112)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, pad = APPEARANCE.theme, QRectF(self.rect()), APPEARANCE.px(14)
        heading = QRectF(pad, pad * 0.7, box.width() - 2 * pad, APPEARANCE.px(28))
        body = QRectF(heading.bottomLeft(), box.bottomRight()).adjusted(0, APPEARANCE.px(2), -pad, -pad * 0.5)
        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            write(painter, heading, str(self.number), APPEARANCE.font(19, True), theme.accent_text, LEFT)
            heading.setLeft(pad + APPEARANCE.px(30))
            # All tiles use the type that the fullest bundled one needs.
            alike = [each for each in self._all if each.bundled]
            title_font = font_for(
                [str(each.title) for each in alike], APPEARANCE.font(19, True), heading.size()
            )
            write(painter, heading, self.text(), title_font, theme.text, LEFT)
            font = font_for(list(map(question_of, alike)), APPEARANCE.font(17), body.size())
            write_wrapped(
                painter, body, question_of(self.subject), font, theme.muted, Qt.AlignmentFlag.AlignTop
            )


class CourseTile(Tile):
    def __init__(self, course: Course) -> None:
        super().__init__()
        self.subject = course
        self.setCheckable(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        sized(self, height=76)
        on_appearance_change(self, lambda: self.setText(str(course.title)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, unit = APPEARANCE.theme, QRectF(self.rect()), APPEARANCE.px(12)
        steps, minutes = len(self.subject.steps), short(self.subject.starts[-1])
        about = Text(
            "A course of {steps} steps in {minutes} minutes, with speaker notes.",
            steps=steps,
            minutes=minutes,
        )
        words = QRectF(6 * unit, unit, box.width() - 7 * unit, 2.4 * unit)
        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            disc(painter, 3.2 * unit, box.center().y(), 2 * unit, theme.accent)
            drawing_of("play", theme.on_accent).render(
                painter, QRectF(2.3 * unit, box.center().y() - unit, 2 * unit, 2 * unit)
            )
            write(painter, words, self.text(), APPEARANCE.font(20, True), theme.text, LEFT)
            write_wrapped(
                painter, words.translated(0, 2.2 * unit), str(about), APPEARANCE.font(15), theme.muted
            )


class Contents(QWidget):
    picked = Signal(object)  # a course or a lesson

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[LessonTile] = []
        self.course_tiles: list[CourseTile] = []
        self._courses, self._lessons = QGridLayout(), QGridLayout()
        for layout in (self._courses, self._lessons):
            spaced(layout, 8, 0)
        self.setLayout(column(scrolling(column(self._courses, (self._lessons, 1)))))
        on_appearance_change(self, self._arrange)

    def offer(self, courses: Sequence[Course], lessons: Sequence[Lesson]) -> None:
        empty(self._courses)
        empty(self._lessons)
        self.course_tiles = list(map(CourseTile, courses))
        self.tiles = [LessonTile(number, lessons) for number in range(1, len(lessons) + 1)]
        for tile in (*self.course_tiles, *self.tiles):
            tile.clicked.connect(self._pick)
        self._arrange()

    def _arrange(self) -> None:
        across = 2 if APPEARANCE.upright else 4
        for layout, tiles, columns in (
            (self._courses, self.course_tiles, across // 2),
            (self._lessons, self.tiles, across),
        ):
            for index, tile in enumerate(tiles):
                layout.removeWidget(tile)
                layout.addWidget(tile, *divmod(index, columns))
            for index in range(4):
                layout.setColumnStretch(index, index < columns)

    def _pick(self) -> None:
        tile = self.sender()
        assert isinstance(tile, LessonTile | CourseTile)
        self.picked.emit(tile.subject)

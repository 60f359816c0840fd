"""The lessons to choose from."""

import textwrap
from collections.abc import Sequence
from string import ascii_lowercase

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.lessons.lesson import Lesson
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, font_for, write, write_wrapped
from gui.widgets.basics import Tile
from gui.widgets.layouts import Plan, grid


def question_of(lesson: Lesson) -> str:
    return str(lesson.words(lesson.script.question))


class LessonTile(Tile):
    def __init__(self, number: int, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.number, self.lesson, self._all = number, lessons[number - 1], lessons
        self.setCheckable(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        on_appearance_change(self, lambda: self.setText(str(self.lesson.title)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = APPEARANCE.theme, QRectF(self.rect())
        zoom = min(1.3, max(1.0, box.height() / APPEARANCE.px(160)))
        pad, question = APPEARANCE.px(18 * zoom), question_of(self.lesson)
        heading = QRectF(pad, pad * 0.8, box.width() - 2 * pad, APPEARANCE.px(28 * zoom))
        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            write(
                painter, heading, str(self.number), APPEARANCE.font(22 * zoom, True), theme.accent_text, LEFT
            )
            heading.setLeft(pad + APPEARANCE.px(42 * zoom))
            # All tiles use the type that the fullest needs.
            title_font = font_for(
                [str(each.title) for each in self._all], APPEARANCE.font(20 * zoom, True), heading.size()
            )
            write(painter, heading, self.text(), title_font, theme.text, LEFT)
            body = QRectF(heading.bottomLeft(), box.bottomRight()).adjusted(
                0, APPEARANCE.px(2), -pad, -pad * 0.6
            )
            font = font_for(list(map(question_of, self._all)), APPEARANCE.font(18 * zoom), body.size())
            write_wrapped(painter, body, question, font, theme.muted, Qt.AlignmentFlag.AlignTop)


def plan_of(tiles: int, columns: int) -> Plan:
    rows = textwrap.wrap(ascii_lowercase[:tiles], columns)
    return Plan("/".join(rows), (1,) * columns, (1,) * len(rows))


class Contents(QWidget):
    picked = Signal(object)

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.tiles = [LessonTile(number, lessons) for number in range(1, len(lessons) + 1)]
        lying, upright = (plan_of(len(lessons), columns) for columns in (3, 2))
        self.setLayout(grid(self.tiles, lying, upright))
        for tile in self.tiles:
            tile.clicked.connect(self._pick)

    def _pick(self) -> None:
        tile = self.sender()
        assert isinstance(tile, LessonTile)
        self.picked.emit(tile.lesson)

"""The lessons to choose from."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.lessons.lesson import Lesson
from gui.style.look import LOOK, follow
from gui.style.painting import LEFT, fitted, write, write_wrapped
from gui.widgets.basics import Tile

COLUMNS = 3


class LessonTile(Tile):
    def __init__(self, number: int, lesson: Lesson) -> None:
        super().__init__()
        self.number, self.lesson = number, lesson
        self.setCheckable(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        follow(self, lambda: self.setText(str(lesson.title)))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = LOOK.theme, QRectF(self.rect())
        zoom = min(1.3, max(1.0, box.height() / LOOK.px(160)))
        pad, question = LOOK.px(18 * zoom), str(self.lesson.words(self.lesson.script.question))
        heading = QRectF(pad, pad * 0.8, box.width() - 2 * pad, LOOK.px(28 * zoom))
        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            write(painter, heading, str(self.number), LOOK.font(22 * zoom, True), theme.accent_text, LEFT)
            heading.setLeft(pad + LOOK.px(40 * zoom))
            title_font = fitted(self.text(), LOOK.font(20 * zoom, True), heading.width())
            write(painter, heading, self.text(), title_font, theme.text, LEFT)
            body = QRectF(heading.bottomLeft(), box.bottomRight()).adjusted(0, LOOK.px(2), -pad, -pad * 0.6)
            write_wrapped(
                painter, body, question, LOOK.font(18 * zoom), theme.muted, Qt.AlignmentFlag.AlignTop
            )


class Contents(QWidget):
    picked = Signal(object)

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        super().__init__()
        self.tiles = [LessonTile(number, lesson) for number, lesson in enumerate(lessons, 1)]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        follow(self, lambda: grid.setSpacing(LOOK.px(8)))
        for index, tile in enumerate(self.tiles):
            grid.addWidget(tile, *divmod(index, COLUMNS))
            tile.clicked.connect(self._pick)

    def _pick(self) -> None:
        tile = self.sender()
        assert isinstance(tile, LessonTile)
        self.picked.emit(tile.lesson)

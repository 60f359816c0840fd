"""A paragraph for the back of the room: as large as it may be, and never cut off."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.style.look import LOOK, follow
from gui.style.painting import CENTRE, LEFT, SMOOTH, rounded, write_wrapped
from gui.widgets.basics import Words


class Prose(QWidget):
    def __init__(self, size: float, bold: bool = False, boxed: bool = False, gold: bool = False) -> None:
        super().__init__()
        self.words: Words = ""
        self._size, self._bold, self._boxed, self._gold = size, bold, boxed, gold
        follow(self, self._dress)

    def say(self, words: Words) -> None:
        self.words = words
        self._dress()

    def _dress(self) -> None:
        self.setAccessibleName(str(self.words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, theme = QRectF(self.rect()), LOOK.theme
        with QPainter(self) as painter:
            if self._boxed:
                painter.setRenderHint(SMOOTH)
                rounded(painter, box, LOOK.px(12), theme.raised)
                box.adjust(LOOK.px(12), LOOK.px(6), -LOOK.px(12), -LOOK.px(6))
            font, colour = LOOK.font(self._size, self._bold), theme.accent_text if self._gold else theme.text
            write_wrapped(painter, box, str(self.words), font, colour, CENTRE if self._boxed else LEFT)

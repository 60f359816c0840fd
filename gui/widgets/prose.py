"""Text for the back of the room: as large as it may be, and never cut off."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.text import Joined
from gui.style.lettering import CENTRE, LEFT, wrapped_size, write_wrapped
from gui.style.look import LOOK, follow, font_of
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words


class Prose(QWidget):
    def __init__(self, size: float, bold: bool = False, boxed: bool = False, gold: bool = False) -> None:
        super().__init__()
        self.words: Words = ""
        self._size, self._boxed = size, boxed
        self.bold, self.gold = bold, gold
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
            font, colour = LOOK.font(self._size, self.bold), theme.accent_text if self.gold else theme.text
            write_wrapped(painter, box, str(self.words), font, colour, CENTRE if self._boxed else LEFT)


class Paragraphs(QWidget):
    """Several, in one size of type and evenly spaced."""

    def __init__(self, size: float) -> None:
        super().__init__()
        self.paragraphs: Sequence[Words] = ()
        self._size = size
        follow(self, lambda: self.say(*self.paragraphs))

    def say(self, *paragraphs: Words) -> None:
        self.paragraphs = paragraphs
        self.setAccessibleName(str(Joined(*paragraphs)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        texts = list(filter(None, map(str, self.paragraphs)))
        for size in range(
            max(9, min(LOOK.px(self._size), self.height() * 2 // 17, self.width() // 35)), 8, -1
        ):
            font = font_of(size, False, tabular=False)
            heights = [wrapped_size(text, font, self.width()).height() for text in texts]
            if (spare := self.height() - sum(heights)) >= size / 4 * len(texts):
                break
        gap, top = min(size * 1.2, spare / (len(texts) + 0.5)), 0.0
        with QPainter(self) as painter:
            for text, height in zip(texts, heights, strict=True):
                write_wrapped(
                    painter, QRectF(0, top + gap, self.width(), height), text, font, LOOK.theme.text
                )
                top += gap + height

"""Text for the back of the room: as large as it may be, and never cut off."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.text import Joined
from gui.style.appearance import APPEARANCE, font_of, on_appearance_change
from gui.style.lettering import CENTRE, LEFT, wrapped_size, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words


class Prose(QWidget):
    def __init__(
        self, size: float, bold: bool = False, boxed: bool = False, gold: bool = False, centred: bool = False
    ) -> None:
        super().__init__()
        self.words: Words = ""
        self._size, self._boxed, self._centred = size, boxed, centred or boxed
        self.bold, self.gold = bold, gold
        on_appearance_change(self, self._restyle)

    def set_text(self, words: Words) -> None:
        self.words = words
        self._restyle()

    def _restyle(self) -> None:
        self.setAccessibleName(str(self.words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, theme = QRectF(self.rect()), APPEARANCE.theme
        with QPainter(self) as painter:
            if self._boxed:
                painter.setRenderHint(SMOOTH)
                rounded(painter, box, APPEARANCE.px(12), theme.raised)
                box.adjust(APPEARANCE.px(12), APPEARANCE.px(6), -APPEARANCE.px(12), -APPEARANCE.px(6))
            font, colour = (
                APPEARANCE.font(self._size, self.bold),
                theme.accent_text if self.gold else theme.text,
            )
            write_wrapped(painter, box, str(self.words), font, colour, CENTRE if self._centred else LEFT)


class Paragraphs(QWidget):
    """Several, in one size of type and evenly spaced."""

    def __init__(self, size: float) -> None:
        super().__init__()
        self.paragraphs: Sequence[Words] = ()
        self._size = size
        on_appearance_change(self, lambda: self.set_text(*self.paragraphs))

    def set_text(self, *paragraphs: Words) -> None:
        self.paragraphs = paragraphs
        self.setAccessibleName(str(Joined(*paragraphs)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        texts = [line for words in self.paragraphs for line in str(words).split("\n") if line]
        for size in range(
            max(9, min(APPEARANCE.px(self._size), self.height() * 2 // 17, self.width() // 35)), 8, -1
        ):
            font = font_of(size, False, tabular=False)
            heights = [wrapped_size(text, font, self.width()).height() for text in texts]
            if (spare := self.height() - sum(heights)) >= size / 4 * len(texts):
                break
        gap, top = min(size * 1.2, spare / (len(texts) + 0.5)), 0.0
        with QPainter(self) as painter:
            for text, height in zip(texts, heights, strict=True):
                write_wrapped(
                    painter, QRectF(0, top + gap, self.width(), height), text, font, APPEARANCE.theme.text
                )
                top += gap + height

"""How far long work has come."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words


class Status(QWidget):
    """A line of text, and a bar while there is a share to show."""

    def __init__(self) -> None:
        super().__init__()
        self.words: Words = ""
        self.share: float | None = None
        on_appearance_change(self, self.update)

    def set_text(self, words: Words, share: float | None = None) -> None:
        self.words, self.share = words, share
        self.setAccessibleName(str(words))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            if self.share is not None:
                bar = QRectF(
                    0,
                    box.center().y() - APPEARANCE.px(3),
                    min(APPEARANCE.px(160), box.width() / 4),
                    APPEARANCE.px(6),
                )
                rounded(painter, bar, APPEARANCE.px(3), APPEARANCE.theme.hover)
                box.setLeft(bar.right() + APPEARANCE.px(10))
                bar.setWidth(bar.width() * self.share)
                rounded(painter, bar, APPEARANCE.px(3), APPEARANCE.theme.accent)
            write_wrapped(painter, box, str(self.words), APPEARANCE.font(13), APPEARANCE.theme.muted, LEFT)

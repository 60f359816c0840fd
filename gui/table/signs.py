"""Two signs at the table: the pulls that are left, and what a robot says."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.play.banter import Remark
from gui.style.appearance import APPEARANCE
from gui.style.lettering import LEFT, RIGHT, fitted, text_width, write
from gui.style.painting import SMOOTH, polygon, rounded
from gui.table.scoreboard import Scoreboard
from gui.widgets.basics import Words
from gui.widgets.layouts import sized


class PullsLeft(QWidget):
    """It turns gold for the count-down."""

    def __init__(self) -> None:
        super().__init__()
        self.name: Words = ""
        self.left, self.counting_down = 0, False
        sized(self, width=190, lying_only=True)
        sized(self, height=72)

    def show_count(self, name: Words, left: int, counting_down: bool) -> None:
        self.name, self.left, self.counting_down = name, left, counting_down
        self.setAccessibleName(f"{name} {left}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, hot, number = APPEARANCE.theme, QRectF(self.rect()), self.counting_down, f"{self.left:,}"
        words = box.adjusted(APPEARANCE.px(14), 0, -APPEARANCE.px(14), 0)
        large = fitted(number, APPEARANCE.font(54 if hot else 36, True), words.width() * 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            rounded(painter, box, APPEARANCE.px(12), theme.accent if hot else theme.panel)
            write(painter, words, number, large, theme.on_accent if hot else theme.text, RIGHT)
            words.setRight(words.right() - text_width(number, large) - APPEARANCE.px(4))
            small = fitted(str(self.name), APPEARANCE.font(16, hot), words.width())
            write(painter, words, str(self.name), small, theme.on_accent if hot else theme.muted, LEFT)


class Bubble(QWidget):
    """It points up at the speaker's face."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        super().__init__()
        self.remark: Remark | None = None
        self._scoreboard = scoreboard
        sized(self, height=42)

    def show_remark(self, remark: Remark | None) -> None:
        self.remark = remark
        self.setAccessibleName(str(remark.words) if remark else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.remark:
            return
        words, pad, tail = str(self.remark.words), APPEARANCE.px(14), APPEARANCE.px(8)
        face = self._scoreboard.box(self.remark.speaker).topLeft()
        x = self.mapFromGlobal(self._scoreboard.mapToGlobal(face)).x() + APPEARANCE.px(36)
        font = fitted(words, APPEARANCE.font(17), self.width() - 2 * pad)
        width = min(self.width(), text_width(words, font) + 2 * pad)
        box = QRectF(max(0, min(x - 2 * pad, self.width() - width)), tail, width, self.height() - tail)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            rounded(painter, box, pad * 0.8, APPEARANCE.theme.hover)
            polygon(painter, APPEARANCE.theme.hover, (x - tail, tail + 1), (x, 0), (x + tail, tail + 1))
            write(painter, box, words, font, APPEARANCE.theme.text)

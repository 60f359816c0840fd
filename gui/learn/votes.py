"""How the phones voted. It is shown only with the verdict, as live votes would sway the voters."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.style.appearance import APPEARANCE
from gui.style.lettering import LEFT, RIGHT, fitted, write
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words
from gui.widgets.layouts import sized


class VoteBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._votes: Sequence[tuple[Words, int]] = ()
        self._right = -1
        sized(self, height=40)

    def show_votes(self, votes: Sequence[tuple[Words, int]], right: int) -> None:
        self._votes, self._right = votes, right
        self.setAccessibleName(", ".join(f"{answer} {count}" for answer, count in votes))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, unit, voters = (
            APPEARANCE.theme,
            APPEARANCE.px(10),
            sum(count for _answer, count in self._votes),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for place, (answer, count) in enumerate(self._votes):
                width, right = self.width() / len(self._votes), place == self._right
                line = QRectF(place * width, 0, width - 2.4 * unit, 2.6 * unit)
                words, colour = line.adjusted(0, 0, -4 * unit, 0), theme.accent_text if right else theme.text
                write(
                    painter,
                    words,
                    str(answer),
                    fitted(str(answer), APPEARANCE.font(16, right), words.width()),
                    colour,
                    LEFT,
                )
                write(painter, line, f"{count:,}", APPEARANCE.font(20, True), colour, RIGHT)
                bar = QRectF(line.left(), line.bottom(), line.width(), unit)
                rounded(painter, bar, unit / 2, theme.raised)
                bar.setWidth(bar.width() * count / max(1, voters))
                rounded(painter, bar, unit / 2, theme.accent if right else theme.muted)

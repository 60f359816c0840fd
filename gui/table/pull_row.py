"""The person's pulls so far."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.text import Text
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, lever_colour, pen
from gui.style.painting import SMOOTH, disc, rounded
from gui.widgets.basics import describe
from gui.widgets.layouts import sized

MOST_PIPS = 120


class PullRow(QWidget):
    """One pip for each pull: the colour of the lever, filled if it paid."""

    def __init__(self) -> None:
        super().__init__()
        self._pulls: Sequence[tuple[int, float | None]] = ()
        self._turns = 1
        sized(self, height=22)
        describe(
            self,
            Text("Your pulls"),
            Text("Your pulls so far, in the colour of each lever. A filled one paid."),
        )

    def show_pulls(self, pulls: Sequence[tuple[int, float | None]], turns: int) -> None:
        self._pulls, self._turns = pulls, turns
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        first = max(0, min(len(self._pulls) - MOST_PIPS * 3 // 4, self._turns - MOST_PIPS))
        pips = min(self._turns, MOST_PIPS)
        pitch = min(self.width() / pips, APPEARANCE.px(44))
        indent = (self.width() - pitch * pips) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for pip in range(pips):
                box = QRectF(indent + (pip + 0.12) * pitch, 1, pitch * 0.76, self.height() - 2)
                if first + pip < len(self._pulls):
                    draw_pip(painter, box, *self._pulls[first + pip])
                else:
                    rounded(painter, box, corner_of(box), APPEARANCE.theme.hover)


def corner_of(box: QRectF) -> float:
    return min(box.width() / 3, APPEARANCE.px(5))


def draw_pip(painter: QPainter, box: QRectF, lever: int, paid: float | None) -> None:
    if paid is None:  # on its way
        rounded(painter, box, corner_of(box), APPEARANCE.theme.hover)
        disc(
            painter,
            box.center().x(),
            box.center().y(),
            min(box.width(), box.height()) * 0.25,
            lever_colour(lever),
        )
        return
    painter.setBrush(faded(lever_colour(lever), 1 if paid > 0 else 0.12))
    painter.setPen(pen(lever_colour(lever), min(box.width() / 3, 1.5 * APPEARANCE.scale)))
    painter.drawRoundedRect(box, corner_of(box), corner_of(box))

"""Large running figures. They are painted, since a label would lay the window out again each frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, fitted, text_width, write
from gui.widgets.basics import Words, plain_tip
from gui.widgets.layouts import UNLIMITED

WIDTH, HEIGHT = 144, 36


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    detail: str = ""
    tip: Words = ""


class Figures(QWidget):
    """One above the other, or side by side."""

    def __init__(self, width: float = WIDTH, indent: float = 0) -> None:
        super().__init__()
        self.figures: Sequence[Figure] = ()
        self.side_by_side, self._width, self._indent = False, width, indent
        on_appearance_change(self, self._restyle)

    def set_side_by_side(self, side_by_side: bool) -> None:
        self.side_by_side = side_by_side
        self._restyle()

    def _restyle(self) -> None:
        width, height = (0, APPEARANCE.px(HEIGHT)) if self.side_by_side else (APPEARANCE.px(self._width), 0)
        self.setMinimumSize(width, height)
        self.setMaximumSize(width or UNLIMITED, height or UNLIMITED)
        self.update()

    def show_figures(self, figures: Sequence[Figure]) -> None:
        if figures != self.figures:
            self.figures = figures
            self.setAccessibleName(", ".join(f"{each.name} {each.value} {each.detail}" for each in figures))
            self.update()

    def _boxes(self) -> list[QRectF]:
        count = len(self.figures)
        if self.side_by_side:
            shares = [1.0 + 0.6 * bool(figure.detail) for figure in self.figures]
            edges = [self.width() * edge / (sum(shares) or 1) for edge in (0, *accumulate(shares))]
            return [QRectF(left, 0, right - left, self.height()) for left, right in pairwise(edges)]
        height = min(APPEARANCE.px(72), self.height() / max(1, count))
        top, indent = (self.height() - height * count) / 2, APPEARANCE.px(self._indent)
        return [QRectF(indent, top + index * height, self.width() - indent, height) for index in range(count)]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for box, figure in zip(self._boxes(), self.figures, strict=True):
                (draw_in_line if self.side_by_side else draw_stacked)(painter, box, figure)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for box, figure in zip(self._boxes(), self.figures, strict=True):
                if box.contains(event.pos()):
                    QToolTip.showText(event.globalPos(), plain_tip(figure.tip), self)
            return True
        return super().event(event)


def draw_in_line(painter: QPainter, box: QRectF, figure: Figure) -> None:
    theme, small, large, gap = (
        APPEARANCE.theme,
        APPEARANCE.font(14),
        APPEARANCE.font(26, True),
        APPEARANCE.px(7),
    )
    x = box.left() + APPEARANCE.px(8)
    for text, font, colour in (
        (figure.name, small, theme.muted),
        (figure.value, large, theme.text),
        (figure.detail, small, theme.muted),
    ):
        drop = APPEARANCE.px(8) if font is small else 0
        write(painter, QRectF(x, drop, box.right() - x, box.height() - drop), text, font, colour, LEFT)
        x += text_width(text, font) + gap


def draw_stacked(painter: QPainter, box: QRectF, figure: Figure) -> None:
    theme, small = APPEARANCE.theme, APPEARANCE.font(13)
    value_height = min(APPEARANCE.px(36), box.height() - APPEARANCE.px(20))
    name_box = QRectF(
        box.left(), box.center().y() - (value_height + APPEARANCE.px(16)) / 2, box.width(), APPEARANCE.px(16)
    )
    value_box = QRectF(box.left(), name_box.bottom(), box.width(), value_height)
    room = box.width() - (text_width(figure.detail, small) + APPEARANCE.px(6) if figure.detail else 0)
    large = fitted(figure.value, APPEARANCE.font(value_height / APPEARANCE.scale * 0.84, True), room)
    write(painter, name_box, figure.name, small, theme.muted, LEFT)
    write(painter, value_box, figure.value, large, theme.text, LEFT)
    beside = value_box.adjusted(
        text_width(figure.value, large) + APPEARANCE.px(6), large.pixelSize() * 0.3, 0, 0
    )
    write(painter, beside, figure.detail, small, theme.muted, LEFT)

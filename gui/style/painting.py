"""Shapes that the levers, the plots and the figures share."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QLinearGradient,
    QPainter,
    QPixmap,
    QPolygonF,
)

from gui.style.appearance import font_of
from gui.style.colours import ink_on, lever_colour
from gui.style.lettering import fitted, write

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
SMOOTH = QPainter.RenderHint.Antialiasing

Paint = QColor | QGradient | str


def fill(painter: QPainter, paint: Paint) -> QPainter:
    painter.setPen(NO_PEN)
    painter.setBrush(QBrush(QColor(paint)) if isinstance(paint, str) else QBrush(paint))
    return painter


def rounded(painter: QPainter, box: QRectF, radius: float, paint: Paint) -> None:
    fill(painter, paint).drawRoundedRect(box, radius, radius)


def disc(painter: QPainter, x: float, y: float, radius: float, paint: Paint) -> None:
    fill(painter, paint).drawEllipse(QPointF(x, y), radius, radius)


def polygon(painter: QPainter, paint: Paint, *corners: tuple[float, float]) -> None:
    fill(painter, paint).drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def star(painter: QPainter, x: float, y: float, radius: float, paint: Paint) -> None:
    reaches = [(radius if point % 2 == 0 else 0.45 * radius, point * math.pi / 5) for point in range(10)]
    polygon(painter, paint, *((x + r * math.sin(angle), y - r * math.cos(angle)) for r, angle in reaches))


def gradient(
    start: tuple[float, float], end: tuple[float, float], *stops: tuple[float, QColor | str]
) -> QGradient:
    made = QLinearGradient(*start, *end)
    made.setStops([(place, QColor(colour)) for place, colour in stops])
    return made


def lever_badge(painter: QPainter, box: QRectF, lever: int) -> None:
    """A lever's number on its colour."""
    colour, number = lever_colour(lever), str(lever + 1)
    rounded(painter, box, box.height() * 0.3, colour)
    font = fitted(number, font_of(round(box.height() * 0.66), True), box.width() - 2, smallest=7)
    write(painter, box, number, font, ink_on(colour))


@contextmanager
def kept(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


@contextmanager
def drawing_on(pixmap: QPixmap) -> Iterator[QPainter]:
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(SMOOTH)
        yield painter

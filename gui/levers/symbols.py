"""The pictures on the reels, each within 11 units of the origin."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from gui.style.colours import faded, pen
from gui.style.painting import NO_BRUSH, disc, fill, gradient, kept, polygon, rounded, star


def seven(painter: QPainter) -> None:
    path = QPainterPath(QPointF(-8.5, -11))
    path.lineTo(8.5, -11)
    path.lineTo(8.5, -6.5)
    path.cubicTo(4, -1.5, 2, 4, 2, 11)
    path.lineTo(-5, 11)
    path.cubicTo(-4.5, 4, -2, -1.5, 2, -5.5)
    path.lineTo(-8.5, -5.5)
    path.closeSubpath()
    fill(painter, gradient((0, -11), (0, 11), (0, "#FF5247"), (1, "#C4140C"))).setPen(pen("#7A0B06", 1))
    painter.drawPath(path)


def plums(painter: QPainter) -> None:
    stems = QPainterPath(QPointF(-4.5, 2))
    stems.quadTo(-3, -6, 3, -10)
    stems.quadTo(2, -3, 5, 3)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen("#3B7D2A", 1.5, round_ends=True))
    painter.drawPath(stems)
    leaf = QPainterPath(QPointF(3, -10))
    leaf.quadTo(9, -11, 10, -5)
    leaf.quadTo(4, -4, 3, -10)
    fill(painter, "#4FA33A").drawPath(leaf)
    for x, y, colour in ((-5, 4.5, "#7B2A86"), (4.6, 5.8, "#9636A3")):
        disc(painter, x, y, 4.9, colour)
        disc(painter, x - 1.6, y - 1.7, 1.2, faded("white", 0.7))


def bell(painter: QPainter) -> None:
    disc(painter, 0, 8, 2.6, "#8A5A00")
    disc(painter, 0, -9.3, 1.8, "#B87A00")
    path = QPainterPath(QPointF(-9.5, 7))
    path.cubicTo(-4.5, 2, -8, -8.5, 0, -8.5)
    path.cubicTo(8, -8.5, 4.5, 2, 9.5, 7)
    path.closeSubpath()
    fill(painter, gradient((-8, 0), (8, 0), (0, "#FFD75E"), (1, "#E69A00"))).setPen(pen("#A86E00", 0.9))
    painter.drawPath(path)


def gem(painter: QPainter) -> None:
    polygon(painter, "#1F7FD1", (-10, -2.5), (-5.5, -8), (5.5, -8), (10, -2.5), (0, 10))
    polygon(painter, "#7CCBFF", (-10, -2.5), (-5.5, -8), (5.5, -8), (10, -2.5))
    polygon(painter, "#45A8F0", (-4, -2.5), (4, -2.5), (0, 10))
    polygon(painter, "#CDEBFF", (-4, -2.5), (0, -8), (4, -2.5))


def clover(painter: QPainter) -> None:
    polygon(painter, "#1C7A43", (0, 0), (-3, 10.5), (3, 10.5))
    for x, y in ((0, -5.2), (-5, 2), (5, 2)):
        disc(painter, x, y, 4.9, "#23A05A")
    disc(painter, 0, 0, 3, "#23A05A")


def blank(painter: QPainter) -> None:
    """Before the first pull."""
    rounded(painter, QRectF(-5, -1.5, 10, 3), 1.5, "#A9AFC0")


def coin(painter: QPainter, x: float, y: float, radius: float, turn: float = 1.0) -> None:
    with kept(painter):
        painter.translate(x, y)
        painter.scale(max(0.2, abs(turn)), 1)
        disc(painter, 0, 0, radius, "#B97800")
        disc(painter, 0, -radius * 0.08, radius * 0.86, "#FFD24D")
        star(painter, 0, -radius * 0.05, radius * 0.55, "#E39B00")


Symbol = Callable[[QPainter], None]
LOSERS: tuple[Symbol, ...] = (plums, bell, gem, clover)

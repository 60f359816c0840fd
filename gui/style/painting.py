"""Drawing helpers that the levers, the plots and the figures share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QGradient,
    QLinearGradient,
    QPainter,
    QPixmap,
    QPolygonF,
)

from gui.style.colours import ink_on, lever_colour
from gui.style.look import font_of

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
WRAP = int(Qt.TextFlag.TextWordWrap)
SMOOTH = QPainter.RenderHint.Antialiasing

Paint = QColor | QGradient | str


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: QColor | str,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line of plain text, cut short if it does not fit."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    text = text.replace("\n", " ")
    if text_width(text, font) > box.width():
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, int(align) | int(Qt.TextFlag.TextDontClip), text)


def write_wrapped(
    painter: QPainter,
    box: QRectF,
    text: str,
    font: QFont,
    colour: QColor | str,
    align: Qt.AlignmentFlag = LEFT,
    smallest: int = 9,
) -> None:
    """A paragraph of plain text, in a smaller font if it would not fit, and cut short as a last resort."""
    font = font_for([text], font, box.size(), smallest)
    if fits(wrapped_size(text, font, box.width()), box.size()):
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, int(align) | WRAP | int(Qt.TextFlag.TextDontClip), text)
    else:
        write(painter, box, text, font, colour, align)


@lru_cache(maxsize=512)
def wrapped_size(text: str, font: QFont, width: float) -> QSizeF:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), WRAP, text).size()


def fits(needed: QSizeF, room: QSizeF) -> bool:
    return needed.height() <= room.height() + 2 and needed.width() <= room.width()


def font_for(texts: Sequence[str], font: QFont, room: QSizeF, smallest: int = 9) -> QFont:
    """The font, made smaller until each of the texts can be wrapped into the room."""
    bold = font.weight() > QFont.Weight.Normal
    for size in range(font.pixelSize(), min(smallest, font.pixelSize()) - 1, -1):
        font = font_of(size, bold, tabular=False)
        if all(fits(wrapped_size(text, font, room.width()), room) for text in texts):
            break
    return font


@lru_cache(maxsize=2048)
def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def fitted(text: str, font: QFont, width: float, smallest: int = 9) -> QFont:
    """The font, made smaller if the text would not fit."""
    needed = text_width(text, font)
    if needed <= width:
        return font
    return font_of(max(smallest, int(font.pixelSize() * width / needed)), font.weight() > QFont.Weight.Normal)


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


def balanced_width(text: str, font: QFont, width: float) -> float:
    """Narrower, if that spares the text a last line of one word."""
    height = wrapped_size(text, font, width).height()
    shares = (share / 100 for share in range(60, 100, 5))
    return width * next(
        (
            share
            for share in shares
            if fits(wrapped_size(text, font, width * share), QSizeF(width * share, height))
        ),
        1,
    )

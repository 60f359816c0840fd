"""Plain text in a box: measured, fitted and written."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gui.style.look import font_of

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
WRAP = int(Qt.TextFlag.TextWordWrap)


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

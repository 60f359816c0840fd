"""Plain text in a box: measured, fitted and written."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gui.style.appearance import font_of
from gui.style.word_breaks import words_kept_whole

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ACROSS_THE_MIDDLE = Qt.AlignmentFlag.AlignHCenter
WRAP = int(Qt.TextFlag.TextWordWrap)
CLAUSE_END = re.compile(r"(?<=[.,;:?!] )|(?<=[。，；：？！])(?![”）])")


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
    text = shortened(text.replace("\n", " "), font, box.width())
    painter.drawText(box, int(align) | int(Qt.TextFlag.TextDontClip), text)


def shortened(text: str, font: QFont, width: float) -> str:
    if text_width(text, font) <= width:
        return text
    return QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width + 1)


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
        text, width = well_broken(text, font, box.width())
        spare = box.width() - width
        box = box.adjusted(0, 0, -spare, 0).translated(spare / 2 if align & ACROSS_THE_MIDDLE else 0, 0)
        painter.drawText(box, int(align) | WRAP | int(Qt.TextFlag.TextDontClip), words_kept_whole(text))
    else:
        write(painter, box, text, font, colour, align)


@lru_cache(maxsize=2048)
def wrapped_size(text: str, font: QFont, width: float) -> QSizeF:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), WRAP, words_kept_whole(text)).size()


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
    if needed <= max(0, width):
        return font
    return font_of(max(smallest, int(font.pixelSize() * width / needed)), font.weight() > QFont.Weight.Normal)


@lru_cache(maxsize=512)
def well_broken(text: str, font: QFont, width: float) -> tuple[str, float]:
    """The text and a width to wrap it to: in even lines, and after a clause if that costs no more of them."""
    if text_width(text, font) <= width:
        return text, width
    height = wrapped_size(text, font, width).height()
    choices = [width * share / 100 for share in range(55, 101, 5)]
    for each in reversed(choices):
        lines = lines_of_clauses(text, font, each)
        widths, broken = [text_width(line, font) for line in lines], "\n".join(lines)
        even = (0.4 if len(lines) == 2 else 0.55) * max(widths) <= min(widths) and max(widths) <= width
        if even and fits(wrapped_size(broken, font, width), QSizeF(width, height)):
            return broken, width
    return text, next(
        (each for each in choices if fits(wrapped_size(text, font, each), QSizeF(each, height))), width
    )


def lines_of_clauses(text: str, font: QFont, width: float) -> list[str]:
    lines = [""]
    for clause in filter(None, CLAUSE_END.split(text)):
        if lines[-1] and text_width((lines[-1] + clause).rstrip(), font) > width:
            lines.append("")
        lines[-1] += clause
    return [line.rstrip() for line in lines]

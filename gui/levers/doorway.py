"""The strip beneath the levers: the visitor who has walked up, and the rewards that are on their way."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from engine.one_run.record import Arrivals, Visitor
from engine.text import _
from gui.levers.motion import eased
from gui.style.appearance import APPEARANCE
from gui.style.colours import lever_colour, pen
from gui.style.lettering import LEFT, RIGHT, text_width, write
from gui.style.painting import NO_BRUSH, SMOOTH, disc, fill, kept, polygon, rounded

WALK_SECONDS = 0.35
# Kinds differ by their hat too, and not by colour alone.
COATS = ("#FF6B6B", "#3EC9D6", "#B5E048", "#F2F2F2", "#FFB3DE", "#9C7B5B")
SKIN, DARK = "#F1C9A0", "#232840"


def draw_person(painter: QPainter, box: QRectF, kind: int) -> None:
    with kept(painter):
        painter.setRenderHint(SMOOTH)
        painter.translate(box.topLeft())
        painter.scale(box.width() / 40, box.height() / 40)
        coat = COATS[kind % len(COATS)]
        fill(painter, coat).setPen(pen(DARK, 1))
        painter.drawChord(QRectF(6, 26, 28, 27), 0, 180 * 16)
        fill(painter, SKIN).setPen(pen(DARK, 1))
        painter.drawEllipse(QPointF(20, 18), 9, 9)
        for x in (16.8, 23.2):
            disc(painter, x, 19, 1.2, DARK)
        fill(painter, coat).setPen(pen(DARK, 1))
        if kind % 4 == 0:  # a cap
            painter.drawChord(QRectF(10.5, 6, 19, 17), 0, 180 * 16)
            painter.drawRoundedRect(QRectF(19, 12.5, 16, 3), 1.5, 1.5)
        elif kind % 4 == 1:  # a mortarboard
            painter.drawRect(QRectF(13, 8, 14, 5))
            painter.drawPolygon(QPolygonF([QPointF(*at) for at in ((4, 7), (20, 2), (36, 7), (20, 11))]))
        elif kind % 4 == 2:  # a party hat
            painter.drawPolygon(QPolygonF([QPointF(*at) for at in ((12, 13), (20, 0.5), (28, 13))]))
        else:  # a top hat
            painter.drawRect(QRectF(13, 1, 14, 11))
            painter.drawRoundedRect(QRectF(8, 11, 24, 3), 1.5, 1.5)


def draw_letter(painter: QPainter, box: QRectF, colour: QColor) -> None:
    edge = box.height() * 0.07
    fill(painter, "#FFF8E7").setPen(pen(colour.darker(150), edge))
    painter.drawRoundedRect(box, 2 * edge, 2 * edge)
    left, right, top = box.left() + edge, box.right() - edge, box.top() + edge
    polygon(painter, colour, (left, top), (right, top), (box.center().x(), top + 0.62 * box.height()))


def draw_seal(painter: QPainter, window: QRectF, lever: int) -> None:
    """Over the place where a lever shows what it paid."""
    painter.setRenderHint(SMOOTH)
    draw_letter(painter, window.adjusted(-1, -1, 1, 1), lever_colour(lever))
    disc(
        painter, window.center().x(), window.top() + 0.62 * window.height(), 0.15 * window.height(), "#D3231A"
    )


def draw_doorway(painter: QPainter, box: QRectF, arrivals: Arrivals, waiting: int, walked: float) -> None:
    """`walked` goes from 0 to 1 after each pull."""
    painter.setRenderHint(SMOOTH)
    both = arrivals.visitor and arrivals.late
    if arrivals.visitor:
        draw_visitor(
            painter, box.adjusted(0, 0, -box.width() / 2 * bool(both), 0), arrivals, arrivals.visitor, walked
        )
    if arrivals.late:
        draw_post(painter, box.adjusted(box.width() / 2 * bool(both), 0, 0, 0), arrivals, waiting, walked)


def draw_visitor(painter: QPainter, box: QRectF, arrivals: Arrivals, visitor: Visitor, walked: float) -> None:
    side, theme = box.height(), APPEARANCE.theme
    font = APPEARANCE.font(side * 0.44 / APPEARANCE.scale, True)
    words = arrivals.visitor_words if arrivals.kinds else _("This visitor")
    pitch = min(0.9 * side, box.width() / 2 / max(1, len(visitor.features)))
    room = min(text_width(words, font) + 2, box.width() - 1.6 * side - pitch * len(visitor.features))
    left = box.center().x() - (1.6 * side + room + pitch * len(visitor.features)) / 2
    with kept(painter):
        painter.setOpacity(0.25 + 0.75 * eased(walked))
        stride = QPointF(
            -(1 - eased(walked)) * 2.5 * side, -abs(math.sin(3 * math.pi * walked)) * side * 0.08
        )
        draw_person(painter, QRectF(left, box.top(), side, side).translated(stride), visitor.segment)
        write(painter, QRectF(left + 1.2 * side, box.top(), room, side), words, font, theme.text, LEFT)
        for number, value in enumerate(visitor.features):
            gauge = QRectF(left + 1.6 * side + room + number * pitch, box.top() + 1, 0.7 * pitch, side - 2)
            rounded(painter, gauge, side * 0.08, theme.raised)
            bar = QRectF(
                gauge.left(), gauge.center().y(), gauge.width(), -value * gauge.height() / 2
            ).normalized()
            painter.fillRect(bar, QColor(COATS[1] if value > 0 else COATS[0]))
            painter.fillRect(
                QRectF(gauge.left(), gauge.center().y() - 0.5, gauge.width(), 1), QColor(theme.text)
            )


def draw_post(painter: QPainter, box: QRectF, arrivals: Arrivals, waiting: int, walked: float) -> None:
    """The latest letters, from the newest at the left."""
    height, theme = 0.5 * box.height(), APPEARANCE.theme
    font, words = (
        APPEARANCE.font(0.8 * height / APPEARANCE.scale, True),
        _("On their way: {count:,}", count=waiting),
    )
    label = QRectF(
        box.left(),
        box.top(),
        min(box.width() / 2, text_width(_("On their way: {count:,}", count=888), font) + height),
        box.height(),
    )
    write(painter, label, words, font, theme.text if waiting else theme.muted, RIGHT)
    left, right = label.right() + height, box.right() - 2 * height
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(theme.hover, height * 0.12, (2, 2)))
    painter.drawLine(QPointF(left, box.center().y()), QPointF(right + 1.5 * height, box.center().y()))
    pitch = 1.75 * height
    for age, (_pull, lever) in enumerate(arrivals.letters[::-1][: 1 + max(0, int((right - left) / pitch))]):
        x = left + max(0.0, age - 1 + eased(walked)) * pitch
        draw_letter(
            painter, QRectF(x, box.center().y() - height / 2, 1.5 * height, height), lever_colour(lever)
        )

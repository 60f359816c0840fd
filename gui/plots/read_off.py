"""The value of every curve where the pointer is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.text import _, short
from gui.plots.chart import Frame
from gui.plots.lines import Line
from gui.style.appearance import APPEARANCE
from gui.style.colours import pen
from gui.style.lettering import LEFT, RIGHT, text_width, write
from gui.style.painting import disc, rounded
from gui.style.strokes import rule


class Reading(NamedTuple):
    value: float
    name: str
    colour: QColor


def read_off(frame: Frame, lines: Sequence[Line], x: float) -> tuple[float, list[Reading]]:
    """At the nearest place where something was measured, the highest first."""
    named = [line for line in lines if len(line.x) and (line.name or line.lever is not None)]
    places = np.concatenate([line.x for line in named] or [np.zeros(0)])
    places = places[(frame.across.low <= places) & (places <= frame.across.high)]
    if not len(places):
        return 0.0, []
    place = float(places[np.abs(frame.x(places) - x).argmin()])
    readings = [
        Reading(
            float(np.interp(place, line.x, line.y)),
            line.name if line.lever is None else _("Lever {number}", number=line.lever + 1),
            line.pen.color(),
        )
        for line in named
        if (place in line.x if line.dots else line.x[0] <= place <= line.x[-1])
    ]
    return place, sorted((each for each in readings if np.isfinite(each.value)), key=lambda each: -each.value)


def hidden_by(card: QRectF, frame: Frame, lines: Sequence[Line]) -> int:
    """How many points of the curves. The names at their ends count as points too."""
    beyond = frame.box.right() + np.arange(10, 60, 5)
    points = [
        (np.append(frame.x(line.x), beyond), frame.y(np.append(line.y, line.y[-1:].repeat(len(beyond)))))
        for line in lines
        if len(line.x)
    ]
    return sum(
        int(((card.left() < x) & (x < card.right()) & (card.top() < y) & (y < card.bottom())).sum())
        for x, y in points
    )


def draw_read_off(
    painter: QPainter,
    frame: Frame,
    lines: Sequence[Line],
    drawn: Sequence[Line],
    x: float,
    room: QRectF,
    hint: str,
) -> None:
    place, readings = read_off(frame, lines, x)
    if not readings:
        return
    theme, box, x, gap = APPEARANCE.theme, frame.box, float(frame.x(place)), APPEARANCE.px(8)
    rule(painter, x, box.top(), x, box.bottom(), pen(theme.muted, APPEARANCE.scale))
    for each in readings:
        disc(painter, x, float(frame.y(each.value)), APPEARANCE.px(4), each.colour)
    rows: list[tuple[str, str, QColor | str]] = [(frame.across.name, short(place), theme.muted)]
    rows += [(each.name, frame.up.words(each.value), each.colour) for each in readings]
    write(
        painter,
        QRectF(box.left(), 0, room.right() - box.left(), box.top()),
        hint,
        frame.font(11),
        theme.muted,
        RIGHT,
    )
    step = min(APPEARANCE.px(19), (room.height() - 2 * gap) / len(rows))
    font = APPEARANCE.font(min(13, 0.75 * step / APPEARANCE.scale), True)
    figures = max(text_width(value, font) for _name, value, _colour in rows) + 2 * gap
    width = min(
        0.6 * room.width(), max(text_width(name, font) for name, _value, _colour in rows) + figures + 2 * gap
    )
    height = step * len(rows) + gap
    corners = [
        QRectF(
            min(max(1, left), room.right() - width - 1),
            min(max(1, top), room.bottom() - height),
            width,
            height,
        )
        for top in (box.top(), box.bottom() - height)
        for left in (x - gap - width, x + gap)
    ]
    card = min(corners, key=lambda card: (card.left() < x < card.right(), hidden_by(card, frame, drawn)))
    rounded(painter, card.adjusted(-1, -1, 1, 1), APPEARANCE.px(6), theme.muted)
    rounded(painter, card, APPEARANCE.px(5), theme.panel)
    for number, (name, value, colour) in enumerate(rows):
        row = QRectF(card.left() + gap, card.top() + gap / 2 + number * step, width - 2 * gap, step)
        write(painter, row.adjusted(0, 0, 1 - figures * bool(value), 0), name, font, colour, LEFT)
        write(painter, row, value, font, theme.text, RIGHT)

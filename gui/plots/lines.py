"""Curves over time, each named at its end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from gui.look import LOOK, faded, font_of, pen
from gui.painting import LEFT, SMOOTH, disc, fill, lever_badge, rounded, text_width, write
from gui.plots.axes import Axis, Floats
from gui.plots.chart import Chart, Frame, curve, polygon_of, rule

MOST_MARKS = 60


@dataclass(frozen=True)
class Line:
    x: Floats
    y: Floats
    pen: QPen
    name: str = ""
    lever: int | None = None  # named by its badge instead
    margin: Floats | None = None  # half the height of a band around it
    dots: bool = False


@dataclass(frozen=True)
class Lines:
    across: Axis
    up: Axis
    lines: Sequence[Line]
    marks: Sequence[tuple[float, str]] = field(default=())  # moments, and what happened then
    shaded_from: tuple[float, str] | None = None


class LineChart(Chart):
    plot: Lines | None = None

    def show_lines(self, plot: Lines | None, calm: bool = False) -> None:
        self.plot = plot
        self.refresh(calm)

    def headroom(self) -> int:
        return LOOK.px(18)

    def room_at_right(self) -> int:
        """A wide chart keeps a margin for the names, so that they cover no line."""
        names = [line.name for line in self.plot.lines] if self.plot and self.width() >= LOOK.px(520) else []
        widest = max((text_width(name, LOOK.font(13, True)) for name in names), default=0)
        step = LOOK.px(16)  # so that the plot does not twitch as a slider changes a name
        return max(super().room_at_right(), min(self.width() // 3, math.ceil(widest / step + 0.9) * step))

    def axes(self) -> tuple[Axis, Axis] | None:
        return (self.plot.across, self.plot.up) if self.plot else None

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.plot
        draw_marks(painter, frame, self.plot)
        painter.setRenderHint(SMOOTH, False)  # the edge of a faint band needs no smoothing
        for line in self.plot.lines:
            if line.margin is not None:
                x, edges = frame.x(line.x), frame.y([line.y + line.margin, line.y - line.margin])
                outline = polygon_of(np.append(x, x[::-1]), np.append(edges[0], edges[1][::-1]))
                fill(painter, faded(line.pen.color(), 0.2)).drawPolygon(outline)
        painter.setRenderHint(SMOOTH)
        ends = []
        for line in reversed(self.plot.lines):
            x, y = frame.x(line.x), frame.y(line.y)
            curve(painter, x, y, line.pen)
            for index in np.flatnonzero(np.isfinite(y)).tolist() if line.dots else ():
                disc(painter, x[index], y[index], line.pen.widthF() * 1.4, line.pen.color())
            if (line.name or line.lever is not None) and len(known := np.flatnonzero(np.isfinite(y))):
                ends.append((float(x[known[-1]]), float(y[known[-1]]), line))
        draw_names(painter, frame.box, ends, self.width())


def draw_marks(painter: QPainter, frame: Frame, plot: Lines) -> None:
    box, theme, font = frame.box, LOOK.theme, LOOK.font(11)
    marks = [(float(frame.x(moment)), words) for moment, words in plot.marks[-MOST_MARKS:]]
    if plot.shaded_from and (left := float(frame.x(plot.shaded_from[0]))) <= box.right():
        painter.fillRect(QRectF(left, box.top(), box.right() - left, box.height()), faded("#56B4E9", 0.14))
        marks.append((left, plot.shaded_from[1]))
    free = box.left()
    for x, words in sorted(marks):
        if x <= box.right():
            rule(painter, x, box.top(), x, box.bottom(), pen(theme.muted, LOOK.scale, (3, 3)))
            if x >= free and x + (width := text_width(words, font) + LOOK.px(6)) <= box.right() + LOOK.px(14):
                place = QRectF(x + LOOK.px(4), box.bottom() - LOOK.px(16), width, LOOK.px(14))
                write(painter, place, words, font, theme.muted, LEFT)
                free = x + width


def draw_names(painter: QPainter, box: QRectF, ends: list[tuple[float, float, Line]], right: float) -> None:
    """Beside the end of each line, or just above it at the edge, and never on top of each other."""
    if not ends:
        return
    height = min(LOOK.px(17), max(LOOK.px(11), box.height() / len(ends)))
    ends = sorted(ends, key=lambda end: end[1])[-int(box.height() / height + 1) :]
    font = font_of(round(height * 0.74), True, tabular=False)
    widths = [
        min(box.width() * 0.75, text_width(line.name, font) + LOOK.px(8)) if line.name else height * 1.15
        for *_end, line in ends
    ]
    wanted = [
        y if x + width + LOOK.px(5) <= right else y - height * 0.75
        for (x, y, _line), width in zip(ends, widths, strict=True)
    ]
    middles = spread_out(wanted, height, height / 2, box.bottom() - height / 2)
    for (x, _y, line), width, middle in zip(ends, widths, middles, strict=True):
        left = x + LOOK.px(5) if x + LOOK.px(5) + width <= right else x - LOOK.px(3) - width
        place = QRectF(left, middle - height / 2, width, height)
        if line.lever is None:
            rounded(painter, place, LOOK.px(4), faded(LOOK.theme.panel, 0.8))
            write(painter, place, line.name, font, line.pen.color())
        else:
            lever_badge(painter, place.adjusted(0, 0.5, 0, -0.5), line.lever)
    for x, y, line in ends:
        disc(painter, x, y, line.pen.widthF() * 1.3, line.pen.color())


def spread_out(wanted: list[float], gap: float, top: float, bottom: float) -> list[float]:
    places: list[float] = []
    for place in wanted:
        places.append(max(place, places[-1] + gap if places else top))
    for index in reversed(range(len(places))):
        places[index] = min(places[index], bottom)
        bottom = places[index] - gap
    return places

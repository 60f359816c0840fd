"""Curves over time, each named at its end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter, QPen

from engine.arrays import Floats
from gui.plots.axes import Axis
from gui.plots.chart import Chart, Frame
from gui.plots.crowding import spread_out
from gui.style.appearance import APPEARANCE, font_of
from gui.style.colours import faded, ink_on, pen
from gui.style.lettering import text_width, wrapped_size, write, write_wrapped
from gui.style.painting import SMOOTH, disc, fill, lever_badge, rounded
from gui.style.strokes import curve, polygon_of, rule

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
    best: tuple[int, str] | None = None  # a point to ring, and what to write by it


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
        return APPEARANCE.px(18 * self.zoom)

    def room_at_right(self) -> int:
        """A margin for the names, so that they cover no line."""
        lines = self.plot.lines if self.plot else ()
        widest = max(
            (text_width(line.name, APPEARANCE.font(13 * self.zoom, True)) for line in lines), default=0
        )
        step = APPEARANCE.px(16)  # so that the plot does not twitch as a slider changes a name
        return max(APPEARANCE.px(32), min(round(self.width() * 0.3), math.ceil(widest / step + 0.9) * step))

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
        draw_names(painter, frame, ends, self.width())
        for line in self.plot.lines:
            draw_best(painter, frame, line)


def draw_best(painter: QPainter, frame: Frame, line: Line) -> None:
    if not line.best:
        return
    (point, words), colour = line.best, line.pen.color()
    x, y = float(frame.x(line.x[point])), float(frame.y(line.y[point]))
    disc(painter, x, y, frame.px(7), colour)
    disc(painter, x, y, frame.px(3.5), APPEARANCE.theme.panel)
    font, height = frame.font(12, True), frame.px(17)
    width = text_width(words, font) + frame.px(10)
    left = min(max(frame.box.left() + frame.px(14), x - width / 2), frame.box.right() - width)
    rounded(painter, place := QRectF(left, max(0, y - 1.6 * height), width, height), frame.px(5), colour)
    write(painter, place, words, font, ink_on(colour))


def draw_marks(painter: QPainter, frame: Frame, plot: Lines) -> None:
    box, theme, font = frame.box, APPEARANCE.theme, frame.font(11)
    marks = [(float(frame.x(moment)), words) for moment, words in plot.marks[-MOST_MARKS:]]
    if plot.shaded_from and (left := float(frame.x(plot.shaded_from[0]))) <= box.right():
        painter.fillRect(QRectF(left, box.top(), box.right() - left, box.height()), faded("#56B4E9", 0.14))
        marks.append((left, plot.shaded_from[1]))
    free = 0.0
    for x, words in sorted(marks):
        if x <= box.right():
            rule(painter, x, box.top(), x, box.bottom(), pen(theme.muted, APPEARANCE.scale, (3, 3)))
            width = text_width(words, font) + APPEARANCE.px(4)
            place = QRectF(
                min(x - width / 2, box.right() + APPEARANCE.px(12) - width), 0, width, box.top() - 2
            )
            if place.left() >= free:
                write(painter, place, words, font, theme.muted)
                free = place.right()


def draw_names(painter: QPainter, frame: Frame, ends: list[tuple[float, float, Line]], right: float) -> None:
    """Beside the end of each line, never on top of each other, and tied to it if they had to move."""
    if not ends:
        return
    box, gap, ends = frame.box, APPEARANCE.px(12), sorted(ends, key=lambda end: end[1])
    last = max(x for x, _y, _line in ends)
    font, heights = type_for_names(frame, [line.name for _x, _y, line in ends], right - last - gap)
    middles = spread_out([y for _x, y, _line in ends], heights, 0, box.bottom() + gap / 3)
    for (x, y, line), middle, height in zip(ends, middles, heights, strict=True):
        colour, place = line.pen.color(), QRectF(x + gap, middle - height / 2, right - x - gap, height)
        if x < last - gap:  # a short line's name stays in the plot
            place.setWidth(min(place.width(), text_width(line.name, font) + 2))
            rounded(painter, place, APPEARANCE.px(4), faded(APPEARANCE.theme.panel, 0.92))
        rule(painter, x, y, place.left() - 2, middle, pen(faded(colour, 0.8), APPEARANCE.scale))
        disc(painter, x, y, line.pen.widthF() * 1.3, colour)
        if line.lever is None:
            write_wrapped(painter, place, line.name, font, colour, smallest=APPEARANCE.px(10))
        else:
            lever_badge(
                painter, QRectF(place.left(), place.top() + 0.5, height * 1.1, height - 1), line.lever
            )


def type_for_names(frame: Frame, names: list[str], width: float) -> tuple[QFont, list[float]]:
    """One font for all, and the height of each. A name wraps only if slightly smaller type will not do."""
    room, usual = frame.box.height() + APPEARANCE.px(12), frame.px(13)
    fonts = [font_of(size, True, tabular=False) for size in range(usual, APPEARANCE.px(10) - 1, -1)]
    nearly_usual = [font for font in fonts if font.pixelSize() >= 0.86 * usual]
    on_one_line = [font for font in nearly_usual if all(text_width(name, font) <= width for name in names)]
    for font in on_one_line + fonts:
        heights = [wrapped_size(name or " ", font, width).height() + APPEARANCE.px(2) for name in names]
        if sum(heights) <= room and max(heights) <= 3.3 * font.pixelSize():
            return font, heights
    return font, [max(APPEARANCE.px(11), min(frame.px(32), room / len(names)))] * len(names)

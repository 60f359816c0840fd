"""A histogram with named marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.many_runs.histogram import Histogram
from gui.plots.axes import Axis, finite_range, number_axis, share_axis
from gui.plots.chart import Chart, Frame
from gui.plots.crowding import spread_out
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, ink_on, pen
from gui.style.lettering import text_width, write
from gui.style.painting import rounded
from gui.style.strokes import rule
from gui.widgets.basics import Words


@dataclass(frozen=True)
class Spread:
    histogram: Histogram
    across: Words
    up: Words
    colour: QColor
    marks: Sequence[tuple[float, str, QColor]]
    faint_from: float = np.inf
    count: int = 0  # if given, the bars show how many of these and not what share


class HistogramChart(Chart):
    spread: Spread | None = None

    def show_spread(self, spread: Spread | None) -> None:
        self.spread = spread
        self.refresh()

    def headroom(self) -> int:
        return APPEARANCE.px(28)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not (spread := self.spread):
            return None
        low, high = finite_range(spread.histogram.edges, [value for value, _words, _colour in spread.marks])
        across = number_axis(str(spread.across), low, high, ticks=7, whole=high - low >= 1, tight=True)
        name, top = str(spread.up), float(spread.histogram.shares.max())
        up = number_axis(name, 0, top * spread.count, whole=True) if spread.count else share_axis(name, top)
        return across, up

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.spread
        spread, box, font = self.spread, frame.box, APPEARANCE.font(13, bold=True)
        values = spread.histogram.edges
        edges, tops = frame.x(values), frame.y(spread.histogram.shares * (spread.count or 1))
        for index, top in enumerate(tops.tolist()):
            faint = (values[index] + values[index + 1]) / 2 >= spread.faint_from
            bar = QRectF(edges[index] + 0.7, top, edges[index + 1] - edges[index] - 1.4, box.bottom() - top)
            painter.fillRect(bar, faded(spread.colour, 0.3 if faint else 0.9))
        marks = sorted(spread.marks, key=lambda mark: mark[0])
        widths = [text_width(words, font) + APPEARANCE.px(12) for _value, words, _colour in marks]
        places = [float(frame.x(value)) for value, _words, _colour in marks]
        middles = spread_out(places, [width + 2 for width in widths], box.left() - 2, self.width())
        for x, middle, width, (_value, words, colour) in zip(places, middles, widths, marks, strict=True):
            rule(painter, x, box.top(), x, box.bottom(), pen(colour, APPEARANCE.line_width))
            rule(
                painter,
                middle,
                APPEARANCE.px(18),
                x,
                box.top(),
                pen(colour, APPEARANCE.line_width, round_ends=True),
            )
            label = QRectF(middle - width / 2, 0, width, APPEARANCE.px(19))
            rounded(painter, label, APPEARANCE.px(5), colour)
            write(painter, label, words, font, ink_on(colour))

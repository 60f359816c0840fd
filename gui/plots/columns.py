"""What plots with one column for each lever share."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.scenarios.stories import STORIES
from gui.plots.axes import Axis, lever_axis
from gui.plots.chart import Chart, Frame
from gui.plots.strokes import segments
from gui.style.colours import LEVER_COLOURS, faded, lever_colour, pen
from gui.style.look import LOOK
from gui.style.painting import SMOOTH, kept, rounded


def lever_columns(chart: Chart, levers: int, story: str) -> Axis:
    return lever_axis(str(STORIES[story].lever), levers, chart.width() - LOOK.px(60), LOOK.px(7.5))


class Columns:
    def __init__(self, frame: Frame, levers: int) -> None:
        self.frame = frame
        self.x = frame.x(np.arange(1, levers + 1))
        self.pitch = frame.box.width() / levers
        self.width = max(1.0, min(self.pitch * 0.7, LOOK.px(64)))
        self.roomy = self.pitch >= LOOK.px(7)

    def bars(self, painter: QPainter, start: Floats, end: Floats, opacity: float = 1.0) -> None:
        """Between two heights in pixels, in each lever's colour."""
        shown, colours = np.abs(end - start) > 0.25, len(LEVER_COLOURS)
        with kept(painter):
            painter.setRenderHint(SMOOTH, False)
            for colour in range(min(colours, len(self.x))):
                levers = np.flatnonzero(shown[colour::colours]) * colours + colour
                painter.setPen(pen(faded(lever_colour(colour), opacity), round(self.width)))
                segments(painter, self.x[levers], start[levers], self.x[levers], end[levers])

    def caps(self, painter: QPainter, y: Floats, thickness: float) -> None:
        self.bars(painter, y - thickness / 2, y + thickness / 2)

    def spotlight(self, painter: QPainter, lever: int) -> None:
        box, width = self.frame.box, max(LOOK.px(5), min(self.pitch, self.width + LOOK.px(16)))
        place = QRectF(self.x[lever] - width / 2, box.top() - LOOK.px(4), width, box.height() + LOOK.px(26))
        rounded(painter, place, LOOK.px(6), faded(LOOK.theme.text, 0.11))

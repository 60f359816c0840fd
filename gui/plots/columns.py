"""What plots with one column for each lever share."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.arrays import Floats
from engine.one_run.record import Record
from engine.scenarios.stories import STORIES
from engine.text import _
from gui.plots.axes import Axis, round_step
from gui.plots.chart import Chart, Frame
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, lever_colour
from gui.style.painting import rounded

ALWAYS_ALL = 30  # levers
NARROWEST, NUMBERED = 9, 30  # the pitch of a bare column, and of one with three digits under it


def room_in(chart: Chart) -> int:
    return int(chart.width()) - APPEARANCE.px(70)


def levers_to_show(chart: Chart, record: Record, including: Iterable[int] = ()) -> list[int]:
    """All of them, or the most pulled where all would be a blur."""
    levers = len(record.pulls)
    if levers <= max(ALWAYS_ALL, room_in(chart) / APPEARANCE.px(NARROWEST)):
        return list(range(levers))
    return record.most_pulled(max(3, room_in(chart) // APPEARANCE.px(NUMBERED)), including)


def lever_axis(chart: Chart, shown: list[int], levers: int, story: str) -> Axis:
    if len(shown) < levers:
        name, every = _("The most pulled of {levers:,}", levers=levers), 1
    else:
        needed = levers * (len(str(levers - 1)) + 0.9) * APPEARANCE.px(7)
        name, every = str(STORIES[story].lever), max(1, round(round_step(needed / max(1, room_in(chart)))))
    ticks = tuple((column, str(lever + 1)) for column, lever in enumerate(shown, 1) if column % every == 0)
    return Axis(name, 0.5, len(shown) + 0.5, ticks)


class Columns:
    def __init__(self, frame: Frame, levers: list[int]) -> None:
        self.frame, self.levers = frame, np.array(levers)
        self.x = frame.x(np.arange(1, len(levers) + 1))
        self.pitch = frame.box.width() / len(levers)
        self.width = max(1.0, min(self.pitch * 0.7, APPEARANCE.px(64)))

    def colour(self, column: int) -> QColor:
        return lever_colour(int(self.levers[column]))

    def bars(self, painter: QPainter, start: Floats, end: Floats, opacity: float = 1.0) -> None:
        """Between two heights in pixels, in each lever's colour."""
        width = round(self.width)
        for column in np.flatnonzero(np.abs(end - start) > 0.25).tolist():
            top, bottom = sorted((round(start[column]), round(end[column])))
            colour = faded(self.colour(column), opacity)
            painter.fillRect(round(self.x[column] - width / 2), top, width, max(1, bottom - top), colour)

    def caps(self, painter: QPainter, y: Floats, thickness: float) -> None:
        self.bars(painter, y - thickness / 2, y + thickness / 2)

    def spotlight(self, painter: QPainter, column: int) -> None:
        box, width = self.frame.box, min(self.pitch, self.width + APPEARANCE.px(16))
        place = QRectF(
            self.x[column] - width / 2, box.top() - APPEARANCE.px(4), width, box.height() + APPEARANCE.px(26)
        )
        rounded(painter, place, min(APPEARANCE.px(6), width / 2), faded(APPEARANCE.theme.text, 0.11))

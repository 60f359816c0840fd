"""How often each lever has been pulled."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from engine.arrays import Floats
from engine.one_run.record import Record
from engine.scenarios.stories import STORIES
from engine.text import _, compact
from gui.plots.axes import Axis, number_axis
from gui.plots.chart import Chart, Frame
from gui.plots.columns import Columns, lever_axis, levers_to_show
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded
from gui.style.lettering import LEFT, text_width, write

FAINT = 0.4
MOST_COUNTS = 20


class PullsChart(Chart):
    record: Record | None = None
    split, story = False, "casino"

    def show_record(self, record: Record, split: bool, story: str) -> None:
        self.record, self.split, self.story = record, split, story
        self.refresh()

    def headroom(self) -> int:
        return APPEARANCE.px(32 if self.split else 16)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.record:
            return None
        pulls, self._levers = self.record.all_pulls, levers_to_show(self, self.record)
        up = number_axis(str(STORIES[self.story].pulls), 0, max(4.0, pulls.max()), ticks=4, whole=True)
        return lever_axis(self, self._levers, len(pulls), self.story), up

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.record
        record, columns = self.record.reordered(self._levers), Columns(frame, self._levers)
        ground, tops = frame.y(np.zeros(len(record.pulls))), frame.y(record.all_pulls)
        middles = frame.y(record.exploited) if self.split else tops
        columns.bars(painter, ground, middles)
        if self.split:
            columns.bars(painter, middles, tops, FAINT)
            for column in np.flatnonzero(middles - tops > 2).tolist():
                left = columns.x[column] - columns.width / 2
                hatch(painter, QRectF(left, tops[column], columns.width, middles[column] - tops[column]))
            self._draw_key(painter, frame)
        draw_counts(painter, columns, record.all_pulls, tops)

    def _draw_key(self, painter: QPainter, frame: Frame) -> None:
        x, side, font = frame.box.left(), APPEARANCE.px(11), APPEARANCE.font(12)
        for words, opacity in ((_("exploiting"), 1.0), (_("exploring"), FAINT)):
            swatch = QRectF(x, APPEARANCE.px(2), side, side)
            painter.fillRect(swatch, faded(APPEARANCE.theme.muted, opacity))
            if opacity < 1:
                hatch(painter, swatch)
            width = text_width(words, font)
            write(
                painter,
                QRectF(x + side + APPEARANCE.px(5), swatch.top(), width, side),
                words,
                font,
                APPEARANCE.theme.muted,
                LEFT,
            )
            x += side + width + APPEARANCE.px(18)


def draw_counts(painter: QPainter, columns: Columns, pulls: Floats, tops: Floats) -> None:
    """From the tallest bar down, wherever a count would cover nothing."""
    font, height, taken = APPEARANCE.font(12, bold=True), APPEARANCE.px(15), list[QRectF]()
    counted = np.argsort(-pulls, kind="stable")[: min(np.count_nonzero(pulls), MOST_COUNTS)]
    for column in counted.tolist() if columns.pitch >= APPEARANCE.px(12) else counted[:1]:
        width = text_width(words := compact(pulls[column]), font) + 2
        place = QRectF(
            max(columns.frame.box.left() - 2, columns.x[column] - width / 2),
            tops[column] - height - 1,
            width,
            height,
        )
        under = np.abs(columns.x - place.center().x()) < (width + columns.width) / 2 - 1
        if tops[under].min() > place.bottom() - 2 and not any(map(place.intersects, taken)):
            write(painter, place, words, font, APPEARANCE.theme.text)
            taken.append(place)


def hatch(painter: QPainter, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.NonCosmeticBrushPatterns)  # or it is too fine at scale 2
    painter.fillRect(box, QBrush(QColor(faded(APPEARANCE.theme.text, 0.55)), Qt.BrushStyle.BDiagPattern))

"""How often each lever has been pulled."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter

from engine.one_run.snapshot import Record
from engine.scenarios.stories import STORIES
from engine.text import _
from gui.levers.captions import compact
from gui.plots.axes import Axis, number_axis
from gui.plots.chart import Chart, Frame
from gui.plots.columns import Columns, lever_columns
from gui.style.colours import faded
from gui.style.look import LOOK
from gui.style.painting import LEFT, text_width, write

FAINT = 0.4


class PullsChart(Chart):
    record: Record | None = None
    split, story = False, "casino"

    def show_record(self, record: Record, split: bool, story: str) -> None:
        self.record, self.split, self.story = record, split, story
        self.refresh()

    def headroom(self) -> int:
        return LOOK.px(32 if self.split else 16)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.record:
            return None
        pulls = self.record.pulls
        return lever_columns(self, len(pulls), self.story), number_axis(
            str(STORIES[self.story].pulls), 0, max(4.0, pulls.max()), ticks=4, whole=True
        )

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.record
        pulls, font = self.record.pulls, LOOK.font(12, bold=True)
        columns, ground, tops = Columns(frame, len(pulls)), frame.y(np.zeros(len(pulls))), frame.y(pulls)
        middles = frame.y(self.record.exploited) if self.split else tops
        columns.bars(painter, ground, middles)
        if self.split:
            columns.bars(painter, middles, tops, FAINT)
            for lever in np.flatnonzero(middles - tops > 2).tolist() if columns.roomy else ():
                left = columns.x[lever] - columns.width / 2
                hatch(painter, QRectF(left, tops[lever], columns.width, middles[lever] - tops[lever]))
            self._draw_key(painter, frame)
        if text_width(compact(pulls.max()), font) <= columns.pitch * 1.15:
            for lever in np.flatnonzero(pulls).tolist():
                place = QRectF(columns.x[lever] - 40, tops[lever] - LOOK.px(16), 80, LOOK.px(15))
                write(painter, place, compact(pulls[lever]), font, LOOK.theme.text)

    def _draw_key(self, painter: QPainter, frame: Frame) -> None:
        x, side, font = frame.box.left(), LOOK.px(11), LOOK.font(12)
        for words, opacity in ((_("exploiting"), 1.0), (_("exploring"), FAINT)):
            swatch = QRectF(x, LOOK.px(2), side, side)
            painter.fillRect(swatch, faded(LOOK.theme.muted, opacity))
            if opacity < 1:
                hatch(painter, swatch)
            width = text_width(words, font)
            write(
                painter,
                QRectF(x + side + LOOK.px(5), swatch.top(), width, side),
                words,
                font,
                LOOK.theme.muted,
                LEFT,
            )
            x += side + width + LOOK.px(18)


def hatch(painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, QBrush(QColor(faded(LOOK.theme.text, 0.55)), Qt.BrushStyle.BDiagPattern))

"""Each lever's estimate, with the numbers behind the latest choice drawn on top."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.arrays import Floats
from engine.text import figure
from engine.why import Why
from gui.plots.axes import Axis, finite_range, number_axis
from gui.plots.chart import Chart, Frame
from gui.plots.columns import Columns, lever_columns
from gui.plots.reasons import draw_beliefs, draw_chances, draw_coin, draw_draws, draw_infinities, draw_update
from gui.plots.strokes import rule, segments
from gui.style.colours import pen
from gui.style.look import LOOK
from gui.style.painting import disc, rounded, write

LOW_RATES = 0.2  # below this the axis leaves its usual 0 to 1


@dataclass(frozen=True)
class Estimates:
    why: Why
    win_lose: bool
    chosen: int | None = None
    updated: float | None = None  # the chosen lever's estimate now that its reward is in
    truth: Floats | None = None
    story: str = "casino"


class EstimatesChart(Chart):
    mean_dragged = Signal(int, float)

    shown: Estimates | None = None
    draggable = False
    _drag: tuple[int, float] | None = None

    def show_estimates(self, shown: Estimates, calm: bool = False) -> None:
        self.shown = shown
        if self._truth is None or (self._drag and self._drag[0] >= len(self._truth)):
            self._drag = None
        self.refresh(calm)

    @property
    def _truth(self) -> Floats | None:
        return self.shown.truth if self.shown and self.shown.why.in_rewards else None

    def headroom(self) -> int:
        why = self.shown.why if self.shown else None
        return LOOK.px(32 if why and why.coin else 22 if why and why.chances is not None else 14)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.shown:
            return None
        if self._drag and (frame := self.frame):  # the scale must not move under the hand
            return frame.across, frame.up
        why = self.shown.why
        beliefs = why.beliefs.means if why.beliefs else None
        # On a machine that pays near 300, a bar at its start of 0 would flatten the rest.
        heights = why.heights[why.heights != 0] if why.in_rewards else why.heights
        updated = self.shown.updated if why.in_rewards else None
        low, high = finite_range(heights, why.tops, beliefs, why.draws, self._truth, updated)
        if self.shown.win_lose and why.in_rewards:
            low, high = min(low, 0), high if 0 < high < LOW_RATES else max(high, 1)
        elif low < 0.8 * high if high > 0 else high > 0.8 * low:
            low, high = min(low, 0), max(high, 0)
        else:
            low -= 0.2 * (high - low)
        return lever_columns(self, len(why.heights), self.shown.story), number_axis(str(why.axis), low, high)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.shown
        why, chosen = self.shown.why, self.shown.chosen
        columns, heights = Columns(frame, len(why.heights)), frame.y(why.heights)
        if chosen is not None:
            columns.spotlight(painter, chosen)
        if why.beliefs:
            draw_beliefs(painter, columns, why.beliefs)
        else:
            columns.bars(painter, frame.y(np.zeros(len(heights))), heights)
            columns.caps(painter, heights, LOOK.px(2))
        if why.tops is not None:
            columns.bars(painter, heights, frame.y(why.tops), 0.32)
            columns.caps(painter, frame.y(why.tops), LOOK.px(2))
            if chosen is not None and np.isfinite(why.tops[chosen]):
                y, box = float(frame.y(why.tops[chosen])), frame.box
                rule(painter, box.left(), y, box.right(), y, pen(LOOK.theme.text, LOOK.scale, (4, 4)))
        draw_infinities(
            painter, columns, next(row for row in (why.tops, why.draws, why.heights) if row is not None)
        )
        if why.draws is not None:
            draw_draws(painter, columns, why.draws, chosen)
        if why.chances is not None:
            draw_chances(painter, columns, why.chances, chosen)
        if why.coin:
            draw_coin(painter, frame.box, *why.coin, tossed=chosen is not None)
        if chosen is not None and self.shown.updated is not None and why.in_rewards and not why.beliefs:
            draw_update(painter, columns.x[chosen], heights[chosen], float(frame.y(self.shown.updated)))
        if self._truth is not None:
            self._draw_truth(painter, columns, self._truth.copy())

    def _draw_truth(self, painter: QPainter, columns: Columns, truth: Floats) -> None:
        if self._drag:
            truth[self._drag[0]] = self._drag[1]
        y, theme = columns.frame.y(truth), LOOK.theme
        reach = max(0.7, min(columns.pitch * 0.46, columns.width / 2 + LOOK.px(7)))
        for colour, width in (
            ((theme.panel, 5.5), (theme.accent_text, 3)) if columns.roomy else ((theme.text, 1.5),)
        ):
            painter.setPen(pen(colour, width * LOOK.scale))
            segments(painter, columns.x - reach, y, columns.x + reach, y)
        for lever in range(len(truth) if columns.pitch >= LOOK.px(18) and self.draggable else 0):
            disc(painter, columns.x[lever], y[lever], LOOK.px(5.5), theme.accent_text)
            disc(painter, columns.x[lever], y[lever], LOOK.px(2.5), theme.panel)
        if self._drag:
            lever, mean = self._drag
            top = y[lever] - LOOK.px(28) if y[lever] > LOOK.px(30) else y[lever] + LOOK.px(9)
            place = QRectF(columns.x[lever] - LOOK.px(26), top, LOOK.px(52), LOOK.px(19))
            rounded(painter, place, LOOK.px(5), theme.accent)
            write(painter, place, figure(mean), LOOK.font(13, bold=True), theme.on_accent)

    def truth_handle(self, lever: int) -> QPointF:
        frame, truth = self.frame, self._truth
        assert frame
        assert truth is not None
        return QPointF(float(frame.x(lever + 1)), float(frame.y(truth[lever])))

    def _handle_at(self, point: QPointF) -> int | None:
        if self._truth is None or not self.draggable or not (frame := self.frame):
            return None
        lever = round(frame.value_at(point)[0]) - 1
        near = 0 <= lever < len(self._truth) and abs(self.truth_handle(lever).y() - point.y()) <= LOOK.px(14)
        return lever if near else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._truth is not None and (lever := self._handle_at(event.position())) is not None:
            self._drag = lever, float(self._truth[lever])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self.shown and (frame := self.frame):
            mean = frame.value_at(event.position())[1]
            digits = 2 if self.shown.win_lose else 2 - int(np.floor(np.log10(frame.up.high - frame.up.low)))
            self._drag = (
                self._drag[0],
                round(min(1.0, max(0.0, mean)) if self.shown.win_lose else mean, digits),
            )
            self.viewport().update()
        grabbable = self._drag or self._handle_at(event.position()) is not None
        self.viewport().setCursor(Qt.CursorShape.SizeVerCursor if grabbable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and self._truth is not None and drag[1] != self._truth[drag[0]]:
            self.mean_dragged.emit(*drag)
        self.refresh()

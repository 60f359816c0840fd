"""Each lever's estimate, with the numbers behind the latest choice drawn on top."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.arrays import Floats
from engine.one_run.record import Record
from engine.scenarios.machine import Machine
from engine.text import figure
from engine.why import Why
from gui.plots.axes import Axis, finite_range, number_axis
from gui.plots.chart import Chart, Frame
from gui.plots.columns import Columns, lever_axis, levers_to_show
from gui.plots.reasons import draw_draws, draw_update, draw_why
from gui.style.appearance import APPEARANCE
from gui.style.lettering import write
from gui.style.painting import disc, rounded

LOW_RATES = 0.2  # below this the axis leaves its usual 0 to 1


@dataclass(frozen=True)
class Estimates:
    why: Why
    record: Record
    machine: Machine
    chosen: int | None = None
    updated: float | None = None  # the chosen lever's estimate now that its reward is in
    truth: Floats | None = None


def grounded(low: float, high: float, rates: bool) -> tuple[float, float]:
    """A range with room for bars to rise from 0, unless that would flatten their differences."""
    if rates:
        return min(low, 0), high if 0 < high < LOW_RATES else max(high, 1)
    if low < 0.8 * high if high > 0 else high > 0.8 * low:
        return min(low, 0), max(high, 0)
    return low - 0.2 * (high - low), high


class EstimatesChart(Chart):
    mean_dragged = Signal(int, float)
    shown: Estimates | None = None
    draggable = False
    levers: Sequence[int] = ()  # that have a column
    _drag: tuple[int, float] | None = None  # a lever, and the mean under the hand

    def show_estimates(self, shown: Estimates, calm: bool = False) -> None:
        old, self.shown = self.shown, shown
        if self._truth is None or not old or old.machine.levers != shown.machine.levers:
            self._drag = None
        self.refresh(calm)

    @property
    def _truth(self) -> Floats | None:
        return self.shown.truth if self.shown and self.shown.why.in_rewards else None

    @property
    def _movable(self) -> bool:
        return bool(self.draggable and self.shown and not self.shown.machine.has_visitors)

    def headroom(self) -> int:
        why = self.shown.why if self.shown else None
        return APPEARANCE.px(32 if why and why.coin else 22 if why and why.chances is not None else 14)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not (shown := self.shown):
            return None
        if self._drag and (frame := self.frame):  # nothing may move under the hand
            return frame.across, frame.up
        best = None if self._truth is None else int(self._truth.argmax())
        self.levers = levers = levers_to_show(
            self, shown.record, [each for each in (best, shown.chosen) if each is not None]
        )
        why, truth = shown.why.only(levers), None if self._truth is None else self._truth[levers]
        beliefs = why.beliefs.means if why.beliefs else None
        # On a machine that pays near 300, a bar at its start of 0 would flatten the rest.
        heights = why.heights[why.heights != 0] if why.in_rewards else why.heights
        low, high = finite_range(heights, why.tops, beliefs, why.draws, truth, shown.updated)
        # The leaders of a crowd lie close together, and their curves need no zero to stand on.
        if not why.beliefs or len(levers) == shown.machine.levers:
            low, high = grounded(low, high, rates=shown.machine.win_lose and why.in_rewards)
        across = lever_axis(self, levers, shown.machine.levers, shown.machine.story)
        return across, number_axis(str(why.axis), low, high)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.shown
        shown, levers = self.shown, list(self.levers)
        why, columns = shown.why.only(levers), Columns(frame, levers)
        chosen = levers.index(shown.chosen) if shown.chosen in levers else None
        draw_why(painter, columns, why, chosen)
        if self._truth is not None:
            self._draw_truth(painter, columns, self._truth.copy())
        if why.draws is not None:
            draw_draws(painter, columns, why.draws, chosen)
        if chosen is not None and shown.updated is not None:
            draw_update(painter, columns.x[chosen], *frame.y([why.heights[chosen], shown.updated]))

    def _draw_truth(self, painter: QPainter, columns: Columns, truth: Floats) -> None:
        """Gold with a dark edge, which stands out on any lever's colour."""
        if self._drag:
            truth[self._drag[0]] = self._drag[1]
        heights, theme = columns.frame.y(truth[columns.levers]).tolist(), APPEARANCE.theme
        reach = min(columns.pitch * 0.44, columns.width / 2 + APPEARANCE.px(7))
        for x, y in (
            mark for mark in zip(columns.x.tolist(), heights, strict=True) if not math.isnan(mark[1])
        ):
            for edge, colour in ((1.3 * APPEARANCE.scale, theme.on_accent), (0, theme.accent)):
                half = 1.5 * APPEARANCE.scale + edge
                rounded(
                    painter, QRectF(x - reach - edge, y - half, 2 * (reach + edge), 2 * half), half, colour
                )
                if self._movable and columns.pitch >= APPEARANCE.px(18):
                    disc(painter, x, y, APPEARANCE.px(4.5) + edge, colour)
        if self._drag:
            handle = QPointF(self.truth_handle(self._drag[0]).x(), float(columns.frame.y(self._drag[1])))
            place = QRectF(
                -APPEARANCE.px(26),
                APPEARANCE.px(-28 if handle.y() > APPEARANCE.px(30) else 9),
                APPEARANCE.px(52),
                APPEARANCE.px(19),
            )
            place.translate(handle)
            rounded(painter, place, APPEARANCE.px(5), theme.accent)
            write(painter, place, figure(self._drag[1]), APPEARANCE.font(13, bold=True), theme.on_accent)

    def truth_handle(self, lever: int) -> QPointF:
        frame, truth = self.frame, self._truth
        assert frame
        assert truth is not None
        return QPointF(float(frame.x(self.levers.index(lever) + 1)), float(frame.y(truth[lever])))

    def _handle_at(self, point: QPointF) -> int | None:
        if self._truth is None or not self._movable or not (frame := self.frame):
            return None
        if not 0 <= (column := round(frame.value_at(point)[0]) - 1) < len(self.levers):
            return None
        lever = self.levers[column]
        return lever if abs(self.truth_handle(lever).y() - point.y()) <= APPEARANCE.px(14) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._truth is not None and (lever := self._handle_at(event.position())) is not None:
            self._drag = lever, float(self._truth[lever])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag and self.shown and (frame := self.frame):
            mean = frame.value_at(event.position())[1]
            if self.shown.machine.win_lose:
                mean = round(mean, 2)
            else:
                mean = round(mean, 2 - math.floor(math.log10(frame.up.high - frame.up.low)))
            self._drag = self._drag[0], self.shown.machine.clipped(mean)
            self.viewport().update()
        grabbable = self._drag or self._handle_at(event.position()) is not None
        self.viewport().setCursor(Qt.CursorShape.SizeVerCursor if grabbable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and self._truth is not None and drag[1] != self._truth[drag[0]]:
            self.mean_dragged.emit(*drag)
        self.refresh()

"""Each lever's estimate, with the numbers behind the latest choice drawn on top."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from engine.text import _, figure, percent
from engine.why import Beliefs, Why
from gui.levers.symbols import coin
from gui.look import LOOK, faded, lever_colour, pen
from gui.painting import LEFT, RIGHT, disc, fill, polygon, rounded, text_width, write
from gui.plots.axes import Axis, Floats, finite_range, number_axis
from gui.plots.chart import Chart, Frame, polygon_of, rule, segments
from gui.plots.columns import Columns, lever_columns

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


def draw_beliefs(painter: QPainter, columns: Columns, beliefs: Beliefs) -> None:
    """Each curve stands on its side, mirrored, so that all share the axis of means."""
    y = columns.frame.y(beliefs.means)
    if not columns.roomy:
        quarter = y.shape[1] // 4
        columns.bars(painter, y[:, quarter], y[:, -quarter - 1], 0.6)
        return
    reach = beliefs.density * min(columns.pitch * 0.45, LOOK.px(44))
    for lever in np.flatnonzero(np.isfinite(y[:, 0])).tolist():
        x = columns.x[lever] + np.append(reach[lever], -reach[lever, ::-1])
        outline = polygon_of(x, np.append(y[lever], y[lever, ::-1]))
        fill(painter, faded(lever_colour(lever), 0.75)).setPen(pen(lever_colour(lever), 1))
        painter.drawPolygon(outline)


def draw_draws(painter: QPainter, columns: Columns, draws: Floats, chosen: int | None) -> None:
    y, theme, drawn = columns.frame.y(draws), LOOK.theme, np.isfinite(draws)
    if columns.roomy:
        radius = min(LOOK.px(4), columns.pitch * 0.3)
        for lever in np.flatnonzero(drawn).tolist():
            disc(painter, columns.x[lever], y[lever], radius + 1.2, theme.panel)
            disc(painter, columns.x[lever], y[lever], radius, theme.text)
    else:
        painter.setPen(pen(theme.text, 1))
        painter.drawPoints(polygon_of(columns.x[drawn], y[drawn]))
    if chosen is not None and drawn[chosen]:
        box = columns.frame.box
        rule(painter, box.left(), y[chosen], box.right(), y[chosen], pen(theme.text, LOOK.scale, (4, 4)))
        disc(painter, columns.x[chosen], y[chosen], LOOK.px(6), theme.text)


def draw_infinities(painter: QPainter, columns: Columns, values: Floats) -> None:
    """An arrow off the top of the plot."""
    top, size = columns.frame.box.top(), min(LOOK.px(7), columns.pitch * 0.35)
    for lever in np.flatnonzero(values == np.inf).tolist() if columns.roomy else ():
        x = columns.x[lever]
        polygon(
            painter, lever_colour(lever), (x - size, top - 3), (x + size, top - 3), (x, top - 3 - size * 1.2)
        )


def draw_chances(painter: QPainter, columns: Columns, chances: Floats, chosen: int | None) -> None:
    font = LOOK.font(12 if columns.pitch > LOOK.px(32) else 10, bold=True)
    every = text_width("88%", font) <= columns.pitch + 1
    for lever in range(len(chances)) if every else [] if chosen is None else [chosen]:
        place = QRectF(columns.x[lever] - 40, 0, 80, LOOK.px(16))
        words = percent(chances[lever]) if not every else f"{chances[lever]:.0%}"
        write(painter, place, words, font, LOOK.theme.text if lever == chosen else LOOK.theme.muted)


def draw_coin(painter: QPainter, box: QRectF, toss: float, epsilon: float, tossed: bool) -> None:
    """The line from 0 to 1, split at ε, and where the coin fell on it."""
    theme, font, middle = LOOK.theme, LOOK.font(12), LOOK.px(9)
    explore, exploit, gap = _("explore"), _("exploit"), LOOK.px(9)
    left, right = (
        box.left() + text_width(explore, font) + gap - LOOK.px(20),
        box.right() - text_width(exploit, font) - gap,
    )
    exploring = toss < epsilon
    write(
        painter,
        QRectF(0, 0, left - gap, 2 * middle),
        explore,
        font,
        theme.text if tossed and exploring else theme.muted,
        RIGHT,
    )
    write(
        painter,
        QRectF(right + gap, 0, 200, 2 * middle),
        exploit,
        font,
        theme.text if tossed and not exploring else theme.muted,
        LEFT,
    )
    rule(painter, left, middle, right, middle, pen(theme.hover, LOOK.px(6)))
    rule(painter, left, middle, left + epsilon * (right - left), middle, pen(theme.text, LOOK.px(6)))
    if tossed:
        coin(painter, left + toss * (right - left), middle, LOOK.px(8))


def draw_update(painter: QPainter, x: float, old: float, new: float) -> None:
    """An arrow from the estimate that was used to the one that the reward has made."""
    size = LOOK.px(5)
    if abs(new - old) >= size:
        back = size * (1.4 if old > new else -1.4)
        rule(painter, x, old, x, new + back * 0.8, pen(LOOK.theme.text, LOOK.px(2)))
        polygon(painter, LOOK.theme.text, (x, new), (x - size, new + back), (x + size, new + back))

"""Curves that can be read off and zoomed, by pointer or by keyboard."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent

from engine.arrays import Floats
from engine.text import Text, _
from gui.plots.axes import finite_range
from gui.plots.chart import Frame
from gui.plots.lines import Line, LineChart, Lines
from gui.plots.read_off import draw_read_off
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded
from gui.widgets.basics import Button

Stretch = tuple[float, float]
FEWEST_POINTS = 3
WHEEL_STEP, KEY_STEP = 0.8, 0.02
MOVES = {Qt.Key.Key_Left: -KEY_STEP, Qt.Key.Key_Right: KEY_STEP}
ZOOMS = {Qt.Key.Key_Up: 0.5, Qt.Key.Key_Down: 2.0}


def within(line: Line, low: float, high: float) -> Line:
    """With a point added at each edge, so that it reaches them."""
    inside = np.flatnonzero((low <= line.x) & (line.x <= high))
    edges = [edge for edge in (low, high) if len(line.x) and line.x[0] < edge < line.x[-1] and not line.dots]
    x = np.sort(np.append(line.x[inside], edges)) if edges else line.x[inside]

    def cut(values: Floats) -> Floats:
        return np.interp(x, line.x, values) if edges else values[inside]

    best = (
        line.best and line.best[0] in inside and (int(np.searchsorted(x, line.x[line.best[0]])), line.best[1])
    )
    margin = None if line.margin is None else cut(line.margin)
    return replace(line, x=x, y=cut(line.y), margin=margin, best=best or None)


def zoomed(plot: Lines, low: float, high: float) -> Lines:
    lines = [within(line, low, high) for line in plot.lines]
    bands = [line.y + sign * line.margin for line in lines if line.margin is not None for sign in (-1, 1)]
    bottom, top = np.clip(finite_range(*(line.y for line in lines), *bands), plot.up.low, plot.up.high)
    shaded = plot.shaded_from and (max(low, plot.shaded_from[0]), plot.shaded_from[1])
    marks = [mark for mark in plot.marks if mark[0] >= low]
    across, up = plot.across.between(low, high, tight=True), plot.up.between(float(bottom), float(top))
    return Lines(across, up, lines, marks, shaded)


class PointedChart(LineChart):
    whole: Lines | None = None
    stretch: Stretch | None = None
    _pointer: QPointF | None = None
    _pressed_at: float | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.all_button = Button(Text("Show all"), lambda: self.zoom_to(None))
        self.all_button.setParent(self)
        self.all_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.all_button.hide()

    def show_lines(self, plot: Lines | None, calm: bool = False) -> None:
        old, self.whole = self.whole, plot
        if not (plot and old and old.across.name == plot.across.name and self._holds_enough(self.stretch)):
            self.stretch = None
        self.all_button.setVisible(bool(self.stretch))
        super().show_lines(zoomed(plot, *self.stretch) if plot and self.stretch else plot, calm)

    def refresh(self, calm: bool = False) -> None:
        super().refresh(calm)
        if self.stretch:
            self.all_button.adjustSize()
            self.all_button.move(self.rect().bottomRight() - self.all_button.rect().bottomRight())

    @contextmanager
    def for_print(self, size: QSize) -> Iterator[None]:
        self._pointer = None
        with super().for_print(size):
            yield

    def zoom_to(self, stretch: Stretch | None) -> None:
        if stretch is None or self._holds_enough(stretch):
            self.stretch = stretch
            self.show_lines(self.whole)

    def _holds_enough(self, stretch: Stretch | None) -> bool:
        if not (stretch and self.whole and self.whole.across.low <= stretch[0] < self.whole.across.high):
            return False
        counts = (
            len(np.unique(line.x[(stretch[0] <= line.x) & (line.x <= stretch[1])]))
            for line in self.whole.lines
        )
        return any(count >= FEWEST_POINTS for count in counts)

    def _zoom_by(self, factor: float, x: float) -> None:
        """The value under `x` stays where it is."""
        if (frame := self.frame) and self.whole:
            share, all_of_it = (x - frame.box.left()) / frame.box.width(), self.whole.across
            low, high = (frame.across.value(share + (end - share) * factor) for end in (0, 1))
            everything = low <= all_of_it.low and high >= all_of_it.high
            self.zoom_to(None if everything else (max(low, all_of_it.low), min(high, all_of_it.high)))

    def _point_at(self, place: QPointF | None) -> None:
        if frame := self.frame:
            box = frame.box
            if place is not None and self._pressed_at is not None:
                place = QPointF(min(box.right(), max(box.left(), place.x())), box.center().y())
            self._pointer = place if place is not None and box.contains(place) else None
            self.viewport().update()

    def draw(self, painter: QPainter, frame: Frame) -> None:
        super().draw(painter, frame)
        if self._pointer is None or not (self.whole and self.plot):
            return
        x, box = self._pointer.x(), frame.box
        if self._pressed_at is not None:
            dragged = QRectF(self._pressed_at, box.top(), x - self._pressed_at, box.height())
            painter.fillRect(dragged.normalized(), faded(APPEARANCE.theme.accent_text, 0.18))
        hint = _("↑ and ↓ zoom") if self.hasFocus() else _("Drag or scroll to zoom")
        draw_read_off(
            painter,
            frame,
            self.whole.lines,
            self.plot.lines,
            x,
            QRectF(self.rect()),
            "" if self.stretch else hint,
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if self._pointer is not None and event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at = self._pointer.x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        start, self._pressed_at = self._pressed_at, None
        if (frame := self.frame) and self._pointer is not None and start is not None:
            left, right = sorted((start, self._pointer.x()))
            if right - left > APPEARANCE.px(8):
                self.zoom_to((frame.value_at(QPointF(left, 0))[0], frame.value_at(QPointF(right, 0))[0]))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom_to(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._point_at(event.position())
        if self._pointer is None:
            event.ignore()
        else:
            self._zoom_by(WHEEL_STEP ** (event.angleDelta().y() / 120), self._pointer.x())

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.frame and event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        ):
            self._point_at(self.frame.box.center())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._pointer is not None and event.key() in MOVES | ZOOMS)
            return True
        return bool(super().event(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if not ((frame := self.frame) and self._pointer is not None and key in MOVES | ZOOMS):
            event.ignore()
        elif key in ZOOMS:
            self._zoom_by(ZOOMS[key], self._pointer.x())
        else:
            x = self._pointer.x() + MOVES[key] * frame.box.width()
            self._point_at(QPointF(min(frame.box.right(), max(frame.box.left(), x)), frame.box.center().y()))

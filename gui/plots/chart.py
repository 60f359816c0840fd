"""The base of every plot: pyqtgraph's view and axes, with one item that paints the data.

One item in pixel coordinates costs a fraction of a pyqtgraph item for each bar and label, and its
pens and text follow the screen's pixel ratio.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy

from engine.arrays import Floats
from gui.notices import NOTICES
from gui.plots.axes import Axis
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import faded, pen
from gui.style.lettering import text_width, write
from gui.style.painting import SMOOTH, kept

CACHED, UNCACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache


@dataclass(frozen=True)
class Frame:
    """Turns values into pixels."""

    box: QRectF
    across: Axis
    up: Axis
    zoom: float = 1.0  # of its type

    def px(self, size: float) -> int:
        return APPEARANCE.px(size * self.zoom)

    def font(self, size: float, bold: bool = False) -> QFont:
        return APPEARANCE.font(size * self.zoom, bold)

    def x(self, values: ArrayLike) -> Floats:
        return self.box.left() + self.across.share(values) * self.box.width()

    def y(self, values: ArrayLike) -> Floats:
        """Values off the scale, infinite ones too, stop at its ends."""
        return self.box.bottom() - np.clip(self.up.share(values), 0, 1) * self.box.height()

    def value_at(self, point: QPointF) -> tuple[float, float]:
        box = self.box
        across, up = (point.x() - box.left()) / box.width(), (box.bottom() - point.y()) / box.height()
        return self.across.value(across), self.up.value(up)


class Canvas(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self._chart, self._has_failed = chart, False

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 20_000, 20_000)

    def paint(self, painter: QPainter, *_options: object) -> None:
        try:
            self._chart.paint_canvas(painter)
        except Exception as error:  # PySide can crash on an exception that leaves this method
            if not self._has_failed:  # showing the fault paints again
                self._has_failed = True
                QTimer.singleShot(0, partial(NOTICES.report, error))


class Chart(pg.GraphicsView):  # type: ignore[misc]
    """Subclasses say what the axes are in `axes`, and paint in `draw`."""

    grows = False  # whether its type is larger when it is tall
    zoom = 1.0

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)  # `refresh` asks, and only once
        self._grid = pg.GraphicsLayout()
        self._view = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._items = {side: pg.AxisItem(side, maxTickLength=0) for side in ("left", "bottom")}
        self._axes: dict[str, Axis] = {}
        self._grid.addItem(self._items["left"], 0, 0)
        self._grid.addItem(self._view, 0, 1)
        self._grid.addItem(self._items["bottom"], 1, 1)
        self._grid.setSpacing(0)
        self.setCentralItem(self._grid)
        self._canvas = Canvas(self)
        self.scene().addItem(self._canvas)
        self._room: tuple[int, ...] = ()
        self.set_cached(True)
        on_appearance_change(self, self._restyle)

    def axes(self) -> tuple[Axis, Axis] | None:
        """Across and up, or None while there is nothing to show."""
        raise NotImplementedError

    def draw(self, painter: QPainter, frame: Frame) -> None:
        raise NotImplementedError

    def headroom(self) -> int:
        """Pixels above the plot that `draw` may use."""
        return APPEARANCE.px(10)

    def room_at_right(self) -> int:
        return APPEARANCE.px(20 * self.zoom)

    @property
    def frame(self) -> Frame | None:
        return (
            Frame(self._view.geometry(), self._axes["bottom"], self._axes["left"], self.zoom)
            if self._axes
            else None
        )

    def refresh(self, calm: bool = False) -> None:
        """Call when the data has changed. A calm chart keeps its scale for as long as it can."""
        across, up = self.axes() or (None, None)
        if across and up:
            old = self._axes.get("left")
            self._set_axis("bottom", across)
            self._set_axis("left", old if calm and old and old.suits(up) else up)
        else:
            self._axes.clear()
        for item in self._items.values():
            if item.isVisible() != bool(self._axes):
                (item.show if self._axes else item.hide)()  # unlike setVisible, these give it its room
        for_the_name = APPEARANCE.px((19 if up and up.name else 6) * self.zoom)
        if self._room != (room := (for_the_name, self.headroom(), self.room_at_right())):
            self._room = room
            self._grid.setContentsMargins(*room, APPEARANCE.px(17 * self.zoom))
        self._grid.layout.activate()
        self.viewport().update()

    @contextmanager
    def for_print(self, size: QSize) -> Iterator[None]:
        before, most, grows, self.grows = self.size(), self.maximumSize(), self.grows, False
        self.set_cached(False)
        self._restyle()
        self.setFixedSize(size)
        self.grab()  # lays it out, even if it is not in view
        try:
            yield
        finally:
            self.grows = grows
            self.set_cached(True)
            self.setMaximumSize(most)
            self._restyle()
            self.resize(before)

    def set_cached(self, cached: bool) -> None:
        """Cached axes are quick to repaint, but would be exported as pixels."""
        for item in self._items.values():
            item.setCacheMode(CACHED if cached else UNCACHED)

    def _set_axis(self, side: str, axis: Axis) -> None:
        if self._axes.get(side) != axis:
            self._axes[side] = axis
            item = self._items[side]
            item.setTicks([[(float(axis.share(mark)), words) for mark, words in axis.ticks]])
            if side == "left":
                widest = max(
                    (text_width(words, APPEARANCE.font(12 * self.zoom)) for _mark, words in axis.ticks),
                    default=0,
                )
                item.setWidth(max(APPEARANCE.px(26), round(widest) + APPEARANCE.px(11)) if axis.ticks else 0)

    def _fitting_zoom(self) -> float:
        height = self.height() / APPEARANCE.scale if self.grows else 0
        return 1.3 if height > 400 else 1.15 if height > 300 else 1.0

    def _restyle(self) -> None:
        self.zoom = self._fitting_zoom()
        self.setMinimumSize(QSize(120, 80) * min(1.0, APPEARANCE.scale))
        self.setBackground(APPEARANCE.theme.panel)
        for item in self._items.values():
            item.setPen(faded(APPEARANCE.theme.line, 0))
            item.setTextPen(APPEARANCE.theme.muted)
            item.setStyle(
                tickFont=APPEARANCE.font(12 * self.zoom),
                tickTextOffset=APPEARANCE.px(7 if item.orientation == "left" else 5),
                hideOverlappingLabels=APPEARANCE.px(30),
            )
        self._items["bottom"].setHeight(APPEARANCE.px(21 * self.zoom))
        self._axes.clear()
        self._room = ()
        self.refresh()

    def paint_canvas(self, painter: QPainter) -> None:
        if not (frame := self.frame) or frame.box.isEmpty():
            return
        box, theme, font, line = frame.box, APPEARANCE.theme, frame.font(12), frame.px(16)
        painter.setPen(pen(theme.line, 1))
        heights = frame.y([mark for mark, _words in frame.up.ticks]).tolist()
        painter.drawLines([QLineF(box.left(), y, box.right(), y) for y in heights])
        write(
            painter,
            QRectF(box.left(), self.height() - line, box.width(), line),
            frame.across.name,
            font,
            theme.muted,
        )
        with kept(painter):
            painter.rotate(-90)
            write(
                painter,
                QRectF(-box.center().y() - self.height() / 2, 0, self.height(), line),
                frame.up.name,
                font,
                theme.muted,
            )
        painter.setRenderHint(SMOOTH)
        self.draw(painter, frame)

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        if event is not None and hasattr(self, "_canvas"):
            (self.refresh if self.zoom == self._fitting_zoom() else self._restyle)()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

"""The whole run as a strip of lever colours. Drag along it to go to any pull."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.one_run.snapshot import Snapshot
from engine.text import Text
from gui.style.appearance import APPEARANCE
from gui.style.colours import LEVER_COLOURS, faded, lever_colour, pen
from gui.style.painting import NO_BRUSH, SMOOTH, polygon, rounded
from gui.widgets.basics import describe
from gui.widgets.layouts import sized

PALETTE = np.array([lever_colour(lever).rgb() for lever in range(len(LEVER_COLOURS))], np.uint32)
MOST_MARKS = 100


def draw_levers(painter: QPainter, box: QRectF, levers: NDArray[np.int64]) -> None:
    """A grid of lever numbers as their colours, stretched over the box."""
    if levers.size:
        pixels = np.ascontiguousarray(PALETTE[levers % len(PALETTE)])
        painter.drawImage(
            box, QImage(pixels.data, levers.shape[1], levers.shape[0], QImage.Format.Format_RGB32)
        )


class Timeline(QWidget):
    scrubbed = Signal(object)  # the pull to go to

    def __init__(self) -> None:
        super().__init__()
        self._snapshot: Snapshot | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(80)
        sized(self, height=36)
        describe(self, Text("Timeline"), Text("Which lever was pulled when. Drag to go to any pull."))

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.update()

    def _track(self) -> QRectF:
        return QRectF(self.rect()).adjusted(
            APPEARANCE.px(4), APPEARANCE.px(6), -APPEARANCE.px(4), -APPEARANCE.px(6)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (snapshot := self._snapshot):
            return
        track, theme, trial = self._track(), APPEARANCE.theme, snapshot.trial

        def x(pull: int) -> float:
            return track.left() + track.width() * min(1.0, pull / trial.length)

        def between(start: int, end: int) -> QRectF:
            return QRectF(x(start), track.top(), x(end) - x(start), track.height())

        with QPainter(self) as painter:
            painter.fillRect(track, theme.raised)
            draw_levers(painter, between(0, snapshot.strip.pulls), snapshot.strip.levers)
            painter.fillRect(between(snapshot.position, trial.length), faded(theme.raised, 0.7))
            painter.setRenderHint(SMOOTH)
            size = APPEARANCE.px(4)
            moments = [change.after for change in trial.scenario.machine.change[-MOST_MARKS:]]
            for moment in [*moments, *([] if trial.frozen_after is None else [trial.frozen_after])]:
                if moment <= trial.length:
                    polygon(
                        painter,
                        theme.text,
                        (x(moment) - size, 0),
                        (x(moment) + size, 0),
                        (x(moment), track.top()),
                    )
            head = QRectF(x(snapshot.position) - size / 2, size / 2, size, self.height() - size)
            rounded(painter, head.adjusted(-1, -1, 1, 1), size, theme.panel)
            rounded(painter, head, size / 2, theme.text)
            if self.hasFocus():
                painter.setPen(pen(theme.text, 2))
                painter.setBrush(NO_BRUSH)
                painter.drawRect(track)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._snapshot:
            track = self._track()
            self.scrubbed.emit(
                round((event.position().x() - track.left()) / track.width() * self._snapshot.trial.length)
            )

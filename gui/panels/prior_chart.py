"""Each lever's prior as a curve that can be dragged: up and down for its centre, sideways for how sure it is."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from engine.policies.priors import Priors
from engine.text import Text
from gui.plots.axes import Axis, share_axis
from gui.plots.chart import Chart, Frame
from gui.plots.columns import Columns
from gui.plots.reasons import draw_beliefs
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.painting import disc
from gui.widgets.basics import describe

PIXELS_TO_DOUBLE = 24


class PriorChart(Chart):
    dragged = Signal(object)  # the new priors
    priors: Priors | None = None
    _grip: tuple[Priors, int, float] | None = None  # as they were, the curve, and where the hand began

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        on_appearance_change(self, lambda: self.setFixedHeight(APPEARANCE.px(130)))
        describe(
            self,
            Text("Priors"),
            Text("Drag a curve up or down to move it, and to the right to make it surer."),
        )
        self.viewport().setCursor(Qt.CursorShape.SizeAllCursor)

    def show_priors(self, priors: Priors) -> None:
        self.priors = priors
        self.refresh()

    def room_at_right(self) -> int:
        return APPEARANCE.px(4)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.priors:
            return None
        count = len(self.priors.wins)
        ticks = tuple((lever, str(lever)) for lever in range(1, count + 1) if count > 1)
        return Axis(str(Text("Drag a prior")), 0.5, count + 0.5, ticks), share_axis("")

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.priors
        columns = Columns(frame, list(range(len(self.priors.wins))))
        draw_beliefs(painter, columns, self.priors.curves)
        for x, y in zip(columns.x.tolist(), frame.y(self.priors.centres).tolist(), strict=True):
            disc(painter, x, y, APPEARANCE.px(5), APPEARANCE.theme.panel)
            disc(painter, x, y, APPEARANCE.px(3.5), APPEARANCE.theme.text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.priors and (frame := self.frame):
            curve = min(max(0, round(frame.value_at(event.position())[0]) - 1), len(self.priors.wins) - 1)
            self._grip = self.priors, curve, event.position().x()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip and (frame := self.frame):
            (priors, curve, began), hand = self._grip, QPointF(event.position())
            surer = 2 ** max(-20.0, min(20.0, (hand.x() - began) / APPEARANCE.px(PIXELS_TO_DOUBLE)))
            self.dragged.emit(priors.moved(curve, frame.value_at(hand)[1], surer))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

"""The final regret of single runs, a row for each policy. Any dot can be clicked."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from engine.arrays import Floats
from engine.many_runs.comparison import Standing
from engine.text import _, figure, percent
from gui.plots.axes import Axis, number_axis
from gui.plots.chart import Chart, Frame
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, pen
from gui.style.lettering import LEFT, RIGHT, text_width, write
from gui.style.painting import SMOOTH, disc
from gui.style.strokes import polygon_of, rule
from gui.widgets.basics import plain_tip

LOWEST_ROW, TALLEST_DOTS = 30, 130


class SwarmChart(Chart):
    run_picked = Signal(int, int)  # a policy's place in the scenario, and the run

    standings: Sequence[Standing] = ()
    clickable = True
    marked_run: int | None = None
    yours: float | None = None

    def show_runs(
        self,
        standings: Sequence[Standing],
        colours: Sequence[QColor] = (),
        marked_run: int | None = None,
        yours: float | None = None,
    ) -> None:
        self._colours = colours  # by each policy's place in the scenario
        self.standings, self.marked_run, self.yours = standings, marked_run, yours
        self.refresh()

    @property
    def most_rows(self) -> int:
        return max(3, (self.height() - APPEARANCE.px(40)) // APPEARANCE.px(LOWEST_ROW))

    def headroom(self) -> int:
        return APPEARANCE.px(4 if self.yours is None else 16)

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.standings:
            return None
        worst = max(self.yours or 0.0, *(standing.result.worst_regret for standing in self.standings))
        return number_axis(_("Regret at the end of a run"), 0, worst), Axis("", 0, 1, ())

    def _band(self, frame: Frame, row: int) -> tuple[QRectF, QRectF]:
        """Where a policy's name goes, and its dots."""
        box, height = frame.box, frame.box.height() / len(self.standings)
        name_height = min(frame.px(23), height * 0.55)
        dots_height = min(APPEARANCE.px(TALLEST_DOTS), (height - name_height) * 0.82)
        top = box.top() + row * height + (height - name_height - dots_height) / 2
        return (
            QRectF(box.left(), top, box.width(), name_height),
            QRectF(box.left(), top + name_height, box.width(), dots_height),
        )

    def dots(self, frame: Frame, row: int) -> tuple[list[int], Floats, Floats]:
        """Runs and where they are drawn: first the median, the worst and the marked one."""
        standing, band = self.standings[row], self._band(frame, row)[1]
        swarm, marked = standing.swarm, self.marked_run
        special = [swarm.median, swarm.worst]
        if marked is not None and marked < len(standing.result.regrets):
            special.append((marked, float(standing.result.regrets[marked])))
        runs = [run for run, _regret in special] + list(range(len(swarm.regrets)))
        x = frame.x(np.append([regret for _run, regret in special], swarm.regrets))
        return (
            runs,
            x,
            band.center().y() + np.append(np.zeros(len(special)), swarm.offsets) * band.height() / 2,
        )

    def draw(self, painter: QPainter, frame: Frame) -> None:
        theme, box = APPEARANCE.theme, frame.box
        for x in frame.x([mark for mark, _words in frame.across.ticks]).tolist():
            rule(painter, x, box.top(), x, box.bottom(), pen(theme.line, 1))
        for row, standing in enumerate(self.standings):
            (name, band), colour = self._band(frame, row), self._colours[standing.index]
            runs, x, y = self.dots(frame, row)
            special, size = (
                len(runs) - len(standing.swarm.regrets),
                min(13 * frame.zoom, name.height() / APPEARANCE.scale * 0.8),
            )
            stuck = _("{share} stuck", share=percent(float(standing.result.final("stuck").mean)))
            write(
                painter,
                name.adjusted(2, 0, -text_width(stuck, APPEARANCE.font(size)) - 8, 0),
                standing.label,
                APPEARANCE.font(size, True),
                colour,
                LEFT,
            )
            write(painter, name, stuck, APPEARANCE.font(size), theme.muted, RIGHT)
            painter.setRenderHint(SMOOTH, False)
            square = pen(faded(colour, 0.5), frame.px(3))
            square.setCapStyle(Qt.PenCapStyle.SquareCap)
            painter.setPen(square)
            painter.drawPoints(polygon_of(x[special:], y[special:]))
            painter.setRenderHint(SMOOTH)
            for paint, width in ((theme.panel, 6), (colour, 3)):
                rule(painter, x[0], band.top(), x[0], band.bottom(), pen(paint, APPEARANCE.px(width)))
            disc(painter, x[1], y[1], APPEARANCE.px(4), colour)
            if special > 2:
                disc(painter, x[2], y[2], APPEARANCE.px(7), theme.on_accent)
                disc(painter, x[2], y[2], APPEARANCE.px(5.5), theme.accent)
        if self.yours is not None:
            you = float(frame.x(self.yours))
            rule(painter, you, box.top(), you, box.bottom(), pen(theme.accent_text, APPEARANCE.px(2)))
            write(
                painter,
                QRectF(you - 40, 0, 80, box.top()),
                _("You"),
                APPEARANCE.font(13, True),
                theme.accent_text,
            )

    def _run_at(self, point: QPointF) -> tuple[Standing, int, int] | None:
        """The standing, the run, and its place in `dots`."""
        if not self.clickable or not (frame := self.frame):
            return None
        for row, standing in enumerate(self.standings):
            runs, x, y = self.dots(frame, row)
            distances = np.hypot(x - point.x(), y - point.y())
            distances[: len(runs) - len(standing.swarm.regrets)] -= APPEARANCE.px(5)
            if distances[nearest := int(distances.argmin())] <= APPEARANCE.px(6):
                return standing, runs[nearest], nearest
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tip, found = "", self._run_at(event.position())
        if found:
            standing, run, place = found
            kind = (_("The median run."), _("The worst run."), "")[min(place, 2)]
            regret = standing.result.worst_regret if place == 1 else standing.result.regrets[run]
            tip = _(
                "Run {number:,}: regret {regret}. {kind} Click to replay it.",
                number=run + 1,
                regret=figure(regret, 1),
                kind=kind,
            )
        QToolTip.showText(event.globalPosition().toPoint(), plain_tip(tip), self)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if found else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._run_at(event.position()):
            self.run_picked.emit(found[0].index, found[1])

"""Every player's choices, pull by pull."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.play.match import Match
from engine.text import _
from gui.live.timeline import draw_levers
from gui.plots.axes import Axis, number_axis
from gui.plots.chart import Chart, Frame
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded
from gui.style.painting import disc
from gui.table.scoreboard import player_names

MOST_DOTS = 120


class WhoPulledChart(Chart):
    match: Match | None = None

    def show_match(self, match: Match) -> None:
        self.match = match
        self.refresh()

    @property
    def dotted(self) -> bool:
        scenario = self.match.scenario if self.match else None
        return bool(
            scenario and scenario.machine.win_lose and scenario.batch == 1 and scenario.pulls <= MOST_DOTS
        )

    def axes(self) -> tuple[Axis, Axis] | None:
        if not self.match:
            return None
        names = [str(name)[:12] for name in reversed(player_names(self.match))]
        across = number_axis(_("Pull"), 0, self.match.turns, whole=True, tight=True)
        return across, Axis("", 0, len(names), tuple((place + 0.5, name) for place, name in enumerate(names)))

    def draw(self, painter: QPainter, frame: Frame) -> None:
        assert self.match
        box, height = frame.box, frame.box.height() / len(self.match.players)
        pitch = box.width() / self.match.turns
        for place, player in enumerate(self.match.players):
            strip = QRectF(box.left(), box.top() + (place + 0.12) * height, box.width(), 0.76 * height)
            draw_levers(painter, strip, np.array([player.levers]))
            if self.dotted:
                for turn in np.flatnonzero(player.paid).tolist():
                    disc(
                        painter,
                        box.left() + (turn + 0.5) * pitch,
                        strip.center().y(),
                        min(pitch * 0.33, APPEARANCE.px(4)),
                        faded("#10131F", 0.8),
                    )

"""Hundreds of levers as a wall of tiles, painted as one small image blown up behind a stencil."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from engine.arrays import Floats
from gui.levers.captions import draw_tile_caption
from gui.levers.motion import Pose
from gui.levers.scene import Scene
from gui.style.appearance import APPEARANCE, font_of
from gui.style.colours import lever_colour, pen
from gui.style.lettering import fitted, write
from gui.style.painting import SMOOTH, drawing_on, rounded, star
from gui.style.strokes import polygon_of

ONCE_TRIED = 0.14  # the least of its colour that a tile shows after a pull
MOST_STARS = 20
NUMBERED = 20  # the height from which a tile shows its number


def channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


class Tiles:
    def __init__(self, scene: Scene, area: QSizeF, pixel_ratio: float) -> None:
        levers = scene.levers

        def side_for(rows: int) -> int:
            return max(2, int(min(area.width() / math.ceil(levers / rows), area.height() / rows)))

        self._rows = max(range(1, 40), key=side_for)
        self._columns, self._levers = math.ceil(levers / self._rows), levers
        self._rows = math.ceil(levers / self._columns)
        self._height = max(2, int(min(area.height() / self._rows, 1.2 * area.width() / self._columns)))
        self._width = max(2, int(min(area.width() / self._columns, 1.6 * self._height)))
        size = QSizeF(self._width * self._columns, self._height * self._rows)
        spare = (area - size) / 2
        self._area = QRectF(int(spare.width()), int(spare.height()), size.width(), size.height())
        self._colours = np.array([channels(lever_colour(lever)) for lever in range(levers)])
        self._stencil = self._cut_stencil(pixel_ratio)

    @property
    def captioned(self) -> bool:
        """Whether there is room for figures under the numbers."""
        return self._height >= APPEARANCE.px(54)

    def box(self, lever: int) -> QRectF:
        down, across = divmod(lever, self._columns)
        corner = self._area.topLeft()
        return QRectF(
            corner.x() + across * self._width, corner.y() + down * self._height, self._width, self._height
        )

    surround = box

    def draw(self, painter: QPainter, scene: Scene, glow: Floats, pose_of: Callable[[int], Pose]) -> None:
        record, theme = scene.record, APPEARANCE.theme
        share = (record.pulls / max(3.0, record.pulls.max())) ** 0.6
        self._draw_wall(painter, np.maximum(glow, (share > 0) * (ONCE_TRIED + (1 - ONCE_TRIED) * share)))
        painter.setRenderHint(SMOOTH)
        if self.captioned:
            for lever in range(scene.levers):
                draw_tile_caption(painter, self.box(lever), scene, lever)
        elif self._height >= APPEARANCE.px(NUMBERED) and scene.win_lose:
            self._draw_wins(painter, np.flatnonzero(record.last_paid > 0))
        for lever in np.flatnonzero(scene.truth.best)[:MOST_STARS].tolist() if scene.truth else ():
            corner, size = self.box(lever).topRight(), max(APPEARANCE.px(7), self._height * 0.14)
            inset = size if self.captioned else size / 3
            for radius, colour in ((size + 2.5, theme.on_accent), (size, theme.accent)):
                star(painter, corner.x() - inset, corner.y() + inset, radius, colour)

    def _draw_wins(self, painter: QPainter, levers: NDArray[np.intp]) -> None:
        """A gold pip on each tile whose last pull won."""
        down, across = np.divmod(levers, self._columns)
        x = self._area.left() + (across + 0.5) * self._width
        pips = polygon_of(x, self._area.top() + (down + 0.84) * self._height)
        for width, colour in (
            (0.2 * self._height + 2, APPEARANCE.theme.on_accent),
            (0.2 * self._height, APPEARANCE.theme.accent),
        ):
            painter.setPen(pen(colour, width, round_ends=True))
            painter.drawPoints(pips)

    def _draw_wall(self, painter: QPainter, brightness: Floats) -> None:
        """The more a lever is pulled, the more of its colour shows."""
        panel, resting = (
            np.array(channels(QColor(each))) for each in (APPEARANCE.theme.panel, APPEARANCE.theme.raised)
        )
        share = (0.7 if self._height >= APPEARANCE.px(NUMBERED) else 1) * brightness[:, None]
        pixels = np.full((self._rows * self._columns, 4), 255, np.uint8)
        pixels[:, :3] = panel
        pixels[: self._levers, :3] = resting + share * (self._colours - resting)
        painter.drawImage(
            self._area, QImage(pixels.data, self._columns, self._rows, QImage.Format.Format_RGBX8888)
        )
        painter.drawPixmap(self._area.topLeft(), self._stencil)

    def _cut_stencil(self, pixel_ratio: float) -> QPixmap:
        stencil = QPixmap((self._area.size() * pixel_ratio).toSize())
        stencil.setDevicePixelRatio(pixel_ratio)
        gap, numbered = max(0.5, self._height * 0.06), self._height >= APPEARANCE.px(NUMBERED)
        font = font_of(round(self._height * (0.26 if self.captioned else 0.4)), self.captioned)
        with drawing_on(stencil) as painter:
            painter.translate(-self._area.topLeft())
            painter.fillRect(self._area, QColor(APPEARANCE.theme.panel))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            for lever in range(self._levers):
                rounded(painter, self.box(lever).adjusted(gap, gap, -gap, -gap), self._height * 0.18, "black")
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            for lever in range(self._levers if numbered else 0):
                place = self.box(lever).adjusted(0, 0, 0, -0.52 * self._height * self.captioned)
                number = str(lever + 1)
                write(
                    painter, place, number, fitted(number, font, self._width * 0.82, 6), APPEARANCE.theme.text
                )
        return stencil

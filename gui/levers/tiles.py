"""Hundreds of levers as a wall of tiles, painted as one small image blown up behind a stencil."""

import math

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from engine.arrays import Floats
from gui.style.colours import lever_colour
from gui.style.look import LOOK, font_of
from gui.style.painting import drawing_on, fitted, rounded, write

RESTING = 0.2  # how much of its colour an idle tile shows


def channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


class Tiles:
    def __init__(self, levers: int, area: QSizeF, pixel_ratio: float) -> None:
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
        return self._height >= LOOK.px(54)

    def box(self, lever: int) -> QRectF:
        down, across = divmod(lever, self._columns)
        corner = self._area.topLeft()
        return QRectF(
            corner.x() + across * self._width, corner.y() + down * self._height, self._width, self._height
        )

    def draw(self, painter: QPainter, brightness: Floats) -> None:
        panel = np.array(channels(QColor(LOOK.theme.panel)))
        share = RESTING + ((0.7 if self.captioned else 1) - RESTING) * brightness[:, None]
        pixels = np.full((self._rows * self._columns, 4), 255, np.uint8)
        pixels[:, :3] = panel
        pixels[: self._levers, :3] = panel + share * (self._colours - panel)
        painter.drawImage(
            self._area, QImage(pixels.data, self._columns, self._rows, QImage.Format.Format_RGBX8888)
        )
        painter.drawPixmap(self._area.topLeft(), self._stencil)

    def _cut_stencil(self, pixel_ratio: float) -> QPixmap:
        stencil = QPixmap((self._area.size() * pixel_ratio).toSize())
        stencil.setDevicePixelRatio(pixel_ratio)
        gap, numbered = max(0.5, self._height * 0.06), self._height >= 20
        font = fitted(
            str(self._levers),
            font_of(round(self._height * (0.26 if self.captioned else 0.4)), True),
            self._width * 0.75,
        )
        with drawing_on(stencil) as painter:
            painter.translate(-self._area.topLeft())
            painter.fillRect(self._area, QColor(LOOK.theme.panel))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            for lever in range(self._levers):
                rounded(painter, self.box(lever).adjusted(gap, gap, -gap, -gap), self._height * 0.18, "black")
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            for lever in range(self._levers if numbered else 0):
                place = self.box(lever).adjusted(0, 0, 0, -0.52 * self._height * self.captioned)
                write(painter, place, str(lever + 1), font, LOOK.theme.text)
        return stencil

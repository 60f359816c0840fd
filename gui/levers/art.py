"""What every kind of lever art shares: a drawing grid, and layers cached at the size they are shown."""

import math
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap, QRadialGradient

from gui.levers.doorway import draw_seal
from gui.levers.motion import Pose
from gui.style.appearance import font_of
from gui.style.colours import faded, lever_colour
from gui.style.lettering import fitted, write
from gui.style.painting import disc, drawing_on, kept

WIDTH, HEIGHT = 148, 172  # the grid; the body is centred, with room for a handle at its side
MIDDLE = WIDTH / 2
WHOLE = QRectF(0, 0, WIDTH, HEIGHT)
HALO = QRectF(-16, -8, WIDTH + 32, HEIGHT + 20)
TYPE_SIZE = 64


class Art:
    """Draws levers of one size. Subclasses work in grid units, with the origin at the top left."""

    result = QRectF()  # where an amount appears

    def __init__(self, zoom: float, pixel_ratio: float) -> None:
        """A pixel ratio of 0 is for vectors, and caches nothing."""
        self.zoom, self._ratio = zoom, pixel_ratio
        self._layers: dict[Hashable, QPixmap] = {}

    def draw(self, painter: QPainter, pose: Pose) -> None:
        raise NotImplementedError

    def draw_at(self, painter: QPainter, corner: QPointF, pose: Pose) -> None:
        with kept(painter):
            painter.translate(corner)
            painter.scale(self.zoom, self.zoom)
            self.draw(painter, pose)
            if pose.sealed:
                self.layer(
                    painter,
                    ("seal", pose.lever),
                    self.result.adjusted(-4, -4, 4, 4),
                    lambda on: draw_seal(on, self.result, pose.lever),
                )

    def glow_at(self, painter: QPainter, corner: QPointF, lever: int, strength: float) -> None:
        colour = lever_colour(lever)
        with kept(painter):
            painter.translate(corner)
            painter.scale(self.zoom, self.zoom)
            painter.setOpacity(strength)
            self.layer(painter, ("halo", colour.name()), HALO, lambda on: draw_halo(on, colour))

    def layer(
        self,
        painter: QPainter,
        key: Hashable,
        box: QRectF,
        draw: Callable[[QPainter], object],
        x: float = 0,
        y: float = 0,
    ) -> None:
        """Draw this part once, then only copy it, shifted by (x, y)."""
        if not self._ratio:
            with kept(painter):
                painter.translate(x, y)
                draw(painter)
            return
        density = self.zoom * self._ratio
        left, top = math.floor(box.left() * density), math.floor(box.top() * density)
        if key not in self._layers:
            pixmap = QPixmap(math.ceil(box.width() * density) + 2, math.ceil(box.height() * density) + 2)
            with drawing_on(pixmap) as on:
                on.translate(-left, -top)
                on.scale(density, density)
                draw(on)
            pixmap.setDevicePixelRatio(self._ratio)
            self._layers[key] = pixmap
        # Copy pixel for pixel: a scaled copy is slower, and blurs.
        world = painter.transform()
        corner = world.map(QPointF(x, y)) + QPointF(left, top) / self._ratio
        painter.resetTransform()
        painter.drawPixmap(corner, self._layers[key])
        painter.setTransform(world)


def draw_halo(painter: QPainter, colour: QColor) -> None:
    painter.translate(HALO.center())
    painter.scale(HALO.width() / 2, HALO.height() / 2)
    light = QRadialGradient(0, 0, 1)
    light.setStops(
        [
            (0.0, faded(colour, 0.95)),
            (0.6, faded(colour, 0.62)),
            (0.82, faded(colour, 0.18)),
            (1.0, faded(colour, 0)),
        ]
    )
    disc(painter, 0, 0, 1, light)


def ground_shadow(painter: QPainter, y: float, reach: float) -> None:
    with kept(painter):
        painter.translate(MIDDLE, y)
        painter.scale(reach, 6)
        shadow = QRadialGradient(0, 0, 1)
        shadow.setStops([(0.5, faded("black", 0.35)), (1.0, faded("black", 0))])
        disc(painter, 0, 0, 1, shadow)


def letter(painter: QPainter, box: QRectF, text: str, size: float, colour: QColor | str) -> None:
    """Bold text of any size in grid units; fonts only come in whole pixels."""
    shrink = size / TYPE_SIZE
    with kept(painter):
        painter.translate(box.center())
        painter.scale(shrink, shrink)
        width, height = box.width() / shrink, box.height() / shrink
        font = fitted(text, font_of(TYPE_SIZE, True), width - 2)
        write(painter, QRectF(-width / 2, -height / 2, width, height), text, font, colour)


def amount(paid: float) -> str:
    """A payout in four places, where a decimal point takes none. NaN leaves the place blank."""
    if math.isnan(paid):
        return ""
    size, sign = abs(paid), "−" if paid < 0 else "+" if paid < 99.95 else ""
    places = 4 - len(sign)
    for unit, suffix in ((1, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")):
        room = places - len(suffix)
        for decimals in range(0 if (size / unit) % 1 == 0 else room - 1, -1, -1):
            digits = f"{size / unit:.{decimals}f}"
            if len(digits.replace(".", "")) <= room:
                return sign + digits + suffix
    return sign + "∞"

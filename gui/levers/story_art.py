"""The levers of the other stories: a bottle, a news page and a restaurant."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from gui.levers.art import MIDDLE, WHOLE, Art, amount, ground_shadow, letter
from gui.levers.cabinet import Cabinet
from gui.levers.motion import Pose, eased
from gui.style.colours import faded, ink_on, lever_colour, pen
from gui.style.painting import NO_BRUSH, disc, fill, gradient, kept, polygon, rounded, star

GOOD, BAD, INK, PAPER = "#23A05A", "#8A92A6", "#1A1F33", "#FFFDF6"


class Prop(Art):
    """A still body, a part that moves during a pull, and a place where the result appears."""

    def body(self, painter: QPainter, lever: int, colour: QColor) -> None:
        raise NotImplementedError

    def action(self, painter: QPainter, colour: QColor, progress: float) -> None:
        """`progress` is 0 at rest."""
        raise NotImplementedError

    def verdict(self, painter: QPainter, won: bool) -> None:
        """Within 20 units of the origin."""
        smile(painter, won)

    def draw(self, painter: QPainter, pose: Pose) -> None:
        colour = lever_colour(pose.lever)
        self.layer(painter, pose.lever, WHOLE, lambda on: self.body(on, pose.lever, colour))
        if pose.pulls and pose.progress is None and not pose.rushed:
            self._draw_result(painter, pose)
        self.action(painter, colour, pose.progress if pose.progress is not None else 0.25 * pose.busy)
        if pose.cheer is not None:
            with kept(painter):
                painter.setOpacity(1 - eased(pose.cheer, 0.5, 1))
                for index in range(8):
                    angle, reach = index * math.pi / 4 + 0.3, 24 + 36 * math.sqrt(pose.cheer)
                    place = self.result.center() + QPointF(math.cos(angle), math.sin(angle)) * reach
                    star(painter, place.x(), place.y(), 7 - 2 * (index % 2), "#FFC145")

    def _draw_result(self, painter: QPainter, pose: Pose) -> None:
        if pose.win_lose:
            centre, won = self.result.center(), pose.won
            self.layer(
                painter,
                ("verdict", won),
                QRectF(-22, -22, 44, 44),
                lambda on: self.verdict(on, won),
                centre.x(),
                centre.y(),
            )
        else:
            letter(painter, self.result, amount(pose.paid), 25, INK)


def smile(painter: QPainter, happy: bool) -> None:
    disc(painter, 0, 0, 18, GOOD if happy else BAD)
    for x in (-6.5, 6.5):
        disc(painter, x, -4.5, 2.5, "white")
    mouth = QPainterPath(QPointF(-8.5, 4.5 if happy else 9.5))
    mouth.quadTo(0, 15 if happy else 2, 8.5, 4.5 if happy else 9.5)
    painter.strokePath(mouth, pen("white", 2.8, round_ends=True))


class Bottle(Prop):
    result = QRectF(MIDDLE - 38, 104, 76, 42)

    def body(self, painter: QPainter, lever: int, colour: QColor) -> None:
        ground_shadow(painter, 166, 60)
        glass = gradient(
            (MIDDLE - 48, 0),
            (MIDDLE + 48, 0),
            (0, colour.darker(135)),
            (0.2, colour.lighter(125)),
            (0.55, colour),
            (1, colour.darker(165)),
        )
        rounded(painter, QRectF(MIDDLE - 27, 28, 54, 24), 4, colour.darker(150))
        rounded(painter, QRectF(MIDDLE - 48, 44, 96, 122), 18, glass)
        rounded(painter, QRectF(MIDDLE - 42, 66, 84, 86), 6, PAPER)
        rounded(painter, QRectF(MIDDLE - 38, 70, 76, 31), 4, colour)
        for cross in (QRectF(MIDDLE - 31, 82.5, 18, 6), QRectF(MIDDLE - 25, 76.5, 6, 18)):
            rounded(painter, cross, 1.5, ink_on(colour))
        letter(painter, QRectF(MIDDLE - 8, 70, 42, 31), str(lever + 1), 26, ink_on(colour))
        rounded(painter, QRectF(MIDDLE - 36, 51, 26, 5), 2.5, faded("white", 0.5))

    def action(self, painter: QPainter, colour: QColor, progress: float) -> None:
        """The cap tips open, and a capsule hops out."""
        if progress > 0.15:
            flight = (progress - 0.15) / 0.85
            with kept(painter):
                painter.translate(
                    MIDDLE + 44 * math.sin(flight * math.pi), 34 - 150 * flight + 241 * flight**2
                )
                painter.rotate(420 * flight)
                rounded(painter, QRectF(-13, -6.5, 26, 13), 6.5, colour.darker(190))
                rounded(painter, QRectF(-12, -5.5, 24, 11), 5.5, "white")
                rounded(painter, QRectF(-12, -5.5, 13, 11), 5.5, colour)
        with kept(painter):
            painter.translate(MIDDLE - 33, 38)
            painter.rotate(-32 * math.sin(math.pi * min(1.0, progress * 1.4)) ** 0.6)
            fill(painter, gradient((0, 0), (66, 0), (0, "#C3CAD9"), (0.3, "white"), (1, "#9AA3B8"))).setPen(
                pen("#8A92A6", 0.8)
            )
            painter.drawRoundedRect(QRectF(0, -22, 66, 22), 5, 5)
            for rib in range(7, 62, 7):
                painter.fillRect(QRectF(rib, -17, 1.5, 13), faded(INK, 0.2))


class NewsPage(Prop):
    result = QRectF(MIDDLE - 38, 108, 76, 44)

    def body(self, painter: QPainter, lever: int, colour: QColor) -> None:
        ground_shadow(painter, 167, 58)
        rounded(
            painter,
            QRectF(MIDDLE - 50, 4, 100, 163),
            15,
            gradient((0, 4), (0, 167), (0, "#6B7490"), (1, "#343B52")),
        )
        rounded(painter, QRectF(MIDDLE - 45, 9, 90, 153), 11, PAPER)
        rounded(painter, QRectF(MIDDLE - 12, 12, 24, 4), 2, "#343B52")
        rounded(
            painter,
            QRectF(MIDDLE - 40, 21, 80, 46),
            6,
            gradient((0, 21), (0, 67), (0, colour.lighter(115)), (1, colour.darker(112))),
        )
        polygon(painter, faded("white", 0.25), (MIDDLE - 38, 66), (MIDDLE - 22, 46), (MIDDLE - 8, 66))
        disc(painter, MIDDLE + 29, 31, 5, faded("white", 0.4))
        letter(painter, QRectF(MIDDLE - 26, 25, 52, 38), str(lever + 1), 32, ink_on(colour))
        for y, height, width, ink in (
            (73, 7, 78, INK),
            (84, 7, 40 + lever * 17 % 34, INK),
            (97, 3, 72, "#C3CAD9"),
        ):
            rounded(painter, QRectF(MIDDLE - 39, y, width, height), height / 2, ink)

    def action(self, painter: QPainter, colour: QColor, progress: float) -> None:
        """A reader's pointer comes up to the headline."""
        if progress > 0:
            near = math.sin(min(1.0, progress * 1.6) * math.pi / 2)
            with kept(painter):
                painter.translate(MIDDLE + 44 - 40 * near + 4 * math.sin(progress * 14), 140 - 56 * near)
                fill(painter, "white").setPen(pen(INK, 1.8))
                corners = ((0, 0), (0, 28), (7, 22), (12, 33), (17, 31), (12, 20), (21, 20))
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))

    def verdict(self, painter: QPainter, won: bool) -> None:
        disc(painter, 0, 0, 18, GOOD if won else BAD)
        strokes = [((-8, 0.5), (-2.5, 6.5), (8.5, -6))] if won else [((-6, -6), (6, 6)), ((6, -6), (-6, 6))]
        painter.setBrush(NO_BRUSH)
        painter.setPen(pen("white", 4, round_ends=True))
        for stroke in strokes:
            painter.drawPolyline([QPointF(*point) for point in stroke])


class Restaurant(Prop):
    result = QRectF(MIDDLE - 50, 94, 68, 46)

    def body(self, painter: QPainter, lever: int, colour: QColor) -> None:
        left, dark = MIDDLE - 58, colour.darker(190)
        ground_shadow(painter, 167, 72)
        rounded(
            painter,
            QRectF(left, 22, 116, 143),
            3,
            gradient((0, 22), (0, 165), (0, "#F3E6CF"), (1, "#D2BE9E")),
        )
        rounded(painter, QRectF(left - 4, 17, 124, 9), 3, dark)
        rounded(painter, QRectF(MIDDLE - 31, 6, 62, 42), 11, dark)
        rounded(painter, QRectF(MIDDLE - 28, 9, 56, 36), 8, colour)
        letter(painter, QRectF(MIDDLE - 24, 10, 48, 34), str(lever + 1), 29, ink_on(colour))
        rounded(painter, self.result.adjusted(-3, -10, 3, 7), 3, dark)
        rounded(painter, self.result.adjusted(0, -7, 0, 4), 2, "#FFF3CF")
        rounded(painter, QRectF(MIDDLE + 26, 84, 27, 80), 3, dark)
        rounded(painter, QRectF(MIDDLE + 30, 92, 19, 32), 2, "#FFE29A")
        disc(painter, MIDDLE + 32, 133, 2.2, "#FFD24D")
        for stripe in range(7):
            paint = colour if stripe % 2 == 0 else QColor(PAPER)
            top, low = left + stripe * 116 / 7, left - 7 + stripe * 130 / 7
            disc(painter, low + 65 / 7, 77, 65 / 7, paint.darker(115))
            polygon(
                painter, paint, (top, 54), (top + 116 / 7 + 0.3, 54), (low + 130 / 7 + 0.3, 77), (low, 77)
            )
        rounded(painter, QRectF(left - 3, 161, 122, 6), 2, "#5B6480")

    def action(self, painter: QPainter, colour: QColor, progress: float) -> None:
        """A covered dish arrives, and its lid comes off."""
        if progress > 0:
            with kept(painter):
                painter.setClipRect(self.result.adjusted(0, -7, 0, 4))
                painter.translate(self.result.center().x() + 46 * (1 - min(1.0, progress * 4)) ** 2, 134)
                rounded(painter, QRectF(-28, 0, 56, 4), 2, BAD)
                painter.translate(0, -52 * eased(progress, 0.65, 1))
                disc(painter, 0, -26, 3.5, BAD)
                fill(painter, gradient((-24, 0), (24, 0), (0, "#9AA3B8"), (0.3, "#F1F3F8"), (1, "#6C758B")))
                painter.drawChord(QRectF(-24, -24, 48, 48), 0, 180 * 16)


ART: dict[str, type[Art]] = {
    "casino": Cabinet,
    "trial": Bottle,
    "headlines": NewsPage,
    "restaurants": Restaurant,
}

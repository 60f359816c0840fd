"""The slot machine."""

import math
import random
import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from gui.levers.art import MIDDLE, WHOLE, Art, amount, ground_shadow, letter
from gui.levers.motion import Pose, handle_swing, reel_turn
from gui.levers.symbols import LOSERS, Symbol, blank, coin, seven
from gui.style.colours import faded, lever_colour, pen
from gui.style.painting import NO_BRUSH, disc, fill, gradient, kept, polygon, rounded

LEFT, RIGHT = MIDDLE - 53, MIDDLE + 53
WINDOW = QRectF(LEFT + 9, 66, 88, 46)
TRAY = QRectF(MIDDLE - 28, 141, 56, 16)
PIVOT = QPointF(RIGHT + 11, 104)
HANDLE_BOX = QRectF(RIGHT - 2, 34, 24, 124)
SYMBOL_BOX = QRectF(-14, -18, 28, 36)
PITCH = 31  # from one symbol on a reel to the next
CHROME = ((0, "#FFFFFF"), (0.35, "#C3CAD9"), (0.6, "#7F889E"), (1, "#D5DAE6"))
BULBS = [(MIDDLE - 44 * math.cos(a), 52 - 33 * math.sin(a)) for a in (n * math.pi / 10 for n in range(11))]

Face = Symbol | str


class Cabinet(Art):
    result = WINDOW

    def draw(self, painter: QPainter, pose: Pose) -> None:
        reels = 3 if pose.win_lose else 1 if math.isnan(pose.paid) else 4
        swing = handle_swing(pose.progress) if pose.progress is not None else 0.8 * pose.busy
        self.layer(painter, ("body", pose.lever, reels), WHOLE, lambda on: draw_body(on, pose.lever, reels))
        with kept(painter):
            painter.setClipRect(WINDOW)
            if pose.rushed and pose.pulls:
                painter.setOpacity(0.3 + 0.7 * pose.busy)
                self.layer(painter, ("streaks", reels), WINDOW, lambda on: draw_streaks(on, reels))
            else:
                self._draw_reels(painter, pose, reels)
        self.layer(painter, "glass", WINDOW.adjusted(-4, -4, 4, 4), draw_glass)
        notch = round(swing * 40)
        self.layer(painter, ("handle", notch), HANDLE_BOX, lambda on: draw_handle(on, notch / 40))
        if pose.won and pose.progress is None and not pose.rushed:
            self.layer(painter, "coins", TRAY.adjusted(0, -6, 0, 2), draw_tray_coins)
        light = math.sin(math.pi * pose.cheer**0.45) if pose.cheer is not None else pose.busy
        if light > 0.02:
            with kept(painter):
                painter.setOpacity(light)
                self.layer(painter, "lights", WHOLE.adjusted(0, -14, 0, -50), draw_lights)
        if pose.cheer is not None:
            draw_coin_burst(painter, pose.cheer, pose.pulls)

    def _draw_reels(self, painter: QPainter, pose: Pose, reels: int) -> None:
        showing = faces(pose.win_lose, pose.lever, pose.pulls, pose.paid)
        coming = faces(pose.win_lose, pose.lever, pose.pulls + 1, pose.coming)
        filler: tuple[Face, ...] = (*LOSERS, seven) if pose.win_lose else tuple("3816049275")
        for reel in range(reels):
            x, middle = WINDOW.left() + WINDOW.width() * (reel + 0.5) / reels, WINDOW.center().y()
            length = 5 + 2 * reel
            turn = reel_turn(pose.progress, reel, reels) * length if pose.progress is not None else 0.0
            for place in {math.floor(turn), math.ceil(turn)}:
                passing = filler[(place + 2 * reel) % len(filler)]
                face = showing[reel] if place == 0 else coming[reel] if place == length else passing
                self._draw_face(painter, face, x, middle + (turn - place) * PITCH)

    def _draw_face(self, painter: QPainter, face: Face, x: float, y: float) -> None:
        def draw(on: QPainter) -> None:
            if isinstance(face, str):
                letter(on, QRectF(-11, -16, 22, 32), face.rstrip("."), 27, "#1A1F33")
                if face.endswith("."):
                    disc(on, 10, 8, 2.3, "#D3231A")
            else:
                on.scale(1.18, 1.18)
                face(on)

        self.layer(painter, face, SYMBOL_BOX, draw, x, y)


@lru_cache(maxsize=256)
def faces(win_lose: bool, lever: int, pulls: int, paid: float) -> tuple[Face, ...]:
    """Three sevens for a win; three different pictures, and so no near miss, for a loss."""
    if pulls == 0:
        return (blank,) * 4
    if not win_lose:
        return ("", "", "", "", *re.findall(r".\.?", amount(paid)))[-4:]
    return (seven,) * 3 if paid > 0 else tuple(random.Random(lever * 7919 + pulls).sample(LOSERS, 3))


def arch(left: float, right: float, top: float, shoulder: float, bottom: float) -> QPainterPath:
    path = QPainterPath(QPointF(left, bottom))
    path.lineTo(left, shoulder)
    path.arcTo(QRectF(left, top, right - left, 2 * (shoulder - top)), 180, -180)
    path.lineTo(right, bottom)
    path.closeSubpath()
    return path


def draw_body(painter: QPainter, lever: int, reels: int) -> None:
    colour = lever_colour(lever)
    dark, light = colour.darker(165), colour.lighter(122)
    ground_shadow(painter, 166, 68)
    # The beacon, and the socket of the handle
    fill(painter, gradient((0, 1), (0, 12), (0, "#D9544B"), (1, "#7E1B16"))).drawPath(
        arch(MIDDLE - 7, MIDDLE + 7, 1, 8, 12)
    )
    rounded(painter, QRectF(MIDDLE - 10, 10, 20, 5), 2, gradient((0, 10), (0, 15), *CHROME))
    rounded(painter, QRectF(RIGHT - 3, 91, 9, 26), 3, gradient((0, 91), (0, 117), *CHROME))
    # The case
    paint = gradient(
        (LEFT, 0),
        (RIGHT, 0),
        (0, colour.darker(128)),
        (0.14, light),
        (0.5, colour),
        (0.88, colour.darker(112)),
        (1, dark),
    )
    fill(painter, paint).setPen(pen(colour.darker(200), 0.8))
    painter.drawPath(arch(LEFT, RIGHT, 12, 52, 162))
    # The marquee, with the lever's number in a ring of bulbs
    fill(painter, gradient((0, 25), (0, 58), (0, colour.darker(420)), (1, colour.darker(260)))).setPen(
        pen("#F2CF7A", 1.2)
    )
    painter.drawPath(arch(MIDDLE - 37, MIDDLE + 37, 25.5, 52, 57))
    letter(painter, QRectF(MIDDLE - 26, 27, 52, 30), str(lever + 1), 28, "#FFFFFF")
    for x, y in BULBS:
        disc(painter, x, y, 3, dark)
        disc(painter, x, y, 2.2, "#F4E3B4")
    # The reels in their frame
    rounded(painter, WINDOW.adjusted(-4.5, -4.5, 4.5, 4.5), 7, gradient((0, 61), (0, 117), *CHROME))
    rounded(painter, WINDOW.adjusted(-1.5, -1.5, 1.5, 1.5), 4, "#12151F")
    width = WINDOW.width() / reels
    for reel in range(reels):
        face = QRectF(WINDOW.left() + reel * width, WINDOW.top(), width, WINDOW.height())
        gap = 0.8 if reels == 3 else 0.25
        rounded(painter, face.adjusted(gap, 0, -gap, 0), 1.5, "#FFFDF6")
    draw_deck(painter, colour)


def draw_deck(painter: QPainter, colour: QColor) -> None:
    """The shelf with its buttons, the coin tray and the plinth."""
    dark = colour.darker(165)
    painter.fillRect(
        QRectF(LEFT, 134, RIGHT - LEFT, 8),
        gradient((0, 134), (0, 142), (0, faded("black", 0.4)), (1, faded("black", 0))),
    )
    shelf = gradient((0, 120), (0, 131), (0, colour.darker(135)), (1, colour.lighter(135)))
    polygon(painter, shelf, (LEFT, 120), (RIGHT, 120), (RIGHT + 4, 131), (LEFT - 4, 131))
    rounded(
        painter, QRectF(LEFT - 4.5, 130.5, RIGHT - LEFT + 9, 4.5), 2, gradient((0, 130), (0, 135), *CHROME)
    )
    for x, paint in ((LEFT + 10, "#FFF4D6"), (LEFT + 27, "#FFF4D6"), (LEFT + 44, "#E5392F")):
        rounded(painter, QRectF(x, 123.6, 13, 5), 2.4, dark)
        rounded(painter, QRectF(x, 122.4, 13, 4.6), 2.3, paint)
    rounded(painter, QRectF(RIGHT - 30, 122.6, 21, 5.6), 2, "#D5DAE6")
    rounded(painter, QRectF(RIGHT - 26.5, 124.6, 14, 1.7), 0.8, "#12151F")
    rounded(painter, TRAY.adjusted(-2, -2, 2, 2), 6, gradient((0, 139), (0, 159), *CHROME))
    rounded(painter, TRAY, 4.5, gradient((0, 141), (0, 157), (0, "#05060A"), (1, "#30364A")))
    for x in (LEFT + 7, RIGHT - 18):
        for y in (143, 148, 153):
            rounded(painter, QRectF(x, y, 11, 1.8), 0.9, dark)
    rounded(
        painter,
        QRectF(LEFT - 4, 160, RIGHT - LEFT + 8, 7),
        2.5,
        gradient((0, 160), (0, 167), (0, "#5B6480"), (1, "#262B3D")),
    )


def draw_glass(painter: QPainter) -> None:
    """Shading that rounds the reels, and the marks of the pay line."""
    shade, clear = faded("#0B0E18", 0.62), faded("#0B0E18", 0)
    painter.fillRect(
        WINDOW,
        gradient(
            (0, WINDOW.top()), (0, WINDOW.bottom()), (0, shade), (0.24, clear), (0.76, clear), (1, shade)
        ),
    )
    y = WINDOW.center().y()
    for x, inward in ((WINDOW.left() - 3.5, 5), (WINDOW.right() + 3.5, -5)):
        polygon(painter, "#D3231A", (x, y - 3.2), (x + inward, y), (x, y + 3.2))


def draw_streaks(painter: QPainter, reels: int) -> None:
    """Reels that turn too fast to read."""
    width = WINDOW.width() / reels
    colours = ("#D3231A", "#E69A00", "#1F7FD1", "#23A05A") if reels == 3 else ("#1A1F33",)
    for streak in range(reels * 3):
        colour, lift = colours[streak % len(colours)], streak * 7 % 11 - 5
        x = WINDOW.left() + width * (streak // 3 + 0.2 + 0.21 * (streak % 3))
        top, bottom = WINDOW.top() + lift, WINDOW.bottom() + lift
        paint = gradient(
            (0, top), (0, bottom), (0, faded(colour, 0)), (0.5, faded(colour, 0.5)), (1, faded(colour, 0))
        )
        painter.fillRect(QRectF(x, WINDOW.top(), width * 0.18, WINDOW.height()), paint)


def draw_handle(painter: QPainter, swing: float) -> None:
    """It swings towards the viewer, so the rod shortens and the ball grows."""
    angle = math.radians(24 + swing * 112)
    x, y = PIVOT.x() + 0.5, PIVOT.y() - 60 * math.cos(angle)
    radius = 6.2 + 3.2 * math.sin(angle)
    rod = gradient((x - 2.2, 0), (x + 2.2, 0), (0, "#8B94A9"), (0.4, "#FFFFFF"), (1, "#6C758B"))
    rounded(painter, QRectF(RIGHT + 4, PIVOT.y() - 6, 11.5, 12), 4, gradient((0, 98), (0, 110), *CHROME))
    rounded(painter, QRectF(QPointF(x - 2.2, PIVOT.y()), QPointF(x + 2.2, y)).normalized(), 2, rod)
    shine = QRadialGradient(x - radius * 0.35, y - radius * 0.4, radius * 1.5)
    shine.setStops([(0, QColor("#FFC2BA")), (0.3, QColor("#F0392D")), (1, QColor("#7A0B06"))])
    disc(painter, x, y, radius, shine)


def draw_lights(painter: QPainter) -> None:
    for x, y, reach in ((MIDDLE, 7, 15), *((x, y, 7.5) for x, y in BULBS)):
        light = QRadialGradient(x, y, reach)
        light.setStops([(0, QColor("#FFFFFF")), (0.32, faded("#FFE066", 0.95)), (1, faded("#FFC145", 0))])
        disc(painter, x, y, reach, light)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen("#FFD24D", 3.4))
    painter.drawRoundedRect(WINDOW.adjusted(-3, -3, 3, 3), 6, 6)


def draw_tray_coins(painter: QPainter) -> None:
    for x, y in ((-15, 151), (14, 151), (-5, 149), (5, 150.5)):
        coin(painter, MIDDLE + x, y, 5.6)


def draw_coin_burst(painter: QPainter, progress: float, variation: int) -> None:
    scatter = random.Random(variation)
    with kept(painter):
        painter.setOpacity(min(1.0, 4 * (1 - progress)))
        for index in range(9):
            across, height = (index - 4) * 14 + scatter.uniform(-6, 6), scatter.uniform(18, 46)
            flight = min(1.0, max(0.0, progress * 1.35 - scatter.uniform(0, 0.3)))
            if flight > 0:
                y = 149 - height * 4 * flight * (1 - flight) + 13 * flight
                coin(painter, MIDDLE + across * flight, y, 6.4, math.cos(flight * 9 + index))

"""Faces for the players: a person, and robots put together from a few parts."""

import math
import zlib
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.play.banter import Mood
from engine.policy import Entry
from gui.style.appearance import APPEARANCE
from gui.style.colours import pen
from gui.style.painting import SMOOTH, disc, fill, gradient, kept, polygon, rounded, star

VISOR, LIGHT, SWEAT = "#141827", "#E8FBFF", "#6FD0FF"
ALIKE = 60  # the distance between two colours, in steps of red, green and blue
DASHES: tuple[tuple[float, ...], ...] = ((), (3.2, 1.6), (1, 1.2), (4, 1.3, 1, 1.3), (7, 2))
# colour, what is on its head, eyes, and the curve of its mouth
LOOKS = {
    "random": ("#B8BFCE", "spring", "odd", 0),
    "greedy": ("#F0883E", "horns", "stern", 7),
    "epsilon-greedy": ("#F2C94C", "ball", "wink", 5),
    "decaying-epsilon": ("#B99A6B", "hat", "sleepy", 3),
    "optimistic": ("#FFD23F", "star", "happy", 9),
    "softmax": ("#F08FB4", "spring", "happy", 5),
    "ucb": ("#4FC3A1", "ball", "wide", 4),
    "thompson": ("#A48CF0", "star", "sleepy", 5),
    "gradient": ("#8FCB5A", "horns", "wide", 6),
    "explore-then-commit": ("#6FB1F2", "hat", "stern", 0),
    "ucb-tuned": ("#49C5D8", "spring", "wide", 2),
    "kl-ucb": ("#C98F6B", "hat", "odd", 2),
    "exp3": ("#E57373", "horns", "odd", -4),
    "sliding-window-ucb": ("#FF9F5A", "ball", "wide", -1),
    "discounted-ucb": ("#9DB7D5", "ball", "sleepy", 1),
    "gittins": ("#6BBF8A", "hat", "wink", 4),
    "horizon-gittins": ("#D98BD0", "ball", "stern", 4),
    "top-two-thompson": ("#C7A3E8", "crown", "sleepy", 0),
    "change-point-ucb": ("#5FD0C5", "spring", "stern", 1),
    "moss": ("#9CC069", "hat", "wide", 1),
    "linucb": ("#7FB8FF", "ball", "wink", 3),
    "linear-thompson": ("#F7A8D8", "star", "wink", 7),
    "imed": ("#8FA6F2", "horns", "stern", 2),
    "bayes-ucb": ("#7FD6F5", "star", "wide", 7),
    "bayes-optimal": ("#E6E9F2", "crown", "stern", 3),
}


def look_of(policy_id: str) -> tuple[str, str, str, int]:
    return LOOKS.get(policy_id) or list(LOOKS.values())[zlib.crc32(policy_id.encode()) % len(LOOKS)]


def policy_pens(entries: Sequence[Entry], beside_a_person: bool = False) -> list[QPen]:
    """Each has the colour of its robot's face, unless an earlier line is too like that. Its dashes go by its place."""
    theme, pens = APPEARANCE.theme, list[QPen]()
    taken = [QColor(theme.accent)] if beside_a_person else []
    for place, entry in enumerate(entries):
        own = QColor(look_of(entry.policy.id)[0]).darker(100 if APPEARANCE.theme_name == "dark" else 150)
        spare = [QColor(name) for name in theme.policies]
        free = (
            each for each in (own, *spare) if all(math.dist(rgb(each), rgb(other)) > ALIKE for other in taken)
        )
        taken.append(
            colour := next(free, spare[place % len(spare)])
            if place < 2 * len(spare)
            else spare[place % len(spare)]
        )
        pens.append(pen(colour, APPEARANCE.line_width, DASHES[(place + beside_a_person) % len(DASHES)]))
    return pens


def rgb(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def draw_face(painter: QPainter, box: QRectF, policy_id: str | None, mood: Mood = "calm") -> None:
    """None is the person."""
    with kept(painter):
        painter.setRenderHint(SMOOTH)
        painter.translate(box.center())
        painter.scale(box.height() / 64, box.height() / 64)
        if policy_id is None:
            draw_person(painter, mood)
        else:
            paint, top, eyes, mouth = look_of(policy_id)
            draw_robot(
                painter, paint, top, *{"glad": ("happy", 10), "worried": (eyes, -6)}.get(mood, (eyes, mouth))
            )
        if mood == "worried":
            polygon(painter, SWEAT, (24, -22), (20.4, -14), (27.6, -14))
            disc(painter, 24, -12.5, 3.9, SWEAT)


def arc(painter: QPainter, x: float, y: float, half: float, bend: float, colour: str) -> None:
    path = QPainterPath(QPointF(x - half, y))
    path.quadTo(x, y + bend, x + half, y)
    painter.strokePath(path, pen(colour, 2.6, round_ends=True))


def draw_person(painter: QPainter, mood: Mood) -> None:
    disc(painter, 0, 4, 25, gradient((0, -21), (0, 29), (0, "#FFD470"), (1, "#F5A800")))
    for x in (-9, 9):
        arc(painter, x, 0, 4, -8, VISOR) if mood == "glad" else disc(painter, x, -1, 3.2, VISOR)
    if mood == "glad":
        fill(painter, VISOR).drawChord(QRectF(-12, -3, 24, 24), 0, -180 * 16)
    else:
        arc(painter, 0, *((11, 10, 11) if mood == "calm" else (16, 8, -6)), VISOR)


def draw_robot(painter: QPainter, paint: str, top: str, eyes: str, mouth: float) -> None:
    colour = QColor(paint)
    dark = colour.darker(150)
    draw_top(painter, top, dark)
    rounded(painter, QRectF(-30, -1, 60, 15), 4, dark)
    rounded(
        painter,
        QRectF(-25, -16, 50, 45),
        13,
        gradient((0, -16), (0, 29), (0, colour.lighter(112)), (1, colour.darker(115))),
    )
    rounded(painter, QRectF(-19.5, -9, 39, 31), 9, VISOR)
    for side in (-1, 1):
        x = side * 9
        if eyes == "happy" or (eyes == "wink" and side > 0):
            arc(painter, x, 3, 4, -8, LIGHT)
        elif eyes == "sleepy":
            arc(painter, x, 1, 4, 5, LIGHT)
        elif eyes == "stern":
            polygon(
                painter, LIGHT, (x - side * 5, 2), (x + side * 5, -2.5), (x + side * 4, 5), (x - side * 4, 5)
            )
        else:
            radius = 5.4 if eyes == "wide" or (eyes == "odd" and side < 0) else 3.3
            disc(painter, x, 1, radius, LIGHT)
            disc(painter, x + 1, 1, radius - 3.2, VISOR)
    arc(painter, 0, 14 - mouth / 4, 7, mouth, LIGHT)


def draw_top(painter: QPainter, top: str, dark: QColor) -> None:
    if top == "hat":
        rounded(painter, QRectF(-13, -30, 26, 14), 4, dark)
        rounded(painter, QRectF(-22, -20, 44, 5), 2.5, dark)
    elif top == "horns":
        for side in (-1, 1):
            polygon(painter, dark, (side * 8, -15), (side * 22, -29), (side * 21, -11))
    elif top == "crown":
        polygon(
            painter, "#FFC145", (-15, -15), (-18, -29), (-8, -22), (0, -32), (8, -22), (18, -29), (15, -15)
        )
    elif top == "spring":
        painter.setPen(pen(dark, 2.4, round_ends=True))
        painter.drawPolyline(
            [QPointF(*point) for point in ((0, -15), (5, -19), (-5, -23), (5, -27), (0, -30))]
        )
    else:
        painter.fillRect(QRectF(-1.3, -25, 2.6, 10), dark)
        if top == "star":
            star(painter, 0, -25, 7.5, "#FFC145")
        else:
            disc(painter, 0, -26, 4.5, "#E5392F")

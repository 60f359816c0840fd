"""For a winner."""

import math
import random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, lever_colour
from gui.style.painting import kept

PIECES, CONFETTI_SECONDS = 70, 3.2


def draw_confetti(painter: QPainter, box: QRectF, age: float) -> None:
    """Thrown up from the middle, then falling."""
    dice, size, slowed = random.Random(1), APPEARANCE.px(5), 1 - math.exp(-4 * age)
    for piece in range(PIECES):
        across, up, spin, fall = (
            dice.uniform(*ends) for ends in ((-0.5, 0.5), (0, 0.5), (-400, 400), (0.1, 0.3))
        )
        with kept(painter):
            painter.translate(
                box.width() * (0.5 + across * slowed), box.height() * (0.35 - up * slowed + fall * age)
            )
            painter.rotate(spin * age)
            painter.fillRect(
                QRectF(-size, -size / 2, 2 * size, size), faded(lever_colour(piece), CONFETTI_SECONDS - age)
            )

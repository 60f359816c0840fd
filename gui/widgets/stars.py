"""A row of stars, some of them earned."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.style.appearance import APPEARANCE
from gui.style.colours import faded
from gui.style.painting import star

STARS = 3


def draw_stars(painter: QPainter, box: QRectF, earned: float) -> None:
    """In the middle of the box. A fraction is a star that is still popping up."""
    theme, radius = APPEARANCE.theme, box.height() / 2
    for place in range(STARS):
        x, y = box.center().x() + (place - 1) * 2.2 * radius, box.center().y() + 0.08 * radius
        star(painter, x, y, radius, faded(theme.muted, 0.3))
        if (grown := min(1.0, earned - place)) > 0:
            star(painter, x, y, radius * (grown + 2.2 * grown * (1 - grown)), theme.accent)

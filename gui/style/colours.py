"""Lever colours, and pens."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen


def lever_colour(lever: int) -> QColor:
    return QColor(LEVER_COLOURS[lever % len(LEVER_COLOURS)])


def faded(colour: QColor | str, opacity: float) -> QColor:
    colour = QColor(colour)
    colour.setAlphaF(max(0.0, min(1.0, opacity)))
    return colour


def ink_on(colour: QColor) -> QColor:
    """Dark or white, whichever reads better on that colour."""
    brightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    return QColor("#10131F" if brightness > 0.55 else "#FFFFFF")


def pen(colour: QColor | str, width: float, dashes: tuple[float, ...] = (), round_ends: bool = False) -> QPen:
    made = QPen(QColor(colour), width)
    made.setCapStyle(Qt.PenCapStyle.RoundCap if round_ends else Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


# Okabe and Ito's seven colours for colour-blind viewers, and three that differ from them in lightness.
LEVER_COLOURS = (
    *("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#8A63D2"),
    *("#D55E00", "#DCCB32", "#0072B2", "#8E99A8", "#A8325E"),
)

"""Lines and outlines, drawn in the way that Qt is quickest at."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPen, QPolygonF

from engine.arrays import Floats
from gui.style.painting import NO_BRUSH


def polygon_of(x: Floats, y: Floats) -> QPolygonF:
    made: QPolygonF = pg.functions.create_qpolygonf(len(x))
    if len(x):
        points = pg.functions.ndarray_from_qpolygonf(made)
        points[:, 0], points[:, 1] = x, y
    return made


def segments(painter: QPainter, x1: Floats, y1: Floats, x2: Floats, y2: Floats) -> None:
    if len(x1):
        lines = pg.Qt.internals.PrimitiveArray(QLineF, 4)  # Qt reads it in place
        lines.resize(len(x1))
        lines.ndarray().T[:] = x1, y1, x2, y2
        painter.drawLines(*lines.drawargs())


def curve(painter: QPainter, x: Floats, y: Floats, line: QPen) -> None:
    """Qt strokes a thick smooth polyline very slowly, but separate segments quickly."""
    known = np.isfinite(y)
    x, y = x[known], y[known]
    painter.setBrush(NO_BRUSH)
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        painter.setPen(line)
        painter.drawPolyline(polygon_of(x, y))
        return
    solid = QPen(line)
    solid.setStyle(Qt.PenStyle.SolidLine)
    if line.style() == Qt.PenStyle.SolidLine or len(x) < 2:
        solid.setCapStyle(Qt.PenCapStyle.SquareCap)  # closes the gaps at the joints
        painter.setPen(solid)
        segments(painter, x[:-1], y[:-1], x[1:], y[1:])
    else:
        painter.setPen(solid)
        segments(painter, *dashes(x, y, np.array(line.dashPattern()) * line.widthF()))


def dashes(x: Floats, y: Floats, pattern: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Each dash as one straight segment. Qt would begin the pattern afresh on every segment."""
    travelled = np.append(0, np.hypot(np.diff(x), np.diff(y)).cumsum())
    cuts = np.append(0, np.tile(pattern, int(travelled[-1] / pattern.sum()) + 1).cumsum()[:-1])
    x, y = np.interp(cuts, travelled, x), np.interp(cuts, travelled, y)
    return x[::2], y[::2], x[1::2], y[1::2]


def rule(painter: QPainter, x1: float, y1: float, x2: float, y2: float, line: QPen | QColor) -> None:
    painter.setPen(line)
    painter.drawLine(QLineF(x1, y1, x2, y2))

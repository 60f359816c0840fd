"""Where each cabinet and its caption stand."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gui.levers.art import HEIGHT, WIDTH
from gui.style.appearance import APPEARANCE

SNUG = 0.92  # a handle may reach into its neighbour's margin
EDGES = 0.26  # of a cabinet, kept free at the ends of a row for a handle and the glow
ZOOM_STEP = 1.03  # so that a small change of room needs no new art
AIR = 0.05  # of its height, kept free above a cabinet for its light


@dataclass(frozen=True)
class Arrangement:
    zoom: float
    line: float  # the height of one line of caption
    boxes: list[QRectF]

    def corner(self, lever: int) -> QPointF:
        box = self.boxes[lever]
        return QPointF(round(box.center().x() - WIDTH * self.zoom / 2), round(box.top()))

    def surround(self, lever: int) -> QRectF:
        """Around the cabinet, its handle and its caption."""
        box, unit = self.boxes[lever], self.zoom
        return QRectF(box.center().x() - 63 * unit, box.top() - 4 * unit, 140 * unit, box.height() + 9 * unit)

    def caption(self, lever: int, line: int) -> QRectF:
        box = self.boxes[lever]
        return QRectF(
            box.left() + 1, box.top() + HEIGHT * self.zoom + line * self.line, box.width() - 2, self.line
        )


def arrange(levers: int, area: QSizeF, caption_lines: int) -> Arrangement:
    """In as many rows as make the cabinets largest."""

    def sizes(rows: int) -> tuple[float, float]:
        width, height = area.width() / (math.ceil(levers / rows) + EDGES), area.height() / rows
        usual = min(APPEARANCE.px(24), width * 0.22, height * 0.11)
        line = max(
            APPEARANCE.px(15), usual, min(width * 0.12, height * 0.06)
        )  # larger under very large cabinets
        zoom = min(
            width / (WIDTH * SNUG), (height - caption_lines * line - APPEARANCE.px(2)) / (HEIGHT * (1 + AIR))
        )
        return max(0.1, zoom), line

    rows = max(range(1, 5), key=lambda rows: sizes(rows)[0])
    (zoom, line), columns = sizes(rows), math.ceil(levers / rows)
    zoom = ZOOM_STEP ** math.floor(math.log(zoom, ZOOM_STEP))
    width = min(area.width() / (columns + EDGES), max(WIDTH * zoom * 1.35, APPEARANCE.px(230)))
    height = HEIGHT * zoom + caption_lines * line
    air = AIR * HEIGHT * zoom
    gap = min(max(air, APPEARANCE.px(16)), (area.height() - rows * height) / rows)
    top = (area.height() - rows * height - (rows - 1) * gap + air) / 2
    boxes = []
    for lever in range(levers):
        down, across = divmod(lever, columns)
        left = (area.width() - width * min(columns, levers - down * columns)) / 2
        boxes.append(QRectF(left + across * width, top + down * (height + gap), width, height))
    return Arrangement(zoom, line, boxes)

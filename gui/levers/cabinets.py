"""Up to thirty levers, each drawn in full."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from gui.levers.arrangement import arrange
from gui.levers.art import Art
from gui.levers.captions import draw_captions
from gui.levers.motion import Pose
from gui.levers.scene import Scene
from gui.levers.story_art import ART
from gui.style.painting import SMOOTH


@lru_cache(maxsize=6)
def art_for(story: str, zoom: float, pixel_ratio: float) -> Art:
    """Its cached layers outlast a change of theme, language or lesson."""
    return ART[story](zoom, pixel_ratio)


class Cabinets:
    def __init__(self, scene: Scene, area: QSizeF, pixel_ratio: float) -> None:
        self._arrangement = arrange(scene.levers, area, scene.caption_lines)
        self._art = art_for(scene.story, self._arrangement.zoom, pixel_ratio)

    def box(self, lever: int) -> QRectF:
        return self._arrangement.boxes[lever]

    def surround(self, lever: int) -> QRectF:
        return self._arrangement.surround(lever)

    def draw(self, painter: QPainter, scene: Scene, glow: Floats, pose_of: Callable[[int], Pose]) -> None:
        painter.setRenderHint(SMOOTH)
        for lever in np.flatnonzero(glow > 0.02).tolist():
            self._art.glow_at(painter, self._arrangement.corner(lever), lever, glow[lever])
        for lever in range(scene.levers):
            self._art.draw_at(painter, self._arrangement.corner(lever), pose_of(lever))
        draw_captions(painter, self._arrangement, scene)

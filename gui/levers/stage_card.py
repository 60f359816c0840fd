"""The stage with its figures, which stand wherever they leave the levers larger."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from gui.levers.arrangement import arrange
from gui.levers.stage import MOST_CABINETS, Stage
from gui.style.appearance import APPEARANCE
from gui.widgets.figures import HEIGHT, WIDTH, Figures
from gui.widgets.layouts import Card, row


class StageCard(Card):
    def __init__(self) -> None:
        self.stage, self.figures = Stage(), Figures(indent=14)
        self._layout = row((self.stage, 1), self.figures, gap=0, margin=(10, 5))
        super().__init__(self._layout)
        self.stage.recast.connect(self._place_figures)

    def _place_figures(self) -> None:
        if scene := self.stage.scene:
            room = QSizeF(self._layout.contentsRect().size())
            beside, below = (
                arrange(min(scene.levers, MOST_CABINETS), room - taken, scene.caption_lines).zoom
                for taken in (QSizeF(APPEARANCE.px(WIDTH), 0), QSizeF(0, APPEARANCE.px(HEIGHT)))
            )
            on_top = below > 1.04 * beside and scene.levers <= MOST_CABINETS
            self.figures.set_side_by_side(on_top)
            directions = QBoxLayout.Direction
            self._layout.setDirection(directions.BottomToTop if on_top else directions.LeftToRight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_figures()

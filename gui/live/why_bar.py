"""“Why this lever?”, in one sentence."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.scenarios.stories import STORIES
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import lever_colour
from gui.style.lettering import LEFT, text_width, write, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words
from gui.widgets.layouts import sized


class WhyBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lever, self._story = -1, "casino"
        self.sentence: Words = ""
        sized(self, height=44)
        on_appearance_change(self, self.update)

    def set_text(self, lever: int, sentence: Words, story: str) -> None:
        self.lever, self.sentence, self._story = lever, sentence, story
        self.setAccessibleName(f"{self._question()} {sentence}")
        self.update()

    def _question(self) -> str:
        return str(STORIES[self._story].why.filled(number=self.lever + 1)) if self.lever >= 0 else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, bold, sentence = APPEARANCE.theme, APPEARANCE.font(18, bold=True), str(self.sentence)
        box = QRectF(self.rect()).adjusted(APPEARANCE.px(14), 0, -APPEARANCE.px(14), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            rounded(painter, QRectF(self.rect()), APPEARANCE.px(12), theme.panel)
            if question := self._question():
                side = APPEARANCE.px(16)
                rounded(
                    painter,
                    QRectF(box.left(), box.center().y() - side / 2, side, side),
                    side * 0.3,
                    lever_colour(self.lever),
                )
                box.setLeft(box.left() + side + APPEARANCE.px(10))
                write(painter, box, question, bold, theme.text, LEFT)
                box.setLeft(box.left() + text_width(question, bold) + APPEARANCE.px(12))
            write_wrapped(painter, box, sentence, APPEARANCE.font(17), theme.text)

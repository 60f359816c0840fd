"""A typeset formula, with its symbols explained beneath."""

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from engine.lessons.maths import INK, typeset
from gui.jobs import JobSlot, in_one_step
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import CENTRE, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words

LARGEST_ZOOM = 1.5


class Formula(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.svg, self._maths = "", ""
        self._words: Words = ""
        self._drawing, self._typesetting = QSvgRenderer(self), JobSlot(self)
        on_appearance_change(self, lambda: self._take(self.svg))

    def show_formula(self, maths: str, words: Words) -> None:
        self._maths, self._words = maths, words
        self.setVisible(bool(maths or str(words)))
        self._typesetting.cancel()
        self._take("")
        if maths:  # the library is slow to import
            self._typesetting.start(in_one_step(typeset, maths), self._take)

    def _take(self, svg: str) -> None:
        self.svg = svg
        if svg:
            self._drawing.load(QByteArray(svg.replace(INK, APPEARANCE.theme.text).encode()))
        self.setAccessibleName(f"{self._maths} {self._words}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, pad, words = APPEARANCE.theme, APPEARANCE.px(10), str(self._words)
        box = QRectF(self.rect()).adjusted(pad, pad, -pad, -pad)
        top = QRectF(
            box.left(),
            box.top(),
            box.width(),
            box.height() * (0 if not self._maths else 0.58 if words else 1),
        )
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            rounded(painter, QRectF(self.rect()), pad, theme.raised)
            if self.svg and not (size := self._drawing.viewBoxF().size()).isEmpty():
                zoom = min(
                    LARGEST_ZOOM * APPEARANCE.scale, top.width() / size.width(), top.height() / size.height()
                )
                (place := QRectF(top.topLeft(), size * zoom)).moveCenter(top.center())
                self._drawing.render(painter, place)
            font = APPEARANCE.font(17) if self._maths else APPEARANCE.font(24, True)
            write_wrapped(painter, box.adjusted(0, top.height(), 0, 0), words, font, theme.text, CENTRE)

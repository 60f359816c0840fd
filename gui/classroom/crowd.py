"""Everyone's name, and how far they have come. It shows no score and no lever."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from engine.room.messages import Person
from engine.text import Text
from gui.style.appearance import APPEARANCE, font_of, on_appearance_change
from gui.style.colours import faded
from gui.style.lettering import write
from gui.widgets.basics import describe
from gui.widgets.inputs import ARROWS, asks_for_key

SHAPE, TALLEST = 4.6, 48  # of a name's box


class Crowd(QWidget):
    picked = Signal(object, QPoint)  # a person, and where on the screen

    def __init__(self) -> None:
        super().__init__()
        self.people: Sequence[Person] = ()
        self._boxes: list[QRectF] = []
        self._names = QPixmap()  # hundreds of names are too slow to write in every frame
        self._written: list[str] = []
        self._plan: object = None
        self._cursor = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, Text("Who is here"), Text("Click a name to change or remove it."))
        on_appearance_change(self, self.update)

    def show_people(self, people: Sequence[Person]) -> None:
        if people != self.people:
            self.people = people
            self.update()

    def box(self, place: int) -> QRectF:
        self._lay_out()
        return self._boxes[place]

    def _lay_out(self) -> None:
        count, width = max(1, len(self.people)), self.width()
        heights = {
            across: min(
                APPEARANCE.px(TALLEST), width / across / SHAPE, self.height() / math.ceil(count / across)
            )
            for across in range(1, 20)
        }
        across = max(heights, key=lambda each: (heights[each], each))
        height = min(APPEARANCE.px(TALLEST), self.height() / math.ceil(count / across), width / across / 3)
        plan = across, height, self.size(), APPEARANCE.theme, self.devicePixelRatioF()
        if (
            plan != self._plan
            or [person.name for person in self.people[: len(self._written)]] != self._written
        ):
            self._plan, self._written, self._boxes = plan, [], []
            self._names = QPixmap(self.size() * self.devicePixelRatioF())
            self._names.setDevicePixelRatio(self.devicePixelRatioF())
            self._names.fill(Qt.GlobalColor.transparent)
        with QPainter(self._names) as painter:
            font, gap = font_of(max(8, round(height * 0.42)), True, tabular=False), max(1.0, height / 9)
            for place, person in enumerate(self.people[len(self._written) :], len(self._written)):
                box = QRectF(
                    place % across * width / across,
                    place // across * height,
                    width / across - gap,
                    height - gap,
                )
                write(painter, box.adjusted(2, 0, -2, 0), person.name, font, APPEARANCE.theme.text)
                self._boxes.append(box)
                self._written.append(person.name)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._lay_out()
        theme = APPEARANCE.theme
        empty, filled, gold = QColor(theme.raised), faded(theme.muted, 0.3), QColor(theme.accent)
        with QPainter(self) as painter:
            for box, person in zip(self._boxes, self.people, strict=True):
                painter.fillRect(box, empty)
                if person.done == 1:
                    painter.fillRect(box, filled)
                painter.fillRect(
                    QRectF(
                        box.left(),
                        box.bottom() - box.height() / 9,
                        box.width() * person.done,
                        box.height() / 9,
                    ),
                    gold,
                )
            painter.drawPixmap(0, 0, self._names)
            if self.hasFocus() and self.people:
                painter.setPen(QColor(theme.text))
                painter.drawRect(self._boxes[self._cursor % len(self.people)])

    def _pick(self, place: int) -> None:
        self.picked.emit(self.people[place], self.mapToGlobal(self.box(place).bottomLeft().toPoint()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lay_out()
        for place in [place for place, box in enumerate(self._boxes) if box.contains(event.position())]:
            self._pick(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.people and event.key() in ARROWS[:2]:
            self._cursor = (self._cursor + (1 if event.key() == ARROWS[1] else -1)) % len(self.people)
            self.setAccessibleDescription(self.people[self._cursor].name)
            self.update()
        elif self.people and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self._cursor % len(self.people))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, *ARROWS[:2]):
            event.accept()
            return True
        return super().event(event)

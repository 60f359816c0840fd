"""How a class round goes."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from engine.text import Text
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.icons import drawing_of
from gui.style.lettering import ACROSS_THE_MIDDLE, CENTRE, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.layouts import Plan, grid

STEPS = (
    ("phone", Text("Scan the code"), Text("Any phone on the room's Wi-Fi. Nothing is installed.")),
    ("dice", Text("Play the match"), Text("Everyone gets the same machine and the same luck.")),
    ("eye", Text("See your review"), Text("Each phone shows what its decisions cost.")),
    ("chart", Text("See who won"), Text("The podium, and what the room did.")),
)


class Step(QWidget):
    def __init__(self, number: int) -> None:
        super().__init__()
        self._number, (self._symbol, self._title, self._words) = number, STEPS[number - 1]
        on_appearance_change(self, self._restyle)

    def _restyle(self) -> None:
        self.setAccessibleName(f"{self._title}. {self._words}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = APPEARANCE.theme, QRectF(self.rect())
        zoom = max(1.0, min(1.3, box.height() / APPEARANCE.px(440), box.width() / APPEARANCE.px(300)))
        side = min(APPEARANCE.px(108 * zoom), box.height() * 0.3)
        badge = QRectF(box.center().x() - side / 2, box.center().y() - side * 1.15, side, side)
        title = QRectF(
            APPEARANCE.px(12),
            badge.bottom() + side * 0.15,
            box.width() - APPEARANCE.px(24),
            APPEARANCE.px(36 * zoom),
        )
        words = QRectF(title.bottomLeft(), box.bottomRight()).adjusted(
            APPEARANCE.px(8), APPEARANCE.px(4), -APPEARANCE.px(20), 0
        )
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            rounded(painter, box, APPEARANCE.px(12), theme.panel)
            rounded(painter, badge, side / 2, theme.raised)
            drawing_of(self._symbol, theme.accent_text).render(
                painter, badge.adjusted(side / 4, side / 4, -side / 4, -side / 4)
            )
            write_wrapped(
                painter,
                title,
                f"{self._number}. {self._title}",
                APPEARANCE.font(24 * zoom, True),
                theme.text,
                CENTRE,
            )
            top = ACROSS_THE_MIDDLE | Qt.AlignmentFlag.AlignTop
            write_wrapped(painter, words, str(self._words), APPEARANCE.font(19 * zoom), theme.muted, top)


def steps() -> QGridLayout:
    parts = [Step(number) for number in range(1, len(STEPS) + 1)]
    return grid(parts, Plan("abcd", (1, 1, 1, 1), (1,)), Plan("ab/cd", (1, 1), (1, 1)))

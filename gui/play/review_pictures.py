"""The pictures of a review: the strip of the match, and what each lever was worth at one pull."""

import numpy as np
from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.review.moments import cost_words, record_of
from engine.review.review import Grade, Review
from engine.text import Text, _, figure, percent
from gui.style.appearance import APPEARANCE
from gui.style.colours import lever_colour
from gui.style.lettering import CENTRE, fitted, write, write_wrapped
from gui.style.painting import SMOOTH, lever_badge, polygon, rounded
from gui.table.pull_row import draw_pip
from gui.widgets.basics import describe
from gui.widgets.layouts import sized

MOST_PIPS, NARROWEST_LEVER = 400, 92


class CostStrip(QWidget):
    """A pip for each decision, and a bar above it for its cost."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._grade: Grade | None = None
        self._chosen = 0
        sized(self, height=72)
        tip = Text(
            "Each pull, in the colour of its lever. A red bar marks a costly one. Click a pull, or use the arrow keys."
        )
        describe(self, Text("The pulls and their costs"), tip)

    def show_grade(self, grade: Grade | None, chosen: int) -> None:
        self._grade, self._chosen = grade, chosen
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._grade:
            self.picked.emit(int(event.position().x() / self.width() * len(self._grade.decisions)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._grade:
            return
        theme, decisions, tip = APPEARANCE.theme, self._grade.decisions, APPEARANCE.px(7)
        pitch, every = self.width() / len(decisions), -(-len(decisions) // MOST_PIPS)
        shown, floor = decisions[::every], self.height() - tip - APPEARANCE.px(26)
        tallest = max(2.0, *(review.weights[turn] for review, turn in shown))
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for place, (review, turn) in enumerate(shown):
                box = QRectF(
                    (place + 0.12) * pitch * every, floor + 3, 0.76 * pitch * every, APPEARANCE.px(20)
                )
                draw_pip(painter, box, review.played.levers[turn], review.played.paid[turn])
                if place and shown[place - 1][0] is not review:  # a new hand
                    painter.fillRect(
                        QRectF(place * pitch * every - 1, floor / 2, 2, floor + 4), QColor(theme.muted)
                    )
                if weight := review.weights[turn]:
                    height = max(APPEARANCE.px(4), floor * weight / tallest)
                    rounded(painter, QRectF(box.left(), floor - height, box.width(), height), 2, theme.danger)
            x = (self._chosen + 0.5) * pitch
            polygon(
                painter,
                theme.text,
                (x - tip, self.height()),
                (x, self.height() - tip),
                (x + tip, self.height()),
            )


class LeverValues(QWidget):
    """A card for each lever. Where they do not all fit, the chosen one and the most valuable are shown."""

    def __init__(self) -> None:
        super().__init__()
        self._at: tuple[Review, int] | None = None
        sized(self, height=122)

    def show_pull(self, at: tuple[Review, int] | None) -> None:
        self._at = at if at and at[1] < len(at[0].values) else None
        self.setAccessibleName(
            "; ".join(" ".join((str(lever + 1), *self._words(lever))) for lever in self._levers(10))
        )
        self.update()

    def _levers(self, most: int) -> list[int]:
        if not self._at:
            return []
        review, turn = self._at
        ranked = np.argsort(-review.values[turn], kind="stable")[:most].tolist()
        return sorted(list(dict.fromkeys([review.played.levers[turn], *ranked]))[:most])

    def _words(self, lever: int) -> tuple[str, str, str]:
        assert self._at
        review, turn = self._at
        value, shortfall = review.values[turn][lever], review.values[turn].max() - review.values[turn][lever]
        machine, mean = review.scenario.machine, value / review.scenario.batch
        truth = _("true {mean}", mean=percent(mean) if machine.win_lose else figure(mean))
        worth = truth if review.in_hindsight else _("worth {value}", value=figure(value))
        return (
            str(record_of(review, turn, lever)),
            f"−{cost_words(shortfall)}" if shortfall > review.slight else _("best"),
            worth,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._at:
            return
        (review, turn), theme, unit = self._at, APPEARANCE.theme, APPEARANCE.scale
        levers = self._levers(max(2, self.width() // APPEARANCE.px(NARROWEST_LEVER)))
        pitch = self.width() / len(levers)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for place, lever in enumerate(levers):
                box = QRectF(place * pitch + 3 * unit, 0, pitch - 6 * unit, self.height())
                record, shortfall, worth = self._words(lever)
                pulled = lever == review.played.levers[turn]
                rounded(painter, box, 10 * unit, lever_colour(lever) if pulled else theme.raised)
                rounded(
                    painter, box.adjusted(3 * unit, 3 * unit, -3 * unit, -3 * unit), 7 * unit, theme.raised
                )
                lever_badge(
                    painter, QRectF(box.center().x() - 14 * unit, 9 * unit, 28 * unit, 24 * unit), lever
                )
                line = QRectF(box.left() + 5 * unit, 35 * unit, box.width() - 10 * unit, 32 * unit)
                write_wrapped(painter, line, record, APPEARANCE.font(14), theme.text, CENTRE)
                colour = (
                    theme.accent_text
                    if shortfall == _("best")
                    else theme.danger
                    if pulled and review.weights[turn]
                    else theme.text
                )
                write(painter, line.translated(0, 28 * unit), shortfall, APPEARANCE.font(22, True), colour)
                small = fitted(worth, APPEARANCE.font(13), line.width())
                write(painter, line.translated(0, 53 * unit), worth, small, theme.muted)

"""The review of one player: the strip, the decisions that mattered most, and any pull in detail."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.review.moments import MOST_MOMENTS, Moment, cost_words, moments_of, summary_of, verdict_on, when
from engine.review.review import Grade
from engine.text import Joined, Text
from gui.play.review_pictures import CostStrip, LeverValues
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import RIGHT, fitted, write, write_wrapped
from gui.widgets.basics import Button, Tile, Words, describe
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, Card, column, row, sized
from gui.widgets.prose import Prose

WORTH_TIP = Text(
    "A lever's worth is the score to expect from here to the end, if it is pulled now and good play follows."
)


class MomentTile(Tile):
    def __init__(self) -> None:
        super().__init__()
        self.moment: Moment | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        on_appearance_change(self, lambda: self.setMaximumHeight(APPEARANCE.px(64)))

    def show_moment(self, moment: Moment | None) -> None:
        self.moment = moment
        self.setVisible(bool(moment))
        self.setAccessibleName(f"{moment.when}: {moment.reason} −{cost_words(moment.cost)}" if moment else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.moment:
            return
        theme, unit, cost = APPEARANCE.theme, APPEARANCE.px(12), f"−{cost_words(self.moment.cost)}"
        box = QRectF(self.rect()).adjusted(unit, 2, -unit, -2)
        with QPainter(self) as painter:
            self.draw_card(painter, theme.raised)
            left = QRectF(box.left(), box.top(), 9 * unit, box.height())
            write_wrapped(painter, left, str(self.moment.when), APPEARANCE.font(15, True), theme.text)
            write_wrapped(
                painter,
                box.adjusted(9.5 * unit, 0, -6 * unit, 0),
                str(self.moment.reason),
                APPEARANCE.font(16),
                theme.text,
            )
            write(
                painter, box, cost, fitted(cost, APPEARANCE.font(20, True), 5.5 * unit), theme.danger, RIGHT
            )


class ReviewCard(Card):
    def __init__(self) -> None:
        self.grades: Sequence[Grade] = ()
        self.decision = 0
        self.whose, self.summary, self.detail = Chooser(Text("Whose review")), Prose(16), Prose(16)
        self.strip, self.values = CostStrip(), LeverValues()
        self.tiles = [MomentTile() for _tile in range(MOST_MOMENTS)]
        self.flawless = Prose(22, centred=True)
        self.flawless.set_text(Text("No pull was costly."))
        self.back_button = Button("", partial(self.step, -1), "previous", tip=Text("The pull before"))
        self.next_button = Button("", partial(self.step, 1), "next", tip=Text("The next pull"))
        sized(self.whose, width=140)
        sized(self.summary, height=42)
        sized(self.detail, height=40)
        describe(self.values, tip=WORTH_TIP)
        moments = column(*((tile, 100) for tile in self.tiles), (self.flawless, 100), STRETCH, gap=5)
        detail = row((self.detail, 1), self.back_button, self.next_button, gap=6)
        super().__init__(
            column(
                row((self.summary, 1), self.whose, gap=14),
                self.strip,
                (moments, 1),
                detail,
                self.values,
                gap=6,
                margin=(14, 10),
            )
        )
        self.whose.chosen.connect(self._turn_to_player)
        self.strip.picked.connect(self.go_to)
        for tile in self.tiles:
            tile.clicked.connect(self._pick_moment)

    @property
    def grade(self) -> Grade | None:
        place = self.whose.value or 0
        return self.grades[place] if place < len(self.grades) else None

    def begin(self, names: Sequence[Words]) -> None:
        self.grades = ()
        self.whose.offer(enumerate(names), 0)
        self._turn_to_player()

    def show_grades(self, grades: Sequence[Grade]) -> None:
        before, self.grades = self.grade, grades
        if self.grade is not before:
            self._turn_to_player()

    def step(self, by: int) -> None:
        self.go_to(self.decision + by)

    def go_to(self, decision: int) -> None:
        if not (grade := self.grade):
            return
        self.decision = decision = max(0, min(decision, len(grade.decisions) - 1))
        for tile in self.tiles:
            tile.setChecked(bool(tile.moment and tile.moment.decision == decision))
        told = any(tile.isChecked() for tile in self.tiles)
        review, turn = grade.decisions[decision]
        legend = Joined(
            Text("The ringed one was pulled."),
            "" if review.in_hindsight else Text("Worth is what could still be won, on average."),
        )
        verdict = legend if told else verdict_on(review, turn)
        self.detail.set_text(Text("{when}: {verdict}", when=when(grade, decision), verdict=verdict))
        self.strip.show_grade(grade, decision)
        self.values.show_pull(grade.decisions[decision])

    def _turn_to_player(self) -> None:
        grade = self.grade
        moments = moments_of(grade) if grade else []
        for tile, moment in zip(self.tiles, [*moments, *[None] * MOST_MOMENTS], strict=False):
            tile.show_moment(moment)
        self.flawless.setVisible(bool(grade and not moments))
        self.summary.set_text(summary_of(grade) if grade else Text("Reviewing the pulls…"))
        self.detail.set_text("")
        self.strip.show_grade(None, 0)
        self.values.show_pull(None)
        self.go_to(max(moments, key=lambda moment: moment.cost).decision if moments else 0)

    def _pick_moment(self) -> None:
        tile = self.sender()
        assert isinstance(tile, MomentTile)
        self.go_to(tile.moment.decision if tile.moment else 0)

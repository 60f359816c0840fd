"""The players' faces and scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.play.cast import character_of, rule_of
from engine.play.match import Match
from engine.text import Joined, Text
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, RIGHT, fitted, text_width, write
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words
from gui.widgets.faces import draw_face


@dataclass(frozen=True)
class Seat:
    face: str | None
    name: Words
    detail: Words
    score: str
    leading: bool


def player_names(match: Match, you: Words = "") -> list[Words]:
    return [you or Text("You"), *(character_of(entry)[0] for entry in match.scenario.entries)]


def seats_of(match: Match, you: Words = "", show_levers: bool = False) -> list[Seat]:
    faces = [None, *(entry.policy.id for entry in match.scenario.entries)]
    details: list[Words] = ["", *(rule_of(entry, match.scenario.told) for entry in match.scenario.entries)]
    for place, player in enumerate(match.players):
        if show_levers and player.levers:
            details[place] = Joined(
                details[place], Text("(chose no. {number})", number=player.levers[-1] + 1)
            )
    leaders = match.winners if len(match.winners) < len(faces) else []
    return [
        Seat(face, name, detail, match.scenario.machine.score_words(player.score), place in leaders)
        for place, (face, name, detail, player) in enumerate(
            zip(faces, player_names(match, you), details, match.players, strict=True)
        )
    ]


class Scoreboard(QWidget):
    def __init__(self, height: float = 72) -> None:
        super().__init__()
        self.seats: Sequence[Seat] = ()
        self._height = height
        on_appearance_change(self, self._restyle)

    @property
    def _columns(self) -> int:
        return 2 if APPEARANCE.upright and len(self.seats) > 3 else max(1, len(self.seats))

    def _restyle(self) -> None:
        rows = max(1, -(-len(self.seats) // self._columns))
        self.setFixedHeight(rows * APPEARANCE.px(self._height + 8) - APPEARANCE.px(8))
        self.update()

    def show_seats(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self.setAccessibleName(", ".join(f"{seat.name} {seat.score}" for seat in seats))
        self._restyle()

    def paintEvent(self, event: QPaintEvent) -> None:
        gap = APPEARANCE.px(8)
        width, height = (self.width() + gap) / self._columns - gap, APPEARANCE.px(self._height + 8) - gap
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for place, seat in enumerate(self.seats):
                down, across = divmod(place, self._columns)
                draw_seat(painter, QRectF(across * (width + gap), down * (height + gap), width, height), seat)


def draw_seat(painter: QPainter, box: QRectF, seat: Seat) -> None:
    theme, pad, edge = APPEARANCE.theme, APPEARANCE.px(9), APPEARANCE.px(2)
    rounded(painter, box, APPEARANCE.px(12), theme.accent if seat.leading else theme.panel)
    rounded(painter, box.adjusted(edge, edge, -edge, -edge), APPEARANCE.px(12) - edge, theme.panel)
    side = min(box.height() - 2 * pad, box.width() / 4)
    draw_face(painter, QRectF(box.left() + pad, box.center().y() - side / 2, side, side), seat.face)
    words = box.adjusted(side + 2 * pad, 0, -APPEARANCE.px(14), 0)
    large = fitted(
        seat.score, APPEARANCE.font(box.height() / APPEARANCE.scale * 0.5, True), words.width() * 0.5
    )
    write(painter, words, seat.score, large, theme.text, RIGHT)
    words.setRight(words.right() - text_width(seat.score, large) - APPEARANCE.px(6))
    lift = APPEARANCE.px(9) if str(seat.detail) else 0
    write(painter, words.translated(0, -lift), str(seat.name), APPEARANCE.font(17, True), theme.text, LEFT)
    write(
        painter,
        words.translated(0, APPEARANCE.px(11)),
        str(seat.detail),
        APPEARANCE.font(13),
        theme.muted,
        LEFT,
    )

"""The players' faces and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.play.banter import Mood, moods_by
from engine.play.cast import character_of, rule_of
from engine.play.match import Match
from engine.text import Text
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
    mood: Mood
    lead: str = ""  # over the next player


def player_names(match: Match, you: Words = "") -> list[Words]:
    return [you or Text("You"), *(character_of(entry).name for entry in match.scenario.entries)]


def faces_of(match: Match) -> list[str | None]:
    return [None, *(entry.policy.id for entry in match.scenario.entries)]


def seats_of(match: Match, scores: Sequence[float]) -> list[Seat]:
    details = ["", *(rule_of(entry, match.scenario.told) for entry in match.scenario.entries)]
    words, (*_others, second, first) = match.scenario.machine.score_words, sorted(scores)
    columns = faces_of(match), player_names(match), details, map(words, scores), moods_by(scores)
    seats = [Seat(*each) for each in zip(*columns, strict=True)]
    lead = match.scenario.machine.lead_words(first, second)
    return [replace(seat, lead=lead) if seat.mood == "glad" else seat for seat in seats]


class Scoreboard(QWidget):
    def __init__(self, height: float = 72) -> None:
        super().__init__()
        self.seats: Sequence[Seat] = ()
        self._height = height
        on_appearance_change(self, self._restyle)

    @property
    def _columns(self) -> int:
        return 2 if APPEARANCE.upright and len(self.seats) > 2 else max(1, len(self.seats))

    def _restyle(self) -> None:
        rows = max(1, -(-len(self.seats) // self._columns))
        self.setFixedHeight(rows * APPEARANCE.px(self._height + 8) - APPEARANCE.px(8))
        self.update()

    def show_seats(self, seats: Sequence[Seat]) -> None:
        self.seats = seats
        self.setAccessibleName(", ".join(f"{seat.name} {seat.score} {seat.detail}" for seat in seats))
        self._restyle()

    def box(self, place: int) -> QRectF:
        gap, (down, across) = APPEARANCE.px(8), divmod(place, self._columns)
        width, height = (self.width() + gap) / self._columns - gap, APPEARANCE.px(self._height + 8) - gap
        return QRectF(across * (width + gap), down * (height + gap), width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for place, seat in enumerate(self.seats):
                draw_seat(painter, self.box(place), seat)


def draw_seat(painter: QPainter, box: QRectF, seat: Seat) -> None:
    theme, pad, edge = APPEARANCE.theme, APPEARANCE.px(9), APPEARANCE.px(2)
    rounded(painter, box, APPEARANCE.px(12), theme.accent if seat.lead else theme.panel)
    rounded(painter, box.adjusted(edge, edge, -edge, -edge), APPEARANCE.px(12) - edge, theme.panel)
    side = min(box.height() - 2 * pad, box.width() / 4)
    draw_face(
        painter, QRectF(box.left() + pad, box.center().y() - side / 2, side, side), seat.face, seat.mood
    )
    words = box.adjusted(side + 2 * pad, 0, -APPEARANCE.px(14), 0)
    large = fitted(
        seat.score, APPEARANCE.font(box.height() / APPEARANCE.scale * 0.5, True), words.width() * 0.45
    )
    write(painter, words, seat.score, large, theme.text, RIGHT)
    words.setRight(words.right() - text_width(seat.score, large) - APPEARANCE.px(8))
    lift, bold = APPEARANCE.px(9) if str(seat.detail) else 0, APPEARANCE.font(17, True)
    named = words.translated(0, -lift)
    write(painter, named, str(seat.name), bold, theme.text, LEFT)
    small = fitted(str(seat.detail), APPEARANCE.font(14), words.width(), APPEARANCE.px(11))
    write(painter, words.translated(0, APPEARANCE.px(12)), str(seat.detail), small, theme.muted, LEFT)
    font, left = APPEARANCE.font(14, True), named.left() + text_width(str(seat.name), bold) + pad
    chip = QRectF(left, named.center().y() - pad - 1, text_width(seat.lead, font) + 1.4 * pad, 2 * pad + 2)
    if seat.lead and chip.right() <= words.right():
        rounded(painter, chip, pad, theme.accent)
        write(painter, chip, seat.lead, font, theme.on_accent)

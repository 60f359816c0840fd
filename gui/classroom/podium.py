"""The first three on a podium, and the next few beside it."""

import math
from collections.abc import Sequence
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent

from engine.classroom.round import Round, Scored
from engine.review.moments import grade_words
from engine.text import Text, _
from gui.clock import CLOCK
from gui.levers.motion import eased
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE
from gui.style.lettering import CENTRE, LEFT, RIGHT, fitted, write, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Words
from gui.widgets.confetti import CONFETTI_SECONDS, draw_confetti
from gui.widgets.faces import draw_face
from gui.widgets.layouts import Card

RISE_SECONDS, LISTED = 0.8, 5
TIES = Text("Equal scores are ranked by their decisions.")


class Standing(NamedTuple):
    place: int | None  # None for one that is only there to compare with
    name: str
    face: str | None
    figure: str
    score: str  # the figure with its name
    detail: str


class Podium(Card):
    def __init__(self) -> None:
        super().__init__()
        self.show_standings((), (), "")
        self._began, self._cheered = -math.inf, True
        CLOCK.tick.connect(self._tick)

    def show_round(self, scored: Round) -> None:
        def standing(place: int, player: Scored) -> Standing:
            score = scored.challenge.scenario.machine.score_words(player.score)
            grade = _("Decisions: {grade}", grade=grade_words(player.grade)) if player.grade else ""
            name = str(player.name) or _("No name")
            return Standing(place, name, player.face, score, _("Score {score}", score=score), grade)

        ranking = scored.with_robots
        # No person is shown far down the list, but the robots always are.
        listed = min(LISTED, len(ranking) // 2 - 3)
        self.show_standings(
            [standing(*each) for each in ranking[:3]],
            [standing(*each) for n, each in enumerate(ranking[3:]) if each[1].face or n < listed],
            Text("Reviewing the games…") if scored.reviewing else TIES,
        )

    def show_standings(self, top: Sequence[Standing], rest: Sequence[Standing], note: Words) -> None:
        self._top, self._rest, self._note = top, rest, note
        self.setAccessibleName("; ".join(f"{each.place}. {each.name}" for each in top))
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._began, self._cheered = perf_counter(), False
        CLOCK.wake()

    @property
    def _age(self) -> float:
        """Since the winner came up. The third and the second come before."""
        return math.inf if APPEARANCE.still else perf_counter() - self._began - 2 * RISE_SECONDS

    def _tick(self, elapsed: float) -> None:
        if self.isVisible() and self._age >= 0 and not self._cheered:
            self._cheered = True
            SPEAKER.play("victory")
        if self.isVisible() and self._age < CONFETTI_SECONDS + 0.1:
            CLOCK.wake()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        rest, pad = self._rest, APPEARANCE.px(24)
        box = QRectF(self.rect()).adjusted(pad, pad, -pad, -pad)
        stand, side = QRectF(box), QRectF(box)
        if rest and APPEARANCE.upright:
            stand.setHeight(0.58 * box.height())
            side.setTop(stand.bottom() + pad)
        elif rest:
            stand.setWidth(0.64 * box.width())
            side.setLeft(stand.right() + pad)
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            if 0 < self._age < CONFETTI_SECONDS:
                draw_confetti(painter, stand, self._age)
            for rank, player in enumerate(self._top):
                step = QRectF(
                    stand.left() + (1, 0, 2)[rank] * stand.width() / 3,
                    stand.top(),
                    stand.width() / 3,
                    stand.height(),
                )
                self._draw_step(painter, step, player, eased(min(9.0, self._age) / RISE_SECONDS + rank))
            height = min(APPEARANCE.px(54), side.height() / (len(rest) + 1))
            for line, player in enumerate(rest):
                self._draw_line(
                    painter,
                    QRectF(side.left(), side.top() + line * height, side.width(), 0.9 * height),
                    player,
                )
            if rest:
                write_wrapped(
                    painter,
                    QRectF(side.left(), side.bottom() - height, side.width(), height),
                    str(self._note),
                    APPEARANCE.font(15),
                    APPEARANCE.theme.muted,
                    CENTRE,
                )

    def _draw_step(self, painter: QPainter, box: QRectF, player: Standing, risen: float) -> None:
        theme, unit, place = APPEARANCE.theme, min(box.height() / 100, box.width() / 52), player.place or 3
        block = QRectF(box.left() + unit, 0, box.width() - 2 * unit, (72 - 12 * place) * unit)
        block.moveBottom(box.bottom())
        ink = theme.on_accent if place == 1 else theme.text
        rounded(painter, block, 2.5 * unit, theme.accent if place == 1 else theme.hover)

        def band(start: float, height: float) -> QRectF:
            return QRectF(block.left(), block.top() + start * unit, block.width(), height * unit)

        def line(box: QRectF, words: str, colour: str, bold: bool = True) -> None:
            write(
                painter,
                box,
                words,
                fitted(
                    words, APPEARANCE.font(0.8 * box.height() / APPEARANCE.scale, bold), box.width() - unit
                ),
                colour,
            )

        line(band(2, 14), str(place), ink)
        painter.setOpacity(risen)
        draw_face(painter, band(-35 + 6 * (1 - risen), 23), player.face, "glad" if place == 1 else "calm")
        line(band(-11, 9), player.name, theme.text)
        line(band(17, 9), player.score, ink)
        line(band(27, 6), player.detail, ink, bold=False)
        painter.setOpacity(1)

    def _draw_line(self, painter: QPainter, box: QRectF, player: Standing) -> None:
        theme, unit = APPEARANCE.theme, box.height()
        font = APPEARANCE.font(0.42 * unit / APPEARANCE.scale, True)
        rounded(painter, box, unit / 5, theme.raised)
        write(painter, QRectF(box.left(), box.top(), unit, unit), str(player.place or ""), font, theme.muted)
        draw_face(
            painter, QRectF(box.left() + unit, box.top() + 0.12 * unit, 0.76 * unit, 0.76 * unit), player.face
        )
        write(
            painter,
            box.adjusted(2 * unit, 0, -1.8 * unit, 0),
            player.name,
            font,
            theme.text,
            LEFT,
        )
        write(painter, box.adjusted(0, 0, -unit / 3, 0), player.figure, font, theme.text, RIGHT)

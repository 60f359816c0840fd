"""The first thing after a match: who won, and the stars."""

import math
from time import perf_counter

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QWidget

from engine.play.banter import Mood
from engine.review.moments import grade_words
from engine.review.review import Grade
from engine.text import Text, _
from gui.clock import CLOCK
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded
from gui.style.lettering import CENTRE, write, write_wrapped
from gui.style.painting import SMOOTH, kept, polygon
from gui.widgets.basics import Words, describe
from gui.widgets.confetti import CONFETTI_SECONDS, draw_confetti
from gui.widgets.faces import draw_face
from gui.widgets.stars import draw_stars

STARS_AFTER, STAR_SECONDS = 0.7, 0.4
GRADE_TIP = Text("100% is the best choice at every pull. 0% is no better than pulling at random.")


class Podium(QWidget):
    """The winner's face, the headline and the person's stars."""

    def __init__(self) -> None:
        super().__init__()
        self.headline: Words = ""
        self.grade: Grade | None = None
        self._face: tuple[str | None, Mood] = (None, "calm")
        self._won = False
        self._began = self._graded = -math.inf
        self._rung = 0
        describe(self, tip=GRADE_TIP)
        CLOCK.tick.connect(self._tick)

    def show_result(self, headline: Words, face: str | None, mood: Mood) -> None:
        """A glad person gets the fanfare."""
        self.headline, self._face, self._won = headline, (face, mood), face is None and mood == "glad"
        self.setAccessibleName(str(headline))
        self.update()

    def show_grade(self, grade: Grade | None) -> None:
        if grade is not self.grade:
            self.grade, self._graded = grade, max(perf_counter(), self._began + STARS_AFTER)
            CLOCK.wake()
            self.update()

    def celebrate(self) -> None:
        """Call it as it comes into view."""
        self._began, self._graded, self._rung = perf_counter(), perf_counter() + STARS_AFTER, 0
        SPEAKER.play("victory" if self._won else "coins" if self._face[0] is None else "defeat")
        CLOCK.wake()

    @property
    def _stars(self) -> float:
        risen = math.inf if APPEARANCE.still else (perf_counter() - self._graded) / STAR_SECONDS
        return max(0.0, min(risen, self.grade.stars if self.grade else 0))

    def _tick(self, elapsed: float) -> None:
        if (
            self.isVisible()
            and not APPEARANCE.still
            and perf_counter() - max(self._began, self._graded) < CONFETTI_SECONDS + 0.1
        ):
            if self._stars > self._rung:
                self._rung += 1
                SPEAKER.play("star")
            CLOCK.wake()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = APPEARANCE.theme, QRectF(self.rect())
        unit, age = (
            min(box.height() / 100, box.width() / 95),
            math.inf if APPEARANCE.still else perf_counter() - self._began,
        )
        top = (box.height() - 100 * unit) / 2

        def band(start: float, height: float) -> QRectF:
            return QRectF(0, top + start * unit, box.width(), height * unit)

        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            face = band(7, 34)
            if self._won and age < CONFETTI_SECONDS:
                draw_confetti(painter, box, age)
            if self._won:
                draw_rays(painter, face, min(age, CONFETTI_SECONDS))
                face.translate(0, -4 * unit * abs(math.sin(age * 2 * math.pi)) if age < 2 else 0)
            draw_face(painter, face, *self._face)
            font, colour = (
                APPEARANCE.font(14 * unit / APPEARANCE.scale, True),
                theme.accent_text if self._won else theme.text,
            )
            write_wrapped(painter, band(45, 19), str(self.headline), font, colour, CENTRE)
            draw_stars(painter, band(67, 20), self._stars)
            words = (
                _("Your decisions: {grade}", grade=grade_words(self.grade))
                if self.grade
                else _("Reviewing your pulls…")
            )
            write(
                painter, band(89, 11), words, APPEARANCE.font(7.5 * unit / APPEARANCE.scale, True), theme.text
            )


def draw_rays(painter: QPainter, face: QRectF, age: float) -> None:
    reach, gold = 0.85 * face.height(), APPEARANCE.theme.accent
    light = QRadialGradient(0, 0, reach)
    light.setStops([(0.4, faded(gold, 0.9)), (1, faded(gold, 0))])
    with kept(painter):
        painter.translate(face.center().x(), face.center().y() + face.height() / 16)
        painter.rotate(8 * age)
        for _ray in range(16):
            painter.rotate(22.5)
            polygon(painter, light, (0, 0), (reach, -0.08 * reach), (reach, 0.08 * reach))

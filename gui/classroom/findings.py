"""Two pages after a round: the truth comes out, and what the room did."""

import math
from time import perf_counter

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.classroom.findings import (
    Exploring,
    Reveal,
    exploring_sentence,
    looks_of,
    mistake_sentence,
    reveal_of,
)
from engine.classroom.round import Round
from engine.scenarios.bundled import names_of
from engine.text import Text, _, percent
from gui.clock import CLOCK
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.plots.axes import number_axis, share_axis
from gui.plots.card import ChartCard
from gui.plots.lines import Line, LineChart, Lines
from gui.style.appearance import APPEARANCE
from gui.style.colours import pen
from gui.style.lettering import LEFT, write_wrapped
from gui.style.painting import SMOOTH, rounded
from gui.table.reveal import REVEAL_SECONDS, truth_so_far
from gui.widgets.basics import Label
from gui.widgets.faces import policy_pens
from gui.widgets.layouts import Card, column, row_or_column, sized
from gui.widgets.prose import Prose

EXPLORING_TIP = Text("A pull explores if its lever is untried, or has a lower average than another.")


class RoundReveal(Card):
    def __init__(self) -> None:
        self.stage, self.sentence = Stage(), Prose(28, bold=True, centred=True)
        note = Prose(16, centred=True)
        note.set_text(
            Text(
                "These are the whole room's pulls. You all had the same luck, with the levers in an order of your own."
            )
        )
        sized(self.sentence, height=60)
        sized(note, height=26)
        super().__init__(column(self.sentence, (self.stage, 1), note, margin=14))
        self._shown: tuple[Round, Reveal] | None = None
        self._began = -math.inf
        CLOCK.tick.connect(self._tick)

    def show_round(self, scored: Round) -> None:
        self._shown = (scored, reveal) if (reveal := reveal_of(scored)) else None
        self._draw()

    def showEvent(self, event: QShowEvent) -> None:
        self._began = perf_counter()
        self._draw()
        CLOCK.wake()

    def _tick(self, elapsed: float) -> None:
        if self.isVisible() and perf_counter() - self._began - elapsed < REVEAL_SECONDS:
            self._draw()
            CLOCK.wake()

    def _draw(self) -> None:
        if self._shown:
            scenario, reveal = self._shown[0].challenge.scenario, self._shown[1]
            progress = 1.0 if APPEARANCE.still else min(1.0, (perf_counter() - self._began) / REVEAL_SECONDS)
            lit, truth = (
                int(reveal.means.argmax()) if progress == 1 else -1,
                truth_so_far(reveal.means, progress),
            )
            machine = scenario.machine
            self.stage.show_scene(
                Scene(
                    machine.win_lose,
                    names_of(scenario),
                    reveal.record,
                    -1 if machine.has_visitors else lit,
                    None if machine.has_visitors else truth,
                    machine.story,
                    scenario.batch,
                    arrivals=reveal.arrivals,
                    truths=[truth_so_far(np.array(each.means), progress) for each in machine.segment],
                )
            )
            self.sentence.set_text(reveal.sentence if progress == 1 else "")


class LookBars(QWidget):
    """For each length of hand, how often the room began by exploring."""

    def __init__(self) -> None:
        super().__init__()
        self.looks: dict[int, float] = {}

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, pad = APPEARANCE.theme, APPEARANCE.px(24)
        pitch = min(APPEARANCE.px(170), (self.height() - pad) / max(1, len(self.looks)))
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            for line, (pulls, share) in enumerate(self.looks.items()):
                top = (self.height() - pitch * len(self.looks)) / 2 + line * pitch
                box = QRectF(pad, top, self.width() - 2 * pad, 0.36 * pitch)
                words = _("Pulls left: {pulls:,}. Explored: {share}", pulls=pulls, share=percent(share))
                write_wrapped(painter, box, words, APPEARANCE.font(28, True), theme.text, LEFT)
                box.translate(0, 0.4 * pitch)
                rounded(painter, box, pad / 3, theme.raised)
                rounded(painter, box.adjusted(0, 0, (share - 1) * box.width(), 0), pad / 3, theme.accent)


class RoundHabits(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stops, self.bars = LineChart(), LookBars()
        self.stops.grows = True
        self.card = ChartCard(Text("When people stopped exploring"), EXPLORING_TIP, (self.stops,))
        self._bar_card = Card(column(self.bars))
        self.exploring, self.mistake = Prose(24), Prose(24)
        cards = (
            (Card(column(Label(title, "brand"), (words, 1), margin=18)), 1)
            for title, words in ((Text("Exploring"), self.exploring), (Text("Mistakes"), self.mistake))
        )
        self.setLayout(row_or_column((self.card, 3), (self._bar_card, 3), (column(*cards), 2)))

    def show_round(self, scored: Round) -> None:
        self.bars.looks = looks_of(scored)
        self.bars.update()
        self._bar_card.setVisible(bool(self.bars.looks))
        self.card.setHidden(bool(self.bars.looks))
        pens = [
            pen(APPEARANCE.theme.accent_text, 2 * APPEARANCE.line_width),
            *policy_pens(scored.challenge.scenario.entries, beside_a_person=True),
        ]
        groups = {Text("The room"): scored.players, **{robot.name: [robot] for robot in scored.robots}}
        lines = [
            Line(*Exploring.of(players), line, str(name))
            for (name, players), line in zip(groups.items(), pens, strict=False)
        ]
        across = number_axis(_("Pull"), 0, lines[0].x[-1], whole=True, tight=True)
        self.stops.show_lines(Lines(across, share_axis(_("Pulls that explored")), lines))
        self.exploring.set_text(exploring_sentence(scored))
        self.mistake.set_text(mistake_sentence(scored))

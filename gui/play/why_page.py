"""Behind “Why?”: how much of the score was luck, and how the others did."""

import time
from collections.abc import Generator
from contextlib import closing

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from engine.many_runs.metrics import REGRET_TIP
from engine.play.cast import full_name
from engine.play.debrief import Debrief, LongGame, debrief, go_on, long_scenario
from engine.play.match import Match
from engine.play.stakes import Bet
from engine.text import Text, _
from engine.why import Why
from gui.jobs import JobSlot
from gui.play.regret_lines import long_names, regret_lines
from gui.play.sentences import bet_sentence, long_verdict, luck_sentence, place_sentence
from gui.play.who_pulled import WhoPulledChart
from gui.plots.card import ChartCard
from gui.plots.estimates import Estimates, EstimatesChart
from gui.plots.histogram import HistogramChart, Spread
from gui.plots.lines import LineChart
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.table.scoreboard import player_names
from gui.widgets.basics import Button, Label, Words
from gui.widgets.faces import policy_pens
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, Card, Plan, column, grid, row, row_or_column, sized
from gui.widgets.prose import Paragraphs

GO_ON_FRAMES = 90


class WhyPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.match: Match | None = None
        self.found: Debrief | None = None
        self.long_game: LongGame | None = None
        self._debriefing, self._going_on = JobSlot(self), JobSlot(self)
        self.findings, self._dot_key = Paragraphs(24), Label(Text("dot: a win"), "muted")
        self._last_word: Words = ""  # on the bet, or on the long game
        self.opponent = Chooser(Text("Opponent"))
        self.spread, self.rates, self.who, self.regret = (
            HistogramChart(),
            EstimatesChart(),
            WhoPulledChart(),
            LineChart(),
        )
        self.cards = (
            ChartCard(
                Text("Your place"),
                Text("The opponent's scores in many games where the levers paid just as they did for you."),
                (self.spread,),
                self.opponent,
            ),
            ChartCard(
                Text("What you saw"),
                Text("Bars are your own averages; the gold lines are the truth."),
                (self.rates,),
                Label(Text("gold: the truth"), "muted"),
            ),
            ChartCard(
                Text("Who pulled what"),
                Text("The colour of the lever, with a dot for a win."),
                (self.who,),
                self._dot_key,
            ),
            ChartCard(Text("Regret"), REGRET_TIP, (self.regret,)),
        )
        sized(self.opponent, width=240)
        self.go_on_button = Button("", self._go_on)
        self.compare_button = Button(
            Text("Compare"), symbol="chart", tip=Text("Thousands of runs on this kind of machine.")
        )
        words = Card(
            column(
                (self.findings, 1),
                row(self.go_on_button, self.compare_button, STRETCH),
                gap=0,
                margin=(14, 8),
            )
        )
        top = row_or_column((words, 11), (self.cards[0], 9))
        charts = grid(self.cards[1:], Plan("abc", (1, 1, 1), (1,)), Plan("ac/bb", (1, 1), (1, 1)))
        self.setLayout(layout := column(top, (charts, 10)))
        on_appearance_change(self, lambda: layout.setStretchFactor(top, 13 if APPEARANCE.upright else 10))
        self.opponent.chosen.connect(self._draw_findings)
        on_appearance_change(self, self._draw)

    def show_match(self, match: Match, bet: Bet | None) -> None:
        self.stop()
        self.match, self.found, self.long_game, self._last_word = match, None, None, bet_sentence(match, bet)
        turns = long_scenario(match).told.choices
        self.go_on_button.set_text(Text("Let the robots go on to {pulls:,} pulls", pulls=turns))
        self.go_on_button.setEnabled(True)
        self._offer_opponents(match, int(np.argmax([opponent.score for opponent in match.opponents])))
        self._debriefing.start(debrief(match), self._take_findings)
        self._draw()

    def _offer_opponents(self, match: Match, chosen: int) -> None:
        names = [full_name(entry, match.scenario.told) for entry in match.scenario.entries]
        self.opponent.offer(enumerate(names), chosen)

    def stop(self) -> None:
        self._debriefing.cancel()
        self._going_on.cancel()

    def _take_findings(self, found: Debrief) -> None:
        self.found = found
        self._draw_findings()

    def _go_on(self) -> None:
        assert self.match
        self.go_on_button.setEnabled(False)
        frames = 2 if APPEARANCE.still else GO_ON_FRAMES
        self._going_on.start(unhurried(go_on(self.match, frames)), self._take_long_game)

    def _take_long_game(self, long_game: LongGame) -> None:
        assert self.match
        self.long_game = long_game
        self.regret.show_lines(regret_lines(self.match, long_game))
        if long_game.mean_regrets:
            self._last_word = long_verdict(long_names(self.match, long_game), long_game)
            self._draw_findings()

    def _draw(self) -> None:
        if not (match := self.match):
            return
        self._offer_opponents(match, self.opponent.value)
        seen = Why(Text("Average reward"), match.record.averages, Text("Average reward"))
        self.rates.show_estimates(
            Estimates(seen, match.record, match.scenario.machine, truth=match.means_met)
        )
        self.who.show_match(match)
        self._dot_key.setVisible(self.who.dotted)
        self.regret.show_lines(regret_lines(match, self.long_game))
        self._draw_findings()

    def _draw_findings(self) -> None:
        assert self.match
        match, index = self.match, self.opponent.value
        place = self.found.places[index] if self.found else None
        likeness = self.found.likeness if self.found else None
        self.findings.set_text(
            luck_sentence(match),
            place_sentence(player_names(match)[index + 1], place),
            likeness.sentence if likeness else Text("Working out which policy you played like…"),
            self._last_word,
        )
        score, colour = (
            match.you.score,
            policy_pens(match.scenario.entries, beside_a_person=True)[index].color(),
        )
        you = (
            score,
            f"{_('You')} {match.scenario.machine.score_words(score)}",
            QColor(APPEARANCE.theme.accent),
        )
        self.spread.show_spread(
            place and Spread(place.scores, Text("Score"), Text("Games"), colour, [you], score)
        )


def unhurried(steps: Generator[LongGame]) -> Generator[LongGame]:
    """Slow enough to watch."""
    with closing(steps):
        for step in steps:
            yield step
            time.sleep(0.02 if step.snapshot.position < step.snapshot.trial.length else 0)

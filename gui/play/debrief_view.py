"""After the match: the score, how much of it was luck, and how the others did."""

import time
from collections.abc import Generator
from contextlib import closing

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.play.debrief import GAMES, Debrief, LongGame, debrief, go_on, long_scenario
from engine.play.match import Match, Series
from engine.play.scores import LONGEST_NAME
from engine.text import Text, _, percent
from engine.why import Why
from gui.jobs import Job
from gui.live.pictures import REGRET_TIP
from gui.play.scoreboard import Scoreboard, player_names, seats_of
from gui.play.sentences import bet_verdict, headline_of, long_verdict, luck_sentence
from gui.play.who_pulled import WhoPulledChart
from gui.plots.axes import finite_range, number_axis
from gui.plots.card import ChartCard
from gui.plots.estimates import Estimates, EstimatesChart
from gui.plots.histogram import HistogramChart, Spread
from gui.plots.lines import Line, LineChart, Lines
from gui.style.look import LOOK, follow
from gui.widgets.basics import Button, Label, Words, describe
from gui.widgets.faces import robot_pen
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, Card, column, row, sized
from gui.widgets.prose import Prose

GO_ON_FRAMES = 90


class DebriefView(QWidget):
    again = Signal()
    replay = Signal()
    compare = Signal()
    done = Signal()
    named = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.match: Match | None = None
        self.found: Debrief | None = None
        self.long_game: LongGame | None = None
        self._jobs: list[Job] = []
        self.scoreboard, self.headline = Scoreboard(height=60), Label(role="title")
        self.luck, self.place, self.style_line, self.bet_line = (Prose(17) for _line in range(4))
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
                Text("The opponent's scores in many games on this very machine, each with fresh luck."),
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
                Label(Text("dot: a win"), "muted"),
            ),
            ChartCard(Text("Regret"), REGRET_TIP, (self.regret,)),
        )
        sized(self.opponent, width=200)
        self.name = QLineEdit(maxLength=LONGEST_NAME)
        describe(
            self.name, Text("Your name"), Text("The match is already saved. Add a name for the leaderboard.")
        )
        sized(self.name, width=170)
        self.again_button = Button("", self.again.emit, "play", "primary")
        self.replay_button = Button(Text("Replay"), self.replay.emit)
        self.go_on_button = Button("", self._go_on)
        self.compare_button = Button(
            Text("Compare"),
            self.compare.emit,
            "chart",
            tip=Text("Thousands of runs on this kind of machine."),
        )
        self.code_button = Button(Text("Result code"))
        self.done_button = Button(Text("Leaderboard"), self.done.emit)
        self.actions_row = row(
            self.again_button,
            self.replay_button,
            self.go_on_button,
            self.compare_button,
            self.code_button,
            STRETCH,
            self.name,
            self.done_button,
            margin=(10, 6),
        )
        lines = ((self.luck, 2), (self.place, 2), (self.style_line, 3), (self.bet_line, 3))
        words = Card(column(self.headline, *lines, gap=0, margin=(14, 8)))
        top = row((words, 11), (self.cards[0], 9))
        self.setLayout(
            column(
                self.scoreboard,
                (top, 10),
                (row(*((card, 1) for card in self.cards[1:])), 10),
                Card(self.actions_row),
            )
        )
        self.opponent.chosen.connect(self._draw_findings)
        self.name.editingFinished.connect(self.commit_name)
        follow(self, self._draw)

    def show_match(self, match: Match, series: Series) -> None:
        """Starts the slow parts, so call it as soon as the match ends."""
        self.stop()
        self.match, self.found, self.long_game = match, None, None
        self.name.clear()
        self.name.setVisible(not match.practice)
        self.headline.say(headline_of(match, series))
        self.again_button.say(Text("Rematch") if series.over else Text("Next round"))
        turns = long_scenario(match).told.choices
        self.go_on_button.say(Text("Let the agents go on to {pulls:,} pulls", pulls=turns))
        self.go_on_button.setEnabled(True)
        names = zip(player_names(match)[1:], match.scenario.entries, strict=True)
        strongest = int(np.argmax([opponent.score for opponent in match.opponents]))
        self.opponent.offer(
            [
                (index, Text("{name} ({policy})", name=name, policy=entry.policy.name))
                for index, (name, entry) in enumerate(names)
            ],
            strongest,
        )
        self._jobs.append(Job(self, debrief(match), self._take_findings))
        self._draw()

    def show_bet(self, bet: int | None) -> None:
        assert self.match
        self.bet_line.say(bet_verdict(self.match, bet))

    def commit_name(self) -> None:
        if self.match and not self.match.practice:
            self.named.emit(self.name.text())

    def stop(self) -> None:
        while self._jobs:
            self._jobs.pop().cancel()

    def _take_findings(self, found: Debrief) -> None:
        self.found = found
        self._draw_findings()

    def _go_on(self) -> None:
        assert self.match
        self.go_on_button.setEnabled(False)
        self._jobs.append(
            Job(self, unhurried(go_on(self.match, 2 if LOOK.still else GO_ON_FRAMES)), self._take_long_game)
        )

    def _take_long_game(self, long_game: LongGame) -> None:
        self.long_game = long_game
        self._draw_regret()
        if long_game.mean_regrets:
            self.bet_line.say(long_verdict(self._long_names(long_game), long_game))

    def _long_names(self, long_game: LongGame) -> list[Words]:
        assert self.match
        names = dict(zip(self.match.scenario.labels(), player_names(self.match)[1:], strict=True))
        return [names.get(str(entry.label), entry.policy.name) for entry in long_game.snapshot.trial.racers]

    def _draw(self) -> None:
        self.name.setPlaceholderText(_("Your name"))
        if not (match := self.match):
            return
        self.scoreboard.show_seats(seats_of(match))
        self.luck.say(luck_sentence(match))
        seen = Why(Text("Average reward"), match.record.averages, Text("Average reward"))
        self.rates.show_estimates(
            Estimates(
                seen, match.scenario.machine.win_lose, truth=match.means, story=match.scenario.machine.story
            )
        )
        self.who.show_match(match)
        self._draw_regret()
        self._draw_findings()

    def _draw_findings(self) -> None:
        assert self.match
        index, score = self.opponent.value, self.match.you.score
        name = player_names(self.match)[index + 1]
        likeness = self.found.likeness if self.found else None
        self.style_line.say(
            likeness.sentence if likeness else Text("Working out which policy you played like…")
        )
        if not self.found or not (place := self.found.places[index]):
            self.place.say(Text("{name} is playing {games:,} games on this machine…", name=name, games=GAMES))
            self.spread.show_spread(None)
            return
        self.place.say(
            Text(
                "{name} played this machine {games:,} times. You beat {share} of those games.",
                name=name,
                share=percent(place.beaten),
                games=place.games,
            )
        )
        you = (
            score,
            f"{_('You')} {self.match.scenario.machine.score_words(score)}",
            QColor(LOOK.theme.accent),
        )
        self.spread.show_spread(
            Spread(
                place.scores,
                Text("Score"),
                Text("Games"),
                robot_pen(self.match.scenario.entries[index].policy.id, index + 1).color(),
                [you],
                score,
            )
        )

    def _draw_regret(self) -> None:
        assert self.match
        match, names = self.match, [str(name) for name in player_names(self.match)]
        turns, entries = np.arange(match.turns + 1.0), match.scenario.entries
        curves = [(turns, np.array(player.regrets)) for player in match.players]
        if self.long_game:
            snapshot = self.long_game.snapshot
            entries, names[1:] = snapshot.trial.racers, map(str, self._long_names(self.long_game))
            curves[1:] = [(snapshot.times / match.scenario.batch, each.regret) for each in snapshot.curves]
        pens = [
            LOOK.policy_pen(0),
            *(robot_pen(entry.policy.id, place) for place, entry in enumerate(entries, 1)),
        ]
        lines = [Line(*curve, line, name) for curve, line, name in zip(curves, pens, names, strict=True)]
        across = number_axis(_("Pull"), 0, max(line.x[-1] for line in lines), whole=True, tight=True)
        up = number_axis(_("Cumulative regret"), 0, finite_range(*(line.y for line in lines))[1], ticks=4)
        self.regret.show_lines(Lines(across, up, lines))


def unhurried(steps: Generator[LongGame, None, None]) -> Generator[LongGame, None, None]:
    """Slow enough to watch."""
    with closing(steps):
        for step in steps:
            yield step
            time.sleep(0.02 if step.snapshot.position < step.snapshot.trial.length else 0)

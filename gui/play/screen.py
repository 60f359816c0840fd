"""Play: the lobby, the table and the debrief, and the way from each to the next."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.play import debrief
from engine.play.match import Match, Series
from engine.scenario import Scenario
from engine.text import Text
from engine.trial import Trial
from gui.notices import refusals_shown
from gui.play.debrief_view import DebriefView
from gui.play.leaderboard import Scorekeeper
from gui.play.lobby import Lobby
from gui.play.table import GamingTable
from gui.plots.card import ChartCard
from gui.screen import Host, Screen, make_action


class PlayScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.keeper = Scorekeeper(self)
        self.lobby, self.table, self.debrief = (
            Lobby(self.keeper, host.watched_scenario),
            GamingTable(),
            DebriefView(),
        )
        self.series = Series(1)
        self._pages = QStackedLayout(self)
        for page in (self.lobby, self.table, self.debrief):
            self._pages.addWidget(page)
        self.menu_actions = [
            make_action(self, Text("Start or go on"), self._go_on, "Space"),
            make_action(self, Text("Back to the lobby"), self.show_lobby, "Ctrl+L"),
        ]
        self.lobby.started.connect(self.start)
        self.table.finished.connect(self._finish)
        self.table.revealed.connect(self._show_debrief)
        self.table.left.connect(self.show_lobby)
        self.debrief.again.connect(self._again)
        self.debrief.replay.connect(self._replay)
        self.debrief.compare.connect(self._compare)
        self.debrief.done.connect(self.show_lobby)
        self.debrief.named.connect(self.keeper.name_latest)

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def open(self, scenario: Scenario) -> None:
        """Straight into a match on this scenario, with its seed."""
        self.lobby.offer(scenario)
        self.series = Series(1)
        self._begin(Match(scenario))

    def start(self) -> None:
        self.series = Series(3 if self.lobby.best_of_three.isChecked() else 1)
        self._next_round()

    def show_lobby(self) -> None:
        self._turn_to(self.lobby)
        self.table.stop()
        self.lobby.leaderboard.refresh()

    def plot_cards(self) -> Sequence[ChartCard]:
        return self.debrief.cards if self.page is self.debrief else ()

    def leave(self) -> None:
        self.debrief.commit_name()
        self.keeper.flush()

    def _turn_to(self, page: QWidget) -> None:
        self.debrief.commit_name()
        self._pages.setCurrentWidget(page)
        self.setFocus()

    def _go_on(self) -> None:
        if self.page is self.table:
            self.table.skip()
        elif self.page is self.lobby:
            self.start()
        else:
            self._again()

    def _again(self) -> None:
        if self.series.over:
            self.start()
        else:
            self._next_round()

    def _next_round(self) -> None:
        with refusals_shown():
            self._begin(Match(self.lobby.scenario.with_fresh_seed(), self.lobby.practice.isChecked()))

    def _begin(self, match: Match) -> None:
        self._turn_to(self.table)
        self.debrief.stop()
        number, rounds = len(self.series.played) + 1, self.series.rounds
        self.table.begin(
            match, Text("Round {number} of {rounds}.", number=number, rounds=rounds) if rounds > 1 else ""
        )
        debrief.prepare(match.scenario)

    def _finish(self) -> None:
        match = self.table.match
        assert match
        if not match.practice:
            self.keeper.record(match)
        self.series.played.append(match)
        self.debrief.show_match(match, self.series)

    def _show_debrief(self) -> None:
        if self.table.match is self.debrief.match:
            self.debrief.show_bet(self.table.bet)
        self._turn_to(self.debrief)

    def _replay(self) -> None:
        assert self.debrief.match
        self._turn_to(self.table)
        self.table.replay(self.debrief.match)

    def _compare(self) -> None:
        assert self.debrief.match
        self.host.compare(Trial(self.debrief.match.scenario), your_regret=self.debrief.match.you.regrets[-1])

"""Play: the lobby, the table and the debrief, and the way from each to the next."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.classroom.challenge import Challenge
from engine.own.library import entered, updated
from engine.play import debrief
from engine.play.match import Match, Series
from engine.play.setup import for_a_match
from engine.policy import Policy
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.text import Text
from gui.actions import make_action
from gui.notices import refusals_shown
from gui.play.debrief_view import DebriefView
from gui.play.hand_in import HandIn
from gui.play.lobby import Lobby
from gui.play.number_keys import NumberKeys
from gui.play.scorekeeper import Scorekeeper
from gui.play.table import GamingTable
from gui.plots.card import ChartCard
from gui.screen import Host, Screen
from gui.widgets.basics import Words


class PlayScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.keeper = Scorekeeper(self)
        self.lobby, self.table, self.debrief = (
            Lobby(host.watched_scenario),
            GamingTable(),
            DebriefView(),
        )
        self.hand_in = HandIn(host)
        self._challenge: Challenge | None = None
        self._after_replay: Callable[[], object] | None = None
        self._in_booth = False
        self._keys = NumberKeys()
        self.series = Series(1)
        self._rules = self.lobby.scenario, False  # of the series: what is played, and whether for practice
        self._pages = QStackedLayout(self)
        for page in (self.lobby, self.table, self.hand_in, self.debrief):
            self._pages.addWidget(page)
        self.menu_actions = [
            make_action(self, Text("Start or go on"), self._go_on, "Space"),
            make_action(self, Text("Back to the lobby"), self.show_lobby, "Ctrl+L"),
        ]
        self.lobby.started.connect(self.start)
        self.lobby.joined.connect(self.join)
        self.keeper.changed.connect(self.lobby.leaderboard.point_out)
        self.hand_in.done.connect(self._leave_hand_in)
        self.debrief.code_button.clicked.connect(self._show_hand_in)
        self.table.finished.connect(self._finish)
        self.table.revealed.connect(self._show_debrief)
        self.table.left.connect(self._step_away)
        self.debrief.again.connect(self._again)
        self.debrief.replay.connect(self._replay)
        self.debrief.compare.connect(self._compare)
        self.debrief.done.connect(self._step_away)
        self.debrief.named.connect(self.keeper.name_latest)

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def open(self, scenario: Scenario) -> None:
        """Straight into a match on this scenario, with its seed."""
        self.lobby.offer(scenario)
        self.series = Series(1)
        self._begin(Match(scenario))

    def join(self, challenge: Challenge) -> None:
        self.series = Series(1)
        self._begin(Match(challenge.scenario), challenge)

    def replay(self, match: Match, who: Words, then: Callable[[], object]) -> None:
        """Somebody else's finished match."""
        self._turn_to(self.table)
        self._after_replay = then
        self.table.replay(match, who)

    def set_in_booth(self, in_booth: bool) -> None:
        self._in_booth = in_booth

    def _step_away(self) -> None:
        if self._in_booth:
            self.host.show_demo()
        else:
            self.show_lobby()

    def _show_hand_in(self) -> None:
        self._turn_to(self.hand_in)
        self.hand_in.name.setFocus()

    def _leave_hand_in(self) -> None:
        self.debrief.name.setText(self.hand_in.name.text())
        self._turn_to(self.debrief)

    def start(self) -> None:
        self.series = Series(3 if self.lobby.best_of_three.isChecked() else 1)
        self._rules = self.lobby.scenario, self.lobby.practice.isChecked()
        self._next_round()

    def show_lobby(self) -> None:
        self._turn_to(self.lobby)
        self.table.stop()

    def scenario_in_view(self) -> Scenario:
        return self.lobby.scenario

    def take_scenario(self, scenario: Scenario) -> bool:
        """It waits in the lobby; a match under way is not disturbed."""
        self.lobby.offer(for_a_match(scenario))
        if self.page is not self.table:
            self.show_lobby()
        return True

    def take_policy(self, policy: Policy, new: bool) -> None:
        self.lobby.offer((entered if new else updated)(self.lobby.scenario, policy))

    def plot_cards(self) -> Sequence[ChartCard]:
        return self.debrief.cards if self.page is self.debrief else ()

    def enter(self) -> None:
        self.lobby.offer(self.lobby.scenario)

    def leave(self) -> None:
        if self.page is self.hand_in:
            self.debrief.name.setText(self.hand_in.name.text())
        if self._after_replay:
            self._after_replay = None
            self.show_lobby()
        self.debrief.commit_name()
        self.keeper.flush()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (seat := self._keys.press(event)) is not None and self.page is self.table:
            self.table.pick(seat)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keys.release(event)

    def _turn_to(self, page: QWidget) -> None:
        self.debrief.commit_name()
        self._pages.setCurrentWidget(page)
        self.setFocus()

    def _go_on(self) -> None:
        if self.page is self.table:
            self.table.skip()
        elif self.page is self.lobby:
            self.start()
        elif self.page is self.debrief:
            self._again()

    def _again(self) -> None:
        if self.series.over:
            self.start()
        else:
            self._next_round()

    def _next_round(self) -> None:
        with refusals_shown():
            self._begin(Match(self._rules[0].with_fresh_seed(), self._rules[1]))

    def _begin(self, match: Match, challenge: Challenge | None = None) -> None:
        self._challenge, self._after_replay = challenge, None
        self._turn_to(self.table)
        self.debrief.stop()
        number, rounds = len(self.series.played) + 1, self.series.rounds
        joined = Text("Class round {tag}.", tag=challenge.tag) if challenge else ""
        self.table.begin(
            match, Text("Round {number} of {rounds}.", number=number, rounds=rounds) if rounds > 1 else joined
        )
        debrief.prepare(match.scenario)

    def _finish(self) -> None:
        match = self.table.match
        assert match
        if not match.practice:
            self.keeper.record(match)
        if self._challenge:
            self.hand_in.show_result(self._challenge, match)
        self.debrief.code_button.setVisible(bool(self._challenge))
        self.debrief.compare_button.setHidden(self._in_booth or bool(self._challenge))
        self.series.played.append(match)
        self.debrief.show_match(match, self.series)

    def _show_debrief(self) -> None:
        just_played, then, self._after_replay = (
            self.table.match is self.debrief.match,
            self._after_replay,
            None,
        )
        if just_played:
            self.debrief.show_bet(self.table.bet)
        if then:
            self.show_lobby()
            then()
        elif just_played and self._challenge:
            self._show_hand_in()
        else:
            self._turn_to(self.debrief)

    def _replay(self) -> None:
        assert self.debrief.match
        self._turn_to(self.table)
        self.table.replay(self.debrief.match)

    def _compare(self) -> None:
        assert self.debrief.match
        self.host.compare(Trial(self.debrief.match.scenario), your_regret=self.debrief.match.you.regrets[-1])

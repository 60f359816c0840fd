"""Play: the lobby, the table and the debrief, and the way from each to the next."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.classroom.challenge import Challenge
from engine.play import debrief
from engine.play.match import Match
from engine.play.scores import tidy_name
from engine.play.setup import for_a_match
from engine.policy import Policy
from engine.policy_library import entered, updated
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.sessions.game import Game, KeptGame, restoring
from engine.sessions.shelf import Shelf
from engine.text import InputError, Text, _
from gui.actions import make_action
from gui.jobs import JobSlot
from gui.keys import NumberKeys
from gui.notices import refusals_shown
from gui.play.debrief_view import DebriefView
from gui.play.hand_in import HandIn
from gui.play.lobby import Lobby
from gui.play.storing import store
from gui.play.table import GamingTable
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen
from gui.widgets.basics import Words


class PlayScreen(Screen):
    scored = Signal(str)  # the id of the match whose score has been saved

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.shelf = Shelf()
        self.lobby, self.table, self.debrief = Lobby(navigator.watched_scenario), GamingTable(), DebriefView()
        self.hand_in, self.history = HandIn(navigator), self.lobby.history
        self.game: Game | None = None
        self._restoring = JobSlot(self)
        self._after_replay: Callable[[], object] | None = None
        self._in_booth = False
        self._keys = NumberKeys()
        self._pages = QStackedLayout(self)
        for page in (self.lobby, self.table, self.hand_in, self.debrief):
            self._pages.addWidget(page)
        self.menu_actions = [
            make_action(self, Text("Start or go on"), self._go_on, "Space"),
            make_action(self, Text("Back to the lobby"), self.show_lobby, "Ctrl+L"),
        ]
        self.lobby.started.connect(self.start)
        self.lobby.code.entered.connect(self.join)
        self.lobby.taken_up.connect(self._take_up)
        self.scored.connect(self.lobby.leaderboard.point_out)
        self.hand_in.named.connect(self._name)
        self.hand_in.taken_up.connect(self._take_up)
        self.hand_in.next_player.connect(self._begin_class_game)
        self.hand_in.done.connect(self._show_debrief)
        self.debrief.code_button.clicked.connect(self._show_hand_in)
        self.table.pulled.connect(self._note_pull)
        self.table.revealed.connect(self._leave_table)
        self.table.left.connect(self._step_away)
        self.debrief.again.connect(self._again)
        self.debrief.replay.connect(self._replay)
        self.debrief.compare.connect(self._compare)
        self.debrief.done.connect(self._step_away)
        self.debrief.named.connect(self._name)

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def open(self, scenario: Scenario) -> None:
        """Straight into a match on this scenario, with its seed."""
        self.lobby.offer(scenario)
        self._begin(Game(Match(scenario)))

    def start(self) -> None:
        lobby = self.lobby
        with refusals_shown():
            match = Match(lobby.scenario.with_fresh_seed(), lobby.practice.isChecked())
            self._begin(Game(match, rounds=3 if lobby.best_of_three.isChecked() else 1))

    def join(self, challenge: Challenge) -> None:
        """A round that was begun here goes on from where it was, and a finished one shows its result."""
        game = self.game
        playing = game and self.page is self.table and game.match is self.table.match
        if playing and game and game.challenge and game.challenge.symbols == challenge.symbols:
            return
        if kept := self.shelf.latest_of(challenge):
            self._take_up(kept)
        else:
            self._begin_class_game(challenge)

    def replay(self, match: Match, who: Words, then: Callable[[], object]) -> None:
        """Somebody else's finished match."""
        self._turn_to(self.table)
        self._after_replay = then
        self.table.replay(match, who)

    def set_in_booth(self, in_booth: bool) -> None:
        self._in_booth = in_booth

    def show_lobby(self) -> None:
        self._turn_to(self.lobby)
        self.table.stop()

    def scenario_in_view(self) -> Scenario:
        if self.table.session and self.table.session.keeps_a_secret:
            raise InputError(_("That would show the true means, which stay hidden until the match is over."))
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
        self.lobby.show_kept(self.shelf.unfinished, self.shelf.results)

    def leave(self) -> None:
        if self._after_replay:
            self._after_replay = None
            self.show_lobby()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (seat := self._keys.press(event)) is not None and self.page is self.table:
            self.table.pick(seat)
        elif not (self.page is self.debrief and self.debrief.name.take_letter(event)):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keys.release(event)

    def _turn_to(self, page: QWidget) -> None:
        self._restoring.cancel()
        if page is self.lobby:
            self.lobby.show_kept(self.shelf.unfinished, self.shelf.results)
        self._pages.setCurrentWidget(page)
        self.setFocus()

    def _step_away(self) -> None:
        if self._in_booth:
            self.navigator.show_demo()
        else:
            self.show_lobby()

    def _go_on(self) -> None:
        if self.page is self.table:
            self.table.skip()
        elif self.page is self.lobby:
            self.lobby.play_button.click()
        elif self.page is self.debrief:
            self._again()

    def _again(self) -> None:
        assert self.game
        if self.game.series.over:
            self.start()
        else:
            self._begin(self.game.next_round())

    def _begin_class_game(self, challenge: Challenge) -> None:
        self._begin(Game(Match(challenge.scenario), challenge=challenge))

    def _take_up(self, kept: KeptGame) -> None:
        self._restoring.start(restoring(kept), self._take_restored)

    def _take_restored(self, game: Game | None) -> None:
        if game and game.match.turns_left:
            self._begin(game)
        elif game:
            self.game = game
            self.table.stop()
            self._prepare_debrief(game)
            self._show_hand_in()

    def _begin(self, game: Game) -> None:
        self.game, self._after_replay = game, None
        self._turn_to(self.table)
        self.debrief.stop()
        self.table.begin(game.match, game.heading)
        debrief.prepare(game.match.scenario)

    def _keep(self, game: Game, resumable: bool) -> None:
        for item in self.shelf.put(game, resumable):
            announce = partial(self.scored.emit, item.game_id) if item.score else None
            self.navigator.keeper.keep(item.game_id, partial(store, item), announce)

    def _note_pull(self) -> None:
        assert self.game
        self._keep(self.game, resumable=not self._in_booth)
        if not self.game.match.turns_left:
            self._prepare_debrief(self.game)

    def _name(self, name: str) -> None:
        if self.game and self.game.name != tidy_name(name):
            self.game.name = tidy_name(name)
            self._keep(self.game, resumable=False)

    def _prepare_debrief(self, game: Game) -> None:
        self.debrief.code_button.setVisible(bool(game.challenge))
        self.debrief.compare_button.setHidden(self._in_booth or bool(game.challenge))
        self.debrief.show_match(game.match, game.series)

    def _leave_table(self) -> None:
        just_played = self.table.match is self.debrief.match
        then, self._after_replay = self._after_replay, None
        if just_played:
            self.debrief.show_bet(self.table.bet)
        if then:
            self.show_lobby()
            then()
        elif just_played and self.game and self.game.challenge:
            self._show_hand_in()
        else:
            self._show_debrief()

    def _show_hand_in(self) -> None:
        assert self.game
        self.hand_in.show_game(self.game, self.shelf.results)
        self._turn_to(self.hand_in)
        self.hand_in.name.setFocus()

    def _show_debrief(self) -> None:
        assert self.game
        self.debrief.name.setText(self.game.name)
        self._turn_to(self.debrief)
        if self.debrief.name.isVisible() and not self.game.name:
            self.debrief.name.setFocus()

    def _replay(self) -> None:
        assert self.debrief.match
        self._turn_to(self.table)
        self.table.replay(self.debrief.match)

    def _compare(self) -> None:
        assert self.debrief.match
        self.navigator.compare(
            Trial(self.debrief.match.scenario), your_regret=self.debrief.match.you.regrets[-1]
        )

"""Play: the lobby, the table and the debrief, and the way from each to the next."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from engine.classroom.challenge import Challenge
from engine.ladder.level import Level
from engine.lessons.lesson import lesson_files, open_lesson
from engine.play import debrief
from engine.play.match import Match
from engine.play.scores import tidy_name
from engine.play.setup import for_a_match
from engine.policy import Policy
from engine.policy_library import entered, updated
from engine.review.review import Grade
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.sessions.game import Game, KeptGame, dealing, restoring
from engine.sessions.shelf import Shelf
from engine.text import InputError, Text, _
from gui.actions import make_action
from gui.jobs import JobSlot
from gui.keys import NumberKeys
from gui.notices import refusals_shown
from gui.play.career import Career
from gui.play.debrief_view import DebriefView
from gui.play.hand_in import HandIn
from gui.play.lobby import FREE, LADDER, Lobby
from gui.play.storing import store
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.table.table import GamingTable
from gui.widgets.basics import Words
from gui.widgets.inputs import ARROWS


class PlayScreen(Screen):
    scored = Signal(str)  # the id of the match whose score has been saved

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.shelf, self.career = Shelf(), Career(self, navigator.keeper)
        self.lobby, self.table, self.debrief = Lobby(navigator.watched_scenario), GamingTable(), DebriefView()
        self.hand_in, self.history = HandIn(navigator), self.lobby.free.history
        self.game: Game | None = None
        self._restoring, self._preparing = JobSlot(self), JobSlot(self)
        self._after_replay: Callable[[], object] | None = None
        self._in_booth = False
        self._keys = NumberKeys()
        self._pages = QStackedLayout(self)
        for page in (self.lobby, self.table, self.hand_in, self.debrief):
            self._pages.addWidget(page)
        self.open_all = make_action(self, Text("Open every level"), self._show_career, checkable=True)
        self.menu_actions = [
            make_action(self, Text("Start or go on"), self._go_on, "Space"),
            make_action(self, Text("Back to the lobby"), self.show_lobby, "Ctrl+L"),
            self.open_all,
        ]
        make_action(self, "", lambda: navigator.course.move_by(0), "PgDown", "PgUp")  # back to the course
        self.career.changed.connect(self._show_career)
        on_appearance_change(self, self._show_career)
        self.lobby.ladder.picked.connect(self._deal)
        self.lobby.ladder.daily_button.clicked.connect(self._play_daily)
        self.lobby.started.connect(self.start)
        self.lobby.code.entered.connect(self.join)
        self.lobby.taken_up.connect(self._take_up)
        self.scored.connect(self.lobby.free.leaderboard.point_out)
        self.hand_in.named.connect(self._name)
        self.hand_in.taken_up.connect(self._take_up)
        self.hand_in.next_player.connect(self._begin_class_game)
        self.hand_in.done.connect(self._show_debrief)
        self.debrief.code_button.clicked.connect(self._show_hand_in)
        self.table.pulled.connect(self._note_pull)
        self.table.revealed.connect(self._leave_table)
        self.table.left.connect(self._step_away)
        self.table.bet_placed.connect(self._note_bet)
        self.debrief.graded.connect(self._note_grade)
        self.debrief.again_button.clicked.connect(self._again)
        self.debrief.retry_button.clicked.connect(
            lambda: self._deal(self.game.level) if self.game and self.game.level else None
        )
        self.debrief.lesson_button.clicked.connect(self._teach)
        self.debrief.replay_button.clicked.connect(self._replay)
        self.debrief.why.compare_button.clicked.connect(self._compare)
        self.debrief.done_button.clicked.connect(self._step_away)
        self.debrief.name.textChanged.connect(self._name)

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def open(self, scenario: Scenario) -> None:
        """Straight into a match on this scenario, with its seed."""
        self.lobby.free.offer(scenario)
        self.lobby.turn_to(FREE)
        self._begin(Game(Match(scenario)))

    def open_level(self, level: Level) -> None:
        self._deal(self.career.adopt(level))

    def start(self) -> None:
        lobby = self.lobby
        lobby.turn_to(FREE)
        with refusals_shown():
            match = Match(lobby.free.scenario.with_fresh_seed(), lobby.free.practice.isChecked())
            self._begin(Game(match, rounds=3 if lobby.free.best_of_three.isChecked() else 1))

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
        return self.lobby.free.scenario

    def take_scenario(self, scenario: Scenario) -> bool:
        """It waits in the lobby; a match under way is not disturbed."""
        self.lobby.free.offer(for_a_match(scenario))
        self.lobby.turn_to(FREE)
        if self.page is not self.table:
            self.show_lobby()
        return True

    def take_policy(self, policy: Policy, new: bool) -> None:
        self.lobby.free.offer((entered if new else updated)(self.lobby.free.scenario, policy))
        if new:
            self.lobby.turn_to(FREE)

    def plot_cards(self) -> Sequence[ChartCard]:
        return self.debrief.why.cards if self.debrief.why.isVisible() else ()

    def enter(self) -> None:
        self.lobby.free.offer(self.lobby.free.scenario)
        self.lobby.show_kept(self.shelf.unfinished, self.shelf.results)
        self.career.load()
        self._show_career()

    def leave(self) -> None:
        self.table.pause()
        if self._after_replay:
            self._after_replay = None
            self.show_lobby()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (seat := self._keys.press(event)) is not None and self.page is self.table:
            self.table.pick(seat)
        elif self.page is self.debrief and event.key() in ARROWS[:2]:
            self.debrief.review.step(1 if event.key() == ARROWS[1] else -1)
        elif not (self.page is self.debrief and self.debrief.name.take_letter(event)):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keys.release(event)

    def _turn_to(self, page: QWidget) -> None:
        self._restoring.cancel()
        if page is self.lobby:
            self.lobby.show_kept(self.shelf.unfinished, self.shelf.results)
            self._show_career()
        self._pages.setCurrentWidget(page)
        self.setFocus()

    def _step_away(self) -> None:
        if self._in_booth:
            self.navigator.show_demo()
        else:
            self.show_lobby()

    def _go_on(self) -> None:
        if self.page is self.table:
            self.table.go_on()
        elif self.page is self.lobby:
            self.lobby.play()
        elif self.page is self.debrief:
            self._again()

    def _show_career(self) -> None:
        career, game = self.career, self.debrief.game
        self.lobby.ladder.show_ladder(
            career.levels, career.awards, self.open_all.isChecked() or APPEARANCE.presenting
        )
        self.lobby.name_buttons()
        if game:
            onward = bool(game.ladder_level and career.after(game.ladder_level))
            self.debrief.retry_button.setVisible(onward)
            self.debrief.again_button.set_text(Text("Next level") if onward else again_words(game))

    def _again(self) -> None:
        assert self.game
        if level := self.game.ladder_level:
            if self.debrief.grades:
                self._deal(self.career.after(level) or level)
        elif self.game.day:
            self._deal(self.career.awards.next_among(self.career.levels))
        elif self.game.series.over:
            self.start()
        else:
            self._begin(self.game.next_round())

    def _deal(self, level: Level, before: Game | None = None) -> None:
        self.lobby.turn_to(LADDER)
        self._restoring.start(
            dealing(level, before), self._take_restored, self._note_failure, gives_way=False
        )

    def _note_failure(self, error: BaseException | None) -> None:
        if error:
            self.show_lobby()

    def _play_daily(self) -> None:
        if kept := self.shelf.daily(date.today()):
            self._take_up(kept)
        else:
            self._begin(Game.daily(date.today()))

    def _teach(self) -> None:
        assert self.game and self.game.level
        self.navigator.teach(open_lesson(lesson_files()[self.game.level.rules.lesson]))

    def _begin_class_game(self, challenge: Challenge) -> None:
        self._begin(Game.in_class(challenge))

    def _take_up(self, kept: KeptGame) -> None:
        self._restoring.start(restoring(kept, self.career.levels), self._take_restored)

    def _take_restored(self, game: Game | None) -> None:
        if game and game.match.turns_left:
            self._begin(game)
        elif game and game.level and game.has_next_hand:
            self._deal(game.level, game)
        elif game:
            self.game = game
            self.table.stop()
            self._prepare_debrief(game)
            self._show_hand_in() if game.challenge else self._show_debrief()

    def _begin(self, game: Game) -> None:
        self.game, self._after_replay = game, None
        self._turn_to(self.table)
        self.debrief.stop()
        twist = game.level.words(game.level.rules.twist) if game.level else ""
        self.table.begin(game.match, game.heading, twist, game.with_bet)
        self._preparing.start(debrief.preparing(game.match.scenario), lambda _share: None)

    def _keep(self, game: Game, resumable: bool) -> None:
        for item in self.shelf.put(game, resumable):
            announce = partial(self.scored.emit, item.game_id) if item.score else None
            self.navigator.keeper.keep(item.game_id, partial(store, item), announce)

    def _note_pull(self) -> None:
        assert self.game
        self._keep(self.game, resumable=not self._in_booth)
        if self.game.over:
            self._prepare_debrief(self.game)

    def _note_bet(self) -> None:
        assert self.game and self.table.session
        self.game.bet = self.table.session.bet
        self._note_grade(self.game, None)

    def _note_grade(self, game: Game, grade: Grade | None) -> None:
        if not self._in_booth:
            self.career.earn(game.awards(grade))

    def _name(self, name: str) -> None:
        if self.game and self.game.name != tidy_name(name):
            self.game.name = tidy_name(name)
            self._keep(self.game, resumable=False)

    def _prepare_debrief(self, game: Game) -> None:
        self.debrief.why.compare_button.setHidden(self._in_booth or bool(game.challenge))
        self.debrief.show_game(game)
        self._note_grade(game, None)
        self._show_career()

    def _leave_table(self) -> None:
        game, then, self._after_replay = self.game, self._after_replay, None
        just_played = game and self.table.match is game.match
        if then:
            self.show_lobby()
            then()
        elif game and game.level and game.has_next_hand:
            self._deal(game.level, game)
        elif just_played and game and game.challenge:
            self._show_hand_in()
        else:
            self._show_debrief()
            if just_played:
                self.debrief.podium.celebrate()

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
        assert self.game
        self._turn_to(self.table)
        self.table.replay(self.game.match)

    def _compare(self) -> None:
        assert self.game
        self.navigator.compare(Trial(self.game.match.scenario), your_regret=self.game.match.you.regrets[-1])


def again_words(game: Game) -> Text:
    if game.ladder_level or game.day:
        return Text("Try again") if game.level else Text("Play the ladder")
    return Text("Rematch") if game.series.over else Text("Next round")

"""The gaming table: the match itself, then the bet, the reveal, and any replay."""

from time import perf_counter

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.many_runs.metrics import REGRET_TIP
from engine.play.match import Match
from engine.scenarios.stories import STORIES
from engine.sessions.match import MatchSession, Phase
from engine.text import Joined, Text, _, figure
from gui.clock import CLOCK
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.notices import NOTICES
from gui.play.preparation import Preparation
from gui.play.pull_row import PullRow
from gui.play.reveal import truth_so_far
from gui.play.scoreboard import Scoreboard, seats_of
from gui.play.sentences import bet_question, bet_verdict, task_sentence
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Button, Words
from gui.widgets.figures import Figure, Figures
from gui.widgets.layouts import Card, column, row, row_or_column, sized
from gui.widgets.prose import Prose

SPIN_SECONDS = 0.85
REPLAY_MILLISECONDS = 450
REVEAL_SECONDS, REVEAL_HOLD = 2.0, 1.6


class GamingTable(QWidget):
    pulled = Signal()  # by the person, before its reels stop
    revealed = Signal()  # the reveal or the replay is over
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session: MatchSession | None = None
        self._since = 0.0
        self._you: Words = ""
        self._round: Words = ""
        self._preparation = Preparation(self)
        self.scoreboard, self.figures, self.stage, self.pull_row = Scoreboard(), Figures(), Stage(), PullRow()
        self.prompt = Prose(20)
        self.hint_button = Button(Text("What would UCB pull now?"), self._advise)
        self.skip_button = Button(Text("Skip"), self.skip, role="quiet")
        self.bet_button = Button(on_click=self.skip, role="primary")
        self.leave_button = Button(Text("Leave the match"), self.left.emit, role="quiet")
        counter = Card(row(self.figures, margin=(14, 0)))
        sized(self.prompt, height=48)
        sized(counter, height=72)
        buttons = self.hint_button, self.bet_button, self.skip_button, self.leave_button
        footer = row_or_column((self.prompt, 1), row(*buttons), margin=(8, 0))
        floor = Card(column((self.stage, 1), self.pull_row, margin=(12, 8)))
        self.setLayout(column(row_or_column(counter, (self.scoreboard, 1)), (floor, 1), footer))
        self._replay_timer = QTimer(self, interval=REPLAY_MILLISECONDS)
        self._replay_timer.timeout.connect(self._replay_next)
        self.stage.picked.connect(self.pick)
        self._preparation.due.connect(self.pick)
        self.stage.landed.connect(self._land)
        CLOCK.tick.connect(self._tick)
        on_appearance_change(self, self._show)

    @property
    def match(self) -> Match | None:
        return self.session.match if self.session else None

    @property
    def phase(self) -> Phase:
        return self.session.phase if self.session else "over"

    @property
    def bet(self) -> int | None:
        return self.session.bet if self.session else None

    def begin(self, match: Match, round_words: Words = "") -> None:
        self._set_up(MatchSession(match), "", round_words)

    def replay(self, match: Match, who: Words = "") -> None:
        self._set_up(MatchSession.replaying(match), who, "")
        self._replay_timer.start()

    def stop(self) -> None:
        if self.session:
            self.session.stop()
        self._replay_timer.stop()
        self._preparation.cancel()
        self.stage.stop()

    def _set_up(self, session: MatchSession, you: Words, round_words: Words) -> None:
        self.stop()
        self.session, self._you, self._round = session, you, round_words
        self.stage.mark(None)
        self._show_phase()
        self._preparation.begin(session.match)

    def pick(self, seat: int) -> None:
        if not (session := self.session):
            return
        if self._preparation.under_way:
            self._preparation.hold(seat)
            return
        if session.match.turns_left:
            self.stage.land()  # a pull that is still spinning is only hurried to its end
        outcome = session.pick(seat)
        if outcome == "pulled":
            self._spin(session.match, SPIN_SECONDS)
            self.pulled.emit()
        elif outcome == "bet":
            self.stage.mark(seat)
            self.bet_button.set_text(Text("Bet on number {number}", number=seat + 1))
            self._show_phase()

    def skip(self) -> None:
        if self.session and self.phase not in ("playing", "over"):
            self.session.go_on()
            if self.session.phase == "over":
                self.stop()
                self.revealed.emit()
            else:
                self._show_phase()

    def _spin(self, match: Match, seconds: float) -> None:
        if self.stage.marked is not None:
            self.stage.mark(None)
            self._write_prompt()
        self.stage.pull(match.you.levers[-1], match.you.paid[-1], seconds)
        self._show_figures(match)
        while match.faults:
            NOTICES.complain(match.faults.pop())

    def _replay_next(self) -> None:
        if self.session and not self._preparation.under_way:
            self.stage.land()
            if self.session.replay_next():
                self._spin(self.session.match, 0.8 * REPLAY_MILLISECONDS / 1000)
            else:
                self.skip()

    def _land(self) -> None:
        before = self.phase
        if self.session:
            self.session.acknowledge()
        self._show() if self.phase == before else self._show_phase()

    def _advise(self) -> None:
        assert self.session
        self.stage.land()
        if advice := self.session.advice():
            self.stage.mark(advice[0])
            self.prompt.set_text(advice[1])

    def _show_phase(self) -> None:
        assert self.session
        view, self._since = self.session.view(), perf_counter()
        self.prompt.gold = self.prompt.bold = view.phase == "betting"  # all else looks as it did
        self.hint_button.setVisible(view.offers_advice)
        self.leave_button.setVisible(view.phase == "playing")
        marked = view.phase == "betting" and view.bet is not None
        self.bet_button.setVisible(marked)
        self.skip_button.setVisible(view.phase != "playing" and not marked)
        self._write_prompt()
        self._show()
        CLOCK.wake()

    def _tick(self, elapsed: float) -> None:
        if self.phase == "revealing":
            CLOCK.wake()
            self._show()
            self._write_prompt()
            if perf_counter() - self._since > REVEAL_SECONDS + REVEAL_HOLD:
                self.skip()

    @property
    def _reveal_progress(self) -> float:
        at_once = APPEARANCE.still or (self.match and self.match.practice)
        return 1.0 if at_once else min(1.0, (perf_counter() - self._since) / REVEAL_SECONDS)

    def _write_prompt(self) -> None:
        assert self.match
        if self.phase == "playing":
            self.prompt.set_text(Joined(self._round, task_sentence(self.match)))
        elif self.phase == "betting":
            self.prompt.set_text(bet_question(self.match))
        elif self.phase == "replaying":
            shuffled = Text("Each player saw the levers in an order of their own.") if self._you else ""
            self.prompt.set_text(Joined(Text("A replay, with the truth showing."), shuffled))
        else:
            self.prompt.set_text(bet_verdict(self.match, self.bet) if self._reveal_progress == 1 else "")

    def _show(self) -> None:
        if not self.session or self.stage.spin or self.phase == "over":
            return
        match, view = self.session.match, self.session.view(self._reveal_progress == 1)
        truth = truth_so_far(match, self._reveal_progress) if view.shows_truth else None
        scenario, machine = match.scenario, match.scenario.machine
        self.stage.show_scene(
            Scene(
                machine.win_lose,
                match.names,
                match.record,
                view.lit_seat,
                truth,
                machine.story,
                scenario.batch,
            )
        )
        self.scoreboard.show_seats(seats_of(match, self._you, show_levers=match.practice))
        self.pull_row.show_pulls(
            [(lever, paid > 0) for lever, paid in zip(match.you.levers, match.you.paid, strict=True)],
            match.turns,
        )
        self._show_figures(match)

    def _show_figures(self, match: Match) -> None:
        story = STORIES[match.scenario.machine.story if match.scenario.batch == 1 else "casino"]
        regret = _("regret {regret}", regret=figure(match.you.regrets[-1], 1)) if match.practice else ""
        self.figures.show_figures(
            [Figure(str(story.pulls_left), f"{match.turns_left:,}", regret, REGRET_TIP if regret else "")]
        )

"""The gaming table: the match itself, then the bet, the reveal, and any replay."""

from time import perf_counter
from typing import Literal

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.play.match import Match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.stories import STORIES
from engine.text import Joined, Text, _, figure
from gui.clock import CLOCK
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.live.pictures import REGRET_TIP
from gui.notices import NOTICES
from gui.play.preparation import Preparation
from gui.play.pull_row import PullRow
from gui.play.reveal import truth_so_far
from gui.play.scoreboard import Scoreboard, seats_of
from gui.play.sentences import bet_question, bet_verdict, task_sentence
from gui.style.look import LOOK, follow
from gui.widgets.basics import Button, Words
from gui.widgets.figures import Figure, Figures
from gui.widgets.layouts import Card, column, row, row_or_column, sized
from gui.widgets.prose import Prose

SPIN_SECONDS = 0.85
REPLAY_MILLISECONDS = 450
REVEAL_SECONDS, REVEAL_HOLD = 2.0, 1.6
ADVISER = Entry(POLICIES["ucb"])

Phase = Literal["idle", "playing", "betting", "revealing", "replaying"]


class GamingTable(QWidget):
    pulled = Signal()  # by the person, before its reels stop
    revealed = Signal()  # the reveal or the replay is over
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.match: Match | None = None
        self.phase: Phase = "idle"
        self.bet: int | None = None
        self._since = 0.0
        self._you: Words = ""
        self._round: Words = ""
        self._to_replay: list[int] = []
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
        follow(self, self._show)

    def begin(self, match: Match, round_words: Words = "") -> None:
        self._set_up(match, "playing", "", round_words)

    def replay(self, match: Match, who: Words = "") -> None:
        self._to_replay = match.you.levers[::-1]
        self._set_up(Match(match.scenario, practice=True, seats=match.seats), "replaying", who, "")
        self._replay_timer.start()

    def stop(self) -> None:
        self.phase = "idle"
        self._replay_timer.stop()
        self._preparation.cancel()
        self.stage.stop()

    def _set_up(self, match: Match, phase: Phase, you: Words, round_words: Words) -> None:
        self.stop()
        self.match, self.bet, self._you, self._round = match, None, you, round_words
        self.stage.mark(None)
        self._enter(phase)
        self._preparation.begin(match)

    def pick(self, seat: int) -> None:
        if not self.match or seat >= len(self.match.seats):
            return
        if self._preparation.under_way:
            self._preparation.hold(seat)
        elif self.phase == "playing" and self.match.turns_left:
            self._pull(seat, SPIN_SECONDS)
        elif self.phase == "betting":  # only marked, as it may be just one tap too many
            self.bet = seat
            self.stage.mark(seat)
            self.bet_button.say(Text("Bet on number {number}", number=seat + 1))
            self._enter("betting")

    def skip(self) -> None:
        if self.phase == "betting":
            self._enter("revealing")
        elif self.phase in ("revealing", "replaying"):
            self.stop()
            self.revealed.emit()

    def _pull(self, seat: int, seconds: float) -> None:
        """The pull counts at once. If the last one is still spinning, it is only hurried to its end."""
        assert self.match
        self.stage.land()
        if self.stage.marked is not None:
            self.stage.mark(None)
            self._write_prompt()
        self.stage.pull(seat, self.match.pull(seat), seconds)
        self._show_figures(self.match)
        while self.match.faults:
            NOTICES.complain(self.match.faults.pop())
        if self.phase != "replaying":
            self.pulled.emit()

    def _replay_next(self) -> None:
        if self._preparation.under_way:
            return
        if self._to_replay:
            self._pull(self._to_replay.pop(), 0.8 * REPLAY_MILLISECONDS / 1000)
        else:
            self.skip()

    def _land(self) -> None:
        if self.match and not self.match.turns_left and self.phase == "playing":
            self._enter("revealing" if self.match.practice else "betting")
        else:
            self._show()

    def _advise(self) -> None:
        assert self.match
        self.stage.land()
        if self.phase == "playing":
            seat, reason = self.match.advice(ADVISER)
            self.stage.mark(seat)
            self.prompt.say(Text("UCB would pull number {number}. {reason}", number=seat + 1, reason=reason))

    def _enter(self, phase: Phase) -> None:
        assert self.match
        self.phase, self._since = phase, perf_counter()
        self.prompt.gold = self.prompt.bold = phase == "betting"  # all else looks as it did
        self.hint_button.setVisible(phase == "playing" and self.match.practice)
        self.leave_button.setVisible(phase == "playing")
        marked = phase == "betting" and self.bet is not None
        self.bet_button.setVisible(marked)
        self.skip_button.setVisible(phase != "playing" and not marked)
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
        at_once = LOOK.still or (self.match and self.match.practice)
        return 1.0 if at_once else min(1.0, (perf_counter() - self._since) / REVEAL_SECONDS)

    def _write_prompt(self) -> None:
        assert self.match
        if self.phase == "playing":
            self.prompt.say(Joined(self._round, task_sentence(self.match)))
        elif self.phase == "betting":
            self.prompt.say(bet_question(self.match))
        elif self.phase == "replaying":
            shuffled = Text("Each player saw the levers in an order of their own.") if self._you else ""
            self.prompt.say(Joined(Text("A replay, with the truth showing."), shuffled))
        else:
            self.prompt.say(bet_verdict(self.match, self.bet) if self._reveal_progress == 1 else "")

    def _show(self) -> None:
        if not (match := self.match) or self.stage.spin or self.phase == "idle":
            return
        scenario, unveiled = match.scenario, self.phase == "revealing" or match.practice
        truth = truth_so_far(match, self._reveal_progress) if unveiled else None
        latest = match.you.levers[-1] if match.choices and self.phase != "betting" else -1
        if self.phase == "revealing":
            latest = match.best[0] if self._reveal_progress == 1 else -1
        machine = scenario.machine
        self.stage.show_scene(
            Scene(machine.win_lose, match.names, match.record, latest, truth, machine.story, scenario.batch)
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

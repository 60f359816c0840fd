"""The gaming table: the match itself, then the bet, the reveal, and any replay."""

from dataclasses import replace
from functools import partial
from time import perf_counter

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from engine.play.banter import Public
from engine.play.match import Match
from engine.play.stakes import STAKES, Stake
from engine.scenarios.stories import STORIES
from engine.sessions.match import MatchSession, Phase
from engine.text import Joined, Text, figure
from gui.clock import CLOCK
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.notices import NOTICES
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.table.preparation import Preparation
from gui.table.prompts import bet_question, bet_verdict, task_sentence
from gui.table.pull_row import PullRow
from gui.table.reveal import REVEAL_SECONDS, truth_so_far
from gui.table.scoreboard import Scoreboard, Seat, seats_of
from gui.table.signs import Bubble, PullsLeft
from gui.widgets.basics import Button, Words
from gui.widgets.layouts import Card, column, holder, row, row_or_column, sized
from gui.widgets.prose import Prose

SPIN_SECONDS = 0.85
UNASKED_MILLISECONDS, STAYING_MILLISECONDS = 450, 200
MOST_STAYING_STEPS, MOST_PULLS_A_STEP = 60, 100


class GamingTable(QWidget):
    pulled = Signal()  # by the person, before its reels stop
    bet_placed = Signal()
    revealed = Signal()  # the reveal or the replay is over
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session: MatchSession | None = None
        self.replay_milliseconds = UNASKED_MILLISECONDS
        self._since = 0.0
        self._who: tuple[Words, str | None] | None = None  # the name and face in somebody else's replay
        self._task: Words = ""
        self._preparation = Preparation(self)
        self.scoreboard, self.counter, self.stage, self.pull_row = (
            Scoreboard(),
            PullsLeft(),
            Stage(),
            PullRow(),
        )
        self.prompt, self.bubble = Prose(20), Bubble(self.scoreboard)
        self.hint_button = Button(Text("What would UCB pull now?"), self._advise)
        self.stay_button = Button(
            on_click=self.go_on, tip=Text("Keeps pulling it until you stop it. The space bar does the same.")
        )
        self.stake_buttons = [
            Button(stake_words(stake), partial(self._bet, stake), role="primary") for stake in STAKES
        ]
        self.skip_button = Button(on_click=self.skip, role="quiet")
        self.next_button = Button(Text("Continue"), self.skip, "next", "primary")
        self.leave_button = Button(Text("Leave the match"), self.left.emit, role="quiet")
        sized(self.prompt, height=48)
        buttons = self.hint_button, self.stay_button, *self.stake_buttons, self.skip_button, self.next_button
        self.footer = holder(row_or_column((self.prompt, 1), row(*buttons, self.leave_button), margin=(8, 0)))
        floor = Card(column(self.bubble, (self.stage, 1), self.pull_row, gap=8, margin=(12, 8)))
        self.setLayout(column(row_or_column(self.counter, (self.scoreboard, 1)), (floor, 1), self.footer))
        self._unasked = QTimer(self)
        self._unasked.timeout.connect(self._pull_unasked)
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

    def begin(self, match: Match, heading: Words = "", task: Words = "", with_bet: bool = True) -> None:
        self._set_up(MatchSession(match, with_bet), Joined(heading, task or task_sentence(match)), None)

    def replay(self, match: Match, who: Words = "", face: str | None = None) -> None:
        shuffled = Text("Each player saw the levers in an order of their own.") if who else ""
        words = Joined(Text("A replay, with the truth showing."), shuffled)
        self._set_up(MatchSession.replaying(match), words, (who, face) if who else None)

    def stop(self) -> None:
        if self.session:
            self.session.stop()
        self._unasked.stop()
        self._preparation.cancel()
        self.stage.stop()

    def pause(self) -> None:
        """Nobody is looking, so a stay must not go on."""
        if self.session and self.session.staying:
            self.go_on()

    def _set_up(self, session: MatchSession, task: Words, who: tuple[Words, str | None] | None) -> None:
        self.stop()
        self.session, self._task, self._who = session, task, who
        self.stage.mark(None)
        self._show_phase()
        self._preparation.begin(session.match)

    def pick(self, seat: int) -> None:
        if not (session := self.session):
            return
        if self._preparation.under_way:
            self._preparation.hold(seat)
            return
        if session.match.turns_left and not session.runs_by_itself:
            self.stage.land()  # a pull that is still spinning is only hurried to its end
        outcome = session.pick(seat)
        if outcome == "pulled":
            SPEAKER.play("handle", *(() if APPEARANCE.still else ("reels",)))
            self._spin(session.match, SPIN_SECONDS)
        elif outcome == "marked":
            self.stage.mark(seat)
            self._show_phase()
        self._show_controls()

    def go_on(self) -> None:
        """What the space bar does."""
        if self.session and self.phase == "playing":
            self.session.stay_or_stop()
            self._show_controls()
        elif self.session and self.phase == "betting" and self.session.marked is not None:
            self._bet(STAKES[0])
        else:
            self.skip()

    def skip(self) -> None:
        if self.session and self.phase not in ("playing", "over"):
            self.session.go_on()
            if self.session.phase == "over":
                self.stop()
                self.revealed.emit()
            else:
                self.stage.mark(None)
                self._show_phase()

    def _bet(self, stake: Stake) -> None:
        assert self.session
        self.session.place(stake)
        self._show_phase()
        self.bet_placed.emit()

    def _spin(self, match: Match, seconds: float) -> None:
        if self.stage.marked is not None:
            self.stage.mark(None)
            self._write_prompt()
        self._count(match)
        if self.phase == "playing":
            self.pulled.emit()
        self.stage.pull(match.you.levers[-1], match.you.paid[-1], seconds, Public.of(match).paid_well)
        while match.faults:
            NOTICES.complain(match.faults.pop())

    def _pull_unasked(self) -> None:
        if not (session := self.session) or self._preparation.under_way:
            return
        self.stage.land()
        pulls = (
            min(MOST_PULLS_A_STEP, 1 + session.match.turns // MOST_STAYING_STEPS) if session.staying else 1
        )
        if session.pull_unasked(pulls):
            self._spin(session.match, max(0.01, 0.8 * self._unasked.interval() / 1000))
            self._show_controls()
        elif self.phase == "replaying":
            self.skip()

    def _land(self) -> None:
        assert self.session
        before = self.phase
        if before == "playing":
            SPEAKER.play(*Public.of(self.session.match).cues)
        self.session.acknowledge()
        self._show() if self.phase == before else self._show_phase()

    def _advise(self) -> None:
        assert self.session
        self.stage.land()
        if advice := self.session.advice():
            self.stage.mark(advice[0])
            self.prompt.set_text(advice[1])

    def _show_phase(self) -> None:
        self._since = perf_counter()
        self.prompt.gold = self.prompt.bold = self.phase == "betting"  # all else looks as it did
        self._show_controls()
        self._write_prompt()
        self._show()
        CLOCK.wake()

    def _show_controls(self) -> None:
        assert self.session
        session, phase = self.session, self.phase
        self.hint_button.setVisible(session.view().offers_advice)
        self.stay_button.setVisible(session.may_stay)
        if session.may_stay:
            stay = Text("Stay on number {number}", number=session.match.you.levers[-1] + 1)
            self.stay_button.set_text(*((Text("Stop"), "pause") if session.staying else (stay, "forward")))
        for button in self.stake_buttons:
            button.setVisible(phase == "betting" and session.marked is not None)
        self.skip_button.setVisible(phase in ("betting", "replaying"))
        self.skip_button.set_text(Text("No bet") if phase == "betting" else Text("Skip"))
        self.next_button.setVisible(phase == "revealing")
        self.leave_button.setVisible(phase == "playing")
        pace = STAYING_MILLISECONDS if session.staying else self.replay_milliseconds
        if not session.runs_by_itself:
            self._unasked.stop()
        elif not self._unasked.isActive():
            self._unasked.start(pace)

    def _tick(self, elapsed: float) -> None:
        if self.phase == "revealing" and perf_counter() - self._since - elapsed < REVEAL_SECONDS:
            CLOCK.wake()
            self._show()
            self._write_prompt()

    @property
    def _reveal_progress(self) -> float:
        at_once = APPEARANCE.still or (self.match and self.match.practice)
        return 1.0 if at_once else min(1.0, (perf_counter() - self._since) / REVEAL_SECONDS)

    def _write_prompt(self) -> None:
        assert self.session
        session = self.session
        if self.phase == "betting":
            self.prompt.set_text(bet_question(session.match, session.marked))
        elif self.phase == "revealing":
            self.prompt.set_text(
                bet_verdict(session.match, session.bet) if self._reveal_progress == 1 else ""
            )
        else:
            self.prompt.set_text(self._task)

    def _show(self) -> None:
        if not self.session or self.stage.spin or self.phase == "over":
            return
        match, view = self.session.match, self.session.view(self._reveal_progress == 1)
        truth = truth_so_far(match.means, self._reveal_progress) if view.shows_truth else None
        machine, public = match.scenario.machine, Public.of(match)
        truths = (
            [truth_so_far(means, self._reveal_progress) for means in match.means_by_segment] if truth else []
        )
        truth = (
            None if machine.features and not match.turns_left else truth
        )  # it was another for each visitor
        self.stage.show_scene(
            Scene(
                machine.win_lose,
                match.names,
                match.record,
                view.lit_seat,
                truth,
                machine.story,
                match.scenario.batch,
                arrivals=match.arrivals,
                truths=truths,
            )
        )
        self.scoreboard.show_seats(self._seats(match, public))
        self.bubble.show_remark(public.remark)
        self.pull_row.show_pulls(match.seen(match.you), match.turns)
        self._count(match)

    def _seats(self, match: Match, public: Public) -> list[Seat]:
        seats = seats_of(match, public.scores)
        if self._who:
            seats[0] = replace(seats[0], name=self._who[0], face=self._who[1])
        if public.streak:
            seats[0] = replace(seats[0], detail=Text("{count} wins in a row", count=public.streak))
        if self.session and self.session.view().offers_advice and match.choices:
            seats[0] = replace(
                seats[0], detail=Text("regret {regret}", regret=figure(match.you.regrets[-1], 1))
            )
        if self._who and self._who[1]:  # among robots, only their names
            return [replace(seat, detail="") for seat in seats]
        for place, player in enumerate(match.opponents if match.practice and match.choices else (), 1):
            chose = Text("(chose no. {number})", number=player.levers[-1] + 1)
            seats[place] = replace(seats[place], detail=Joined(seats[place].detail, chose))
        return seats

    def _count(self, match: Match) -> None:
        story = STORIES[match.scenario.machine.story if match.scenario.batch == 1 else "casino"]
        self.counter.show_count(story.pulls_left, match.turns_left, Public.of(match).counting_down)


def stake_words(stake: Stake) -> Text:
    odds = f"+{stake.gain} / {f'−{stake.loss}' if stake.loss else 0}"
    return Text("{name} ({odds})", name=stake.name, odds=odds)

"""A person at the table: the pulls, then the bet on the best lever, then the reveal. Or a replay."""

from typing import Literal, NamedTuple

from engine.play.banter import COUNT_DOWN
from engine.play.match import Match
from engine.play.stakes import Bet, Stake
from engine.policies import POLICIES
from engine.policy import Entry
from engine.text import Text

ADVISER = Entry(POLICIES["ucb"])
Phase = Literal["playing", "betting", "revealing", "replaying", "over"]


class MatchView(NamedTuple):
    phase: Phase
    shows_truth: bool
    offers_advice: bool
    lit_seat: int  # the latest pull, or the best lever once it is revealed; -1 for none


class MatchSession:
    def __init__(self, match: Match, with_bet: bool = True) -> None:
        self.match, self._with_bet = (
            match,
            with_bet and not (match.practice or match.scenario.machine.has_visitors),
        )
        self.phase: Phase = "playing"
        self.marked: int | None = None  # for the bet
        self.bet: Bet | None = None
        self._planned: list[int] = []  # seats to pull unasked, the next one last

    @classmethod
    def replaying(cls, played: Match) -> MatchSession:
        session = cls(Match(played.scenario, True, played.seats, played.opening))
        session.phase, session._planned = "replaying", played.you.levers[::-1]
        return session

    @property
    def keeps_a_secret(self) -> bool:
        return not self.match.practice and self.phase in ("playing", "betting")

    @property
    def in_opening(self) -> bool:
        return self.phase == "playing" and self.match.forced_seat is not None

    @property
    def staying(self) -> bool:
        return self.phase == "playing" and bool(self._planned)

    @property
    def may_stay(self) -> bool:
        match = self.match
        begun = len(match.choices) > len(match.opening) and not match.scenario.machine.has_visitors
        return self.phase == "playing" and begun and match.turns_left > 0

    @property
    def runs_by_itself(self) -> bool:
        return self.phase == "replaying" or self.in_opening or self.staying

    def view(self, fully_revealed: bool = True) -> MatchView:
        match, phase = self.match, self.phase
        lit = match.you.levers[-1] if match.choices and phase != "betting" else -1
        if phase == "revealing":
            lit = match.best[0] if fully_revealed and not match.scenario.machine.has_visitors else -1
        return MatchView(
            phase, phase == "revealing" or match.practice, phase == "playing" and match.practice, lit
        )

    def pick(self, seat: int) -> Literal["pulled", "marked", "stopped", "ignored"]:
        """A bet is only marked, and a stake places it: it may be just one tap too many."""
        if not 0 <= seat < len(self.match.seats) or self.in_opening:
            return "ignored"
        if self.staying:
            self._planned = []
            return "stopped"
        if self.phase == "playing" and self.match.turns_left:
            self.match.pull(seat)
            return "pulled"
        if self.phase == "betting":
            self.marked = seat
            return "marked"
        return "ignored"

    def stay_or_stop(self) -> None:
        """Keeps pulling the latest lever. The count-down is handed back to the person, unless it has begun."""
        if self.staying:
            self._planned = []
        elif self.may_stay:
            left = self.match.turns_left
            self._planned = [self.match.you.levers[-1]] * (
                left - COUNT_DOWN if left > COUNT_DOWN + 1 else left
            )

    def pull_unasked(self, most: int = 1) -> bool:
        """The next pulls of an opening, a stay or a replay. False if there are none."""
        if self.in_opening and (seat := self.match.forced_seat) is not None:
            self.match.pull(seat)
            return True
        pulls = min(most, len(self._planned)) if self.runs_by_itself else 0
        for _pull in range(pulls):
            self.match.pull(self._planned.pop())
        return pulls > 0

    def acknowledge(self) -> None:
        """The person has seen what the latest pull paid."""
        if self.phase == "playing" and not self.match.turns_left:
            self.phase = "betting" if self._with_bet else "revealing"

    def place(self, stake: Stake) -> None:
        if self.phase == "betting" and self.marked is not None:
            self.bet, self.phase = Bet(self.marked, stake), "revealing"

    def go_on(self) -> None:
        if self.phase == "betting":
            self.phase = "revealing"
        elif self.phase != "playing":
            self.stop()

    def stop(self) -> None:
        self.phase = "over"

    def advice(self) -> tuple[int, Text] | None:
        if not (self.view().offers_advice and self.match.turns_left):
            return None
        seat, reason = self.match.advice(ADVISER)
        return seat, Text("UCB would pull number {number}. {reason}", number=seat + 1, reason=reason)

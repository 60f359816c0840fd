"""A person at the table: the pulls, then the bet on the best lever, then the reveal. Or a replay."""

from typing import Literal, NamedTuple

from engine.play.match import Match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.text import Text

ADVISER = Entry(POLICIES["ucb"])
Phase = Literal["playing", "betting", "revealing", "replaying", "over"]


class MatchView(NamedTuple):
    phase: Phase
    bet: int | None
    shows_truth: bool
    offers_advice: bool
    lit_seat: int  # the latest pull, or the best lever once it is revealed; -1 for none


class MatchSession:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.phase: Phase = "playing"
        self.bet: int | None = None
        self._to_replay: list[int] = []

    @classmethod
    def replaying(cls, played: Match) -> "MatchSession":
        session = cls(Match(played.scenario, practice=True, seats=played.seats))
        session.phase, session._to_replay = "replaying", played.you.levers[::-1]
        return session

    @property
    def keeps_a_secret(self) -> bool:
        return not self.match.practice and self.phase in ("playing", "betting")

    def view(self, fully_revealed: bool = True) -> MatchView:
        match, phase = self.match, self.phase
        lit = match.you.levers[-1] if match.choices and phase != "betting" else -1
        if phase == "revealing":
            lit = match.best[0] if fully_revealed else -1
        return MatchView(
            phase,
            self.bet,
            phase == "revealing" or match.practice,
            phase == "playing" and match.practice,
            lit,
        )

    def pick(self, seat: int) -> Literal["pulled", "bet", "ignored"]:
        """A bet is only marked, and `go_on` places it: it may be just one tap too many."""
        if not 0 <= seat < len(self.match.seats):
            return "ignored"
        if self.phase == "playing" and self.match.turns_left:
            self.match.pull(seat)
            return "pulled"
        if self.phase == "betting":
            self.bet = seat
            return "bet"
        return "ignored"

    def acknowledge(self) -> None:
        """The person has seen what the latest pull paid."""
        if self.phase == "playing" and not self.match.turns_left:
            self.phase = "revealing" if self.match.practice else "betting"

    def go_on(self) -> None:
        if self.phase == "betting":
            self.phase = "revealing"
        elif self.phase != "playing":
            self.stop()

    def stop(self) -> None:
        self.phase = "over"

    def replay_next(self) -> bool:
        """False once there is no pull left to replay."""
        if self.phase != "replaying" or not self._to_replay:
            return False
        self.match.pull(self._to_replay.pop())
        return True

    def advice(self) -> tuple[int, Text] | None:
        if not (self.view().offers_advice and self.match.turns_left):
            return None
        seat, reason = self.match.advice(ADVISER)
        return seat, Text("UCB would pull number {number}. {reason}", number=seat + 1, reason=reason)

"""How the table reacts to a pull: faces, a remark and sounds. It is told the scores, and nothing that is hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal, NamedTuple

from engine.play.cast import Character, character_of
from engine.play.match import Match, leaders_by
from engine.text import Text

Mood = Literal["calm", "glad", "worried"]
Cue = Literal["handle", "reels", "coins", "miss", "tick", "victory", "defeat", "star"]
COUNT_DOWN, LINGERS, STREAK = 5, 4, 3  # pulls
LOOKS_BACK = 100
TAKES_THE_LEAD = Text("My turn in front."), Text("Do try to keep up.")
LOSES_THE_LEAD = Text("Enjoy it while it lasts."), Text("Hm. Beginner's luck.")


class Remark(NamedTuple):
    speaker: int  # a place among the players
    words: Text | str


@dataclass(frozen=True)
class Public:
    """What a spectator knows. The person comes first."""

    scores: Sequence[float]
    paid: Sequence[Sequence[float]]  # each player's latest payouts
    cast: Sequence[Character]
    chosen: int  # how many pulls the players have chosen so far
    left: int
    win_lose: bool

    @classmethod
    def of(cls, match: Match) -> Public:
        return cls(
            [player.known_score for player in match.players],
            [player.news[-LOOKS_BACK:] for player in match.players],
            [character_of(entry) for entry in match.scenario.entries],
            len(match.choices) - len(match.opening),
            match.turns_left,
            match.scenario.machine.win_lose and match.scenario.batch == 1 and not match.scenario.lateness,
        )

    @property
    def before(self) -> Public:
        scores = [score - paid[-1] for score, paid in zip(self.scores, self.paid, strict=True)]
        return Public(
            scores,
            [paid[:-1] for paid in self.paid],
            self.cast,
            self.chosen - 1,
            self.left + 1,
            self.win_lose,
        )

    @property
    def rival(self) -> int:
        return max(range(1, len(self.scores)), key=self.scores.__getitem__)

    @property
    def lead(self) -> float:
        """The person's, over the best robot."""
        return round(self.scores[0] - self.scores[self.rival], 9)

    @property
    def counting_down(self) -> bool:
        return 0 < self.left <= COUNT_DOWN <= self.chosen

    def run_of(self, wins: bool) -> int:
        """The person's latest pulls that all won, or all lost."""
        return len(list(takewhile(lambda paid: bool(paid) == wins, reversed(self.paid[0])))) * self.win_lose

    @property
    def streak(self) -> int:
        return run if STREAK <= (run := self.run_of(True)) < LOOKS_BACK else 0

    @property
    def moods(self) -> list[Mood]:
        return moods_by(self.scores)

    @property
    def remark(self) -> Remark | None:
        """The latest thing worth saying. It stays for a few pulls, if it is still true."""
        moment, side = self, (self.lead > 0, self.lead < 0, self.rival)
        for _pull in range(LINGERS):
            if moment.chosen <= 0:
                return Remark(1, self.cast[0].motto)
            if (moment.lead > 0, moment.lead < 0, moment.rival) == side and (remark := moment.news):
                return remark
            moment = moment.before
        return None

    @property
    def news(self) -> Remark | None:
        rival, robot, lead = self.rival, self.cast[self.rival - 1], self.lead
        if not self.left:
            return Remark(rival, last_word(robot, lead))
        if self.left == COUNT_DOWN and self.counting_down:
            close = Text("Neck and neck, and nearly over!")
            ahead, behind = (
                Text("Nearly over, and I like this score."),
                Text("Nearly over, but I'm not done yet!"),
            )
            return Remark(rival, ahead if lead < 0 else behind if lead > 0 else close)
        if lead and lead * self.before.lead <= 0:
            lines = (robot.sulk, *LOSES_THE_LEAD) if lead > 0 else (robot.gloat, *TAKES_THE_LEAD)
            return Remark(rival, lines[0 if self.chosen % 2 else 1 + self.chosen // 2 % 2])
        if self.run_of(True) in (5, 10, 20):
            return Remark(rival, Text("So many wins in a row? Show-off."))
        if self.run_of(False) == 4:
            return Remark(rival, Text("Ouch. Bad luck, or bad choices?"))
        return None

    @property
    def paid_well(self) -> bool:
        """Of the person's latest pull. An amount has to reach their own recent average."""
        paid = self.paid[0]
        return paid[-1] > 0 if self.win_lose else paid[-1] >= sum(paid) / len(paid) and any(paid)

    @property
    def cues(self) -> list[Cue]:
        """For when the reels stop."""
        result: Cue = "coins" if self.paid_well else "miss"
        return [result, "tick"] if self.counting_down else [result]


def moods_by(scores: Sequence[float]) -> list[Mood]:
    leaders = leaders_by(scores)
    return [
        "worried" if place not in leaders else "calm" if leaders[1:] else "glad"
        for place in range(len(scores))
    ]


def last_word(robot: Character, persons_lead: float) -> Text:
    return (
        robot.sulk if persons_lead > 0 else robot.gloat if persons_lead < 0 else Text("A draw. Well played.")
    )

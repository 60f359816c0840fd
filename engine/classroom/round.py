"""How a class did: every game replayed and ranked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.arrays import Flags
from engine.classroom.challenge import Challenge
from engine.classroom.round_file import Stored
from engine.many_runs.histogram import Histogram, histogram_of
from engine.readable import Readable
from engine.review.moments import grade_words
from engine.review.review import Grade, Played
from engine.text import Text, _, figure


@dataclass(frozen=True, eq=False)
class Scored:
    name: Text | str
    hands: Sequence[Played]  # with the levers in the machine's own order
    score: float
    regret: float
    exploring: Flags  # at each pull of the first hand
    code: str = ""  # of a person
    face: str | None = None  # of a robot
    grade: Grade | None = None
    mistakes: Mapping[Text, float] = field(default_factory=dict)  # what each kind cost

    @property
    def merit(self) -> tuple[float, float]:
        """Equal scores are told apart by the review, and never by speed."""
        return round(self.score, 9), self.grade.share if self.grade else -1.0

    @property
    def choices(self) -> list[int]:
        return [lever for hand in self.hands for lever in hand.levers]


def ranked(players: Sequence[Scored]) -> list[tuple[int, Scored]]:
    """The best first, each with its place. Equals share one."""
    order = sorted(players, key=lambda player: player.merit, reverse=True)
    first = {player.merit: place for place, player in reversed(list(enumerate(order, 1)))}
    return [(first[player.merit], player) for player in order]


class Round:
    def __init__(
        self,
        stored: Stored,
        challenge: Challenge,
        people: Sequence[Scored],
        robots: Sequence[Scored],
        reviewing: bool,
    ) -> None:
        self.stored, self.challenge, self.robots = stored, challenge, robots
        self.reviewing = reviewing  # places among equal scores may still change
        self.ranking = ranked(people)
        self.players = [player for _place, player in self.ranking]

    @cached_property
    def with_robots(self) -> list[tuple[int, Scored]]:
        return ranked([*self.players, *self.robots])

    @cached_property
    def histogram(self) -> Histogram | None:
        scores = np.array([player.score for player in self.players])
        return (
            histogram_of(scores, *(robot.score for robot in self.robots), bins=24) if self.players else None
        )

    def readable_table(self) -> Readable:
        def row_at(index: int) -> list[str]:
            (place, player), words = self.ranking[index], self.challenge.scenario.machine.score_words
            grade = grade_words(player.grade) if player.grade else "…" if self.reviewing else ""
            return [
                str(place),
                str(player.name) or _("No name"),
                words(player.score),
                grade,
                figure(player.regret, 1),
            ]

        header = ["#", _("Name"), _("Score"), _("Decisions"), _("Regret")]
        return Readable(header, len(self.players), row_at, names=1)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "place", "player", "score", "regret", "pulls", "choices", "grade", "cost"
        for place, each in self.ranking:
            choices = " ".join(str(lever + 1) for lever in each.choices)
            graded = (each.grade.share, round(each.grade.cost, 3)) if each.grade else ("", "")
            yield place, str(each.name), each.score, each.regret, len(each.choices), choices, *graded

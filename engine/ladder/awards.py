"""What the player has earned: stars on levels and on daily machines, and chips from bets."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import count
from typing import Literal, NamedTuple

from engine.ladder.level import Level
from engine.play.database import database

Kind = Literal["level", "day", "bet"]


class Award(NamedTuple):
    kind: Kind
    name: str  # the level's key, the date or the game's id
    points: int


class Awards:
    """For each thing, the best so far."""

    def __init__(self) -> None:
        self._points: dict[tuple[Kind, str], int] = {}

    def add(self, awards: Iterable[Award]) -> None:
        for kind, name, points in awards:
            self._points[kind, name] = max(points, self._points.get((kind, name), points))

    def stars_on(self, level: Level) -> int | None:
        """None until it has been passed."""
        return self._points.get(("level", level.key))

    def stars_of(self, day: date) -> int | None:
        return self._points.get(("day", day.isoformat()))

    @property
    def chips(self) -> int:
        return sum(points for (kind, _name), points in self._points.items() if kind == "bet")

    def streak(self, today: date) -> int:
        """Days in a row. Until today is over, a run that ended yesterday still counts."""
        last = today - timedelta(self.stars_of(today) is None)
        return next(days for days in count() if self.stars_of(last - timedelta(days)) is None)

    def open_among(self, levels: Sequence[Level]) -> list[Level]:
        """Every level up to the one after the highest that has been passed, and the user's own."""
        passed = [
            place for place, level in enumerate(levels) if level.bundled and self.stars_on(level) is not None
        ]
        return [
            level
            for place, level in enumerate(levels)
            if place <= max(passed, default=-1) + 1 or not level.bundled
        ]

    def next_among(self, levels: Sequence[Level]) -> Level:
        """The first that has not been passed, or else the one with the fewest stars."""
        return min(
            self.open_among(levels),
            key=lambda level: -1 if (stars := self.stars_on(level)) is None else stars,
        )


def load_awards() -> list[Award]:
    with database(writing=False, since=2) as connection:
        return [Award(*row) for row in connection.execute("SELECT * FROM awards")] if connection else []


def save_award(award: Award) -> None:
    with database(writing=True) as connection:
        assert connection
        connection.execute(
            "INSERT INTO awards VALUES (?, ?, ?) ON CONFLICT (kind, name) DO UPDATE SET points = max(points, excluded.points)",
            award,
        )

"""A match with what surrounds it: its series, level, day or class round, and its player. It is kept on disk as it goes."""

import json
import uuid
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from engine.classroom.challenge import Challenge, read_challenge
from engine.files import blaming, write_whole
from engine.ladder.awards import Award
from engine.ladder.daily import daily_scenario
from engine.ladder.level import Level
from engine.paths import data_folder
from engine.play.grading import grading
from engine.play.match import Match, Series, leaders_by
from engine.play.stakes import Bet
from engine.review.review import USUAL_STARS, Grade
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import fresh_seed
from engine.text import InputError, Text, _

MOST_OFFERED = 50


class KeptGame(msgspec.Struct, frozen=True):
    format: Literal[1]
    id: str  # begins with the time
    scenario: str  # JSON, which unlike this file may hold an infinity
    seats: tuple[int, ...]
    choices: tuple[int, ...]
    turns_left: int
    practice: bool = False
    challenge: str = ""
    name: str = ""
    rounds: int = 1
    earlier_winners: tuple[tuple[int, ...], ...] = ()
    level: str = ""  # its key
    earlier_hands: tuple[KeptGame, ...] = ()
    day: date | None = None


def fresh_id() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S%f}-{uuid.uuid4().hex[:8]}"


@dataclass
class Game:
    match: Match
    rounds: int = 1
    earlier_winners: tuple[tuple[int, ...], ...] = ()  # in each earlier round of the series
    challenge: Challenge | None = None
    name: str = ""
    id: str = field(default_factory=fresh_id)
    level: Level | None = None
    earlier_hands: tuple[Game, ...] = ()  # of that level
    day: date | None = None  # of the daily machine
    bet: Bet | None = None

    @classmethod
    def daily(cls, day: date) -> Game:
        return cls(Match(daily_scenario(day)), day=day)

    @property
    def hands(self) -> list[Match]:
        return [game.match for game in (*self.earlier_hands, self)]

    @classmethod
    def in_class(cls, challenge: Challenge, before: Game | None = None) -> Game:
        """Its first hand, or the one after that."""
        earlier = (*before.earlier_hands, before) if before else ()
        match = Match(challenge.hands[len(earlier)], opening=challenge.opening)
        game_id = before.id if before else fresh_id()
        return cls(match, challenge=challenge, id=game_id, level=challenge.level, earlier_hands=earlier)

    @property
    def choices(self) -> list[int]:
        return [lever for hand in self.hands for lever in hand.choices]

    @property
    def ladder_level(self) -> Level | None:
        """One that is played as a class round earns no stars on the ladder."""
        return None if self.challenge else self.level

    @property
    def has_next_hand(self) -> bool:
        return bool(self.level and len(self.hands) < len(self.level.lengths))

    @property
    def over(self) -> bool:
        return not (self.match.turns_left or self.has_next_hand)

    @property
    def scores(self) -> list[float]:
        """Of each player, over all the hands."""
        return [
            sum(hand.players[place].score for hand in self.hands) for place in range(len(self.match.players))
        ]

    @property
    def winners(self) -> list[int]:
        """Of the series once that is over, and until then of this round."""
        return self.series.leaders if self.rounds > 1 and self.series.over else leaders_by(self.scores)

    @property
    def ranked(self) -> bool:
        """Whether its score goes on a leaderboard."""
        return not (self.match.practice or self.level or self.day)

    @property
    def with_bet(self) -> bool:
        return not self.level or (self.level.rules.bet and not self.has_next_hand)

    def grading(self) -> Generator[tuple[Grade, ...]]:
        return grading(self.hands, self.level.rules.stars if self.level else USUAL_STARS)

    def awards(self, grade: Grade | None) -> list[Award]:
        """What the person has earned so far. A star passes a level, and so does a win."""
        stars, awards = grade.stars if grade else 0, []
        if self.level and self.ladder_level and self.over and (stars or self.winners == [0]):
            awards.append(Award("level", self.level.key, stars))
        if self.day and self.over:
            awards.append(Award("day", self.day.isoformat(), stars))
        return awards + ([Award("bet", self.id, self.bet.chips(self.match.best))] if self.bet else [])

    @property
    def series(self) -> Series:
        this_round = () if self.match.turns_left else (tuple(self.match.winners),)
        return Series(self.rounds, len(self.match.players), self.earlier_winners + this_round)

    @property
    def heading(self) -> Text | str:
        if self.level and self.level.lengths[1:]:
            return Text("Hand {number} of {hands}.", number=len(self.hands), hands=len(self.level.lengths))
        if self.day:
            return Text("The daily machine.")
        if self.rounds > 1:
            return Text(
                "Round {number} of {rounds}.", number=len(self.earlier_winners) + 1, rounds=self.rounds
            )
        return Text("Class round {tag}.", tag=self.challenge.tag) if self.challenge else ""

    def next_round(self) -> Game:
        match = Match(self.match.scenario.with_fresh_seed(), self.match.practice)
        return Game(match, self.rounds, self.series.winners)

    @cached_property
    def _scenario(self) -> str:
        return json.dumps(self.match.scenario.as_table())

    def kept(self) -> KeptGame:
        match = self.match
        return KeptGame(
            format=1,
            id=self.id,
            scenario=self._scenario,
            seats=tuple(match.seats),
            choices=tuple(match.choices),
            turns_left=match.turns_left + sum(self.level.lengths[len(self.hands) :] if self.level else ()),
            practice=match.practice,
            challenge=self.challenge.symbols if self.challenge else "",
            name=self.name,
            rounds=self.rounds,
            earlier_winners=self.earlier_winners,
            level=self.ladder_level.key if self.ladder_level else "",
            earlier_hands=tuple(replace(game, earlier_hands=()).kept() for game in self.earlier_hands),
            day=self.day,
        )


def dealing(level: Level, before: Game | None = None) -> Generator[Game | None]:
    """The level's first hand, or the one after that. Yields None while it works."""
    if before and before.challenge:
        yield Game.in_class(before.challenge, before)
        return
    earlier = (*before.earlier_hands, before) if before else ()
    match = yield from level.dealing(len(earlier), fresh_seed())
    yield Game(match, level=level, earlier_hands=earlier, id=before.id if before else fresh_id())


def restoring(kept: KeptGame, levels: Sequence[Level] = ()) -> Generator[Game | None]:
    """Replays the pulls. Yields None while it works."""
    level = next((level for level in levels if level.key == kept.level), None)
    if kept.level and not level:
        raise InputError(_("This match belongs to a level that is no longer here."))
    hands: list[Game] = []
    try:
        challenge = read_challenge(kept.challenge) if kept.challenge else None
        level = challenge.level if challenge else level
        for hand in (*kept.earlier_hands, kept):
            scenario = (
                challenge.hands[len(hands)] if challenge else scenario_from_table(json.loads(hand.scenario))
            )
            if sorted(hand.seats) != list(range(scenario.machine.levers)):
                raise ValueError
            match = Match(scenario, hand.practice, hand.seats, level.opening if level else ())
            for lever in hand.choices:
                match.pull(match.seats.index(lever))
                yield None
            hands.append(
                Game(
                    match,
                    hand.rounds,
                    hand.earlier_winners,
                    challenge,
                    hand.name,
                    kept.id,
                    level,
                    tuple(hands),
                    hand.day,
                )
            )
    except ValueError, AttributeError, IndexError, RecursionError:
        raise InputError(_("This match is damaged, and cannot be taken up again.")) from None
    yield hands[-1]


def games_folder() -> Path:
    return data_folder() / "games"


def kept_games() -> list[KeptGame]:
    """The oldest first. A file that cannot be read is left as it is."""
    games = []
    for path in sorted(games_folder().glob("*.json"))[-MOST_OFFERED:]:
        with suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
            kept = msgspec.json.decode(path.read_bytes(), type=KeptGame)
            games.append(msgspec.structs.replace(kept, id=path.stem))
    return games


def keep_game(kept: KeptGame) -> None:
    with blaming(games_folder()):
        games_folder().mkdir(parents=True, exist_ok=True)
    write_whole(games_folder() / f"{kept.id}.json", msgspec.json.encode(kept))


def forget_game(game_id: str) -> None:
    with suppress(OSError):
        (games_folder() / f"{game_id}.json").unlink()

"""A match with what surrounds it: its series, its class round and its player. It is kept on disk as it goes."""

import json
import uuid
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from engine.classroom.challenge import Challenge, read_challenge
from engine.files import blaming, write_whole
from engine.paths import data_folder
from engine.play.match import Match, Series
from engine.scenarios.reading import scenario_from_table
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

    @property
    def series(self) -> Series:
        this_round = () if self.match.turns_left else (tuple(self.match.winners),)
        return Series(self.rounds, len(self.match.players), self.earlier_winners + this_round)

    @property
    def heading(self) -> Text | str:
        if self.rounds > 1:
            return Text(
                "Round {number} of {rounds}.", number=len(self.earlier_winners) + 1, rounds=self.rounds
            )
        return Text("Class round {tag}.", tag=self.challenge.tag) if self.challenge else ""

    def next_round(self) -> "Game":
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
            turns_left=match.turns_left,
            practice=match.practice,
            challenge=self.challenge.symbols if self.challenge else "",
            name=self.name,
            rounds=self.rounds,
            earlier_winners=self.earlier_winners,
        )


def restoring(kept: KeptGame) -> Generator[Game | None, None, None]:
    """Replays the pulls. Yields None while it works."""
    try:
        challenge = read_challenge(kept.challenge) if kept.challenge else None
        scenario = challenge.scenario if challenge else scenario_from_table(json.loads(kept.scenario))
        if sorted(kept.seats) != list(range(scenario.machine.levers)):
            raise ValueError
        match = Match(scenario, kept.practice, kept.seats)
        for lever in kept.choices:
            match.pull(match.seats.index(lever))
            yield None
    except (ValueError, AttributeError, RecursionError):
        raise InputError(_("This match is damaged, and cannot be taken up again.")) from None
    yield Game(match, kept.rounds, kept.earlier_winners, challenge, kept.name, kept.id)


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

"""Saved matches, in SQLite. Each call is one transaction on its own connection."""

import hashlib
import json
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from pathlib import Path

from engine.paths import data_folder
from engine.play.match import Match, match_scenario
from engine.scenarios.scenario import Scenario
from engine.text import InputError, _

VERSION = 1
SCHEMA = (
    """CREATE TABLE IF NOT EXISTS matches (
        id TEXT PRIMARY KEY, played TEXT NOT NULL, player TEXT NOT NULL, score REAL NOT NULL,
        pulls INTEGER NOT NULL, par REAL NOT NULL, regret REAL NOT NULL, board TEXT NOT NULL,
        machine TEXT NOT NULL, opponents TEXT NOT NULL, choices TEXT NOT NULL, seats TEXT NOT NULL,
        scenario TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS ranking ON matches (board, score - par DESC, score DESC, played)",
    f"PRAGMA user_version = {VERSION}",
)
LONGEST_NAME = 40
BUSY_SECONDS = 2


class DamagedScoresError(InputError):
    """The file has been set aside, so the next call starts a new one."""


@dataclass(frozen=True)
class Saved:
    id: str
    played: str  # local time, in ISO 8601
    player: str
    score: float
    pulls: int
    par: float  # Thompson sampling's score on the same machine and luck
    regret: float
    board: str  # equal for matches that can be compared
    machine: str
    opponents: str  # JSON, like the rest
    choices: str
    seats: str
    scenario: str


COLUMNS = [column.name for column in fields(Saved)]


def board_of(scenario: Scenario) -> str:
    """The same kind of machine and the same length. The story, the luck and the opponents may differ."""
    scenario = match_scenario(scenario)
    aside = ("story", "names", "trials")
    machine = {key: value for key, value in scenario.machine.as_table().items() if key not in aside}
    return hashlib.sha256(
        json.dumps([machine, scenario.pulls, scenario.batch], sort_keys=True).encode()
    ).hexdigest()[:16]


def saved_from(match: Match, player: str = "", match_id: str = "") -> Saved:
    scenario = match.scenario
    opponents = dict(zip(scenario.labels(), (opponent.score for opponent in match.opponents), strict=True))
    return Saved(
        id=match_id or uuid.uuid4().hex,
        played=datetime.now().astimezone().isoformat(timespec="seconds"),
        player=tidy_name(player),
        score=match.you.score,
        pulls=match.turns,
        par=match.par.score,
        regret=match.you.regrets[-1],
        board=board_of(scenario),
        machine=scenario.title,
        opponents=json.dumps(opponents, ensure_ascii=False),
        choices=json.dumps(match.choices),
        seats=json.dumps(match.seats),
        scenario=json.dumps(scenario.as_table()),
    )


def tidy_name(name: str) -> str:
    return " ".join(name.encode(errors="replace").decode().split())[:LONGEST_NAME]


def scores_path() -> Path:
    return data_folder() / "scores.sqlite"


@contextmanager
def database(writing: bool) -> Iterator[sqlite3.Connection | None]:
    """None if there is nothing to read yet."""
    path = scores_path()
    try:
        if not writing and not path.exists():
            yield None
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        with (
            closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as connection,
            connection,
        ):
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(
                    _("{file}: These scores are from a newer Leverlab, and are left alone.", file=path)
                )
            for statement in SCHEMA if writing and version == 0 else ():
                connection.execute(statement)
            yield connection if writing or version else None
    except (sqlite3.Error, OSError) as error:
        damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in damage:
            set_aside(path)
        raise InputError(
            _("{file}: The scores cannot be used just now: {cause}.", file=path, cause=error)
        ) from error


def set_aside(path: Path) -> None:
    """Raises if it succeeds, to say so."""
    aside = path.with_name(f"scores-damaged-{datetime.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}.sqlite")
    with suppress(OSError):
        path.rename(aside)
        with suppress(OSError):
            Path(f"{path}-journal").rename(f"{aside}-journal")
        raise DamagedScoresError(
            _("The scores file was damaged. It is kept as {file}, and a new one is begun.", file=aside)
        )


def save(match: Saved) -> None:
    """Saving the same match again changes only its player's name."""
    places = ", ".join(f":{column}" for column in COLUMNS)
    with database(writing=True) as connection:
        assert connection
        connection.execute(
            f"INSERT INTO matches VALUES ({places}) ON CONFLICT (id) DO UPDATE SET player = :player",
            asdict(match),
        )


def leaderboard(board: str, since: str = "", most: int = 10) -> list[Saved]:
    """Furthest above par first, as that evens out a generous machine and good luck."""
    query = "SELECT * FROM matches WHERE board = ? AND played >= ? ORDER BY score - par DESC, score DESC, played LIMIT ?"
    with database(writing=False) as connection:
        return [Saved(*row) for row in connection.execute(query, (board, since, most))] if connection else []


def everything() -> list[Saved]:
    with database(writing=False) as connection:
        return (
            [Saved(*row) for row in connection.execute("SELECT * FROM matches ORDER BY rowid")]
            if connection
            else []
        )

"""The file of scores and awards, in SQLite. Each use is one transaction on its own connection."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from engine.paths import data_folder
from engine.text import InputError, _

VERSION = 2  # it added the awards
SCHEMA = (
    """CREATE TABLE IF NOT EXISTS matches (
        id TEXT PRIMARY KEY, played TEXT NOT NULL, player TEXT NOT NULL, score REAL NOT NULL,
        pulls INTEGER NOT NULL, par REAL NOT NULL, regret REAL NOT NULL, board TEXT NOT NULL,
        machine TEXT NOT NULL, opponents TEXT NOT NULL, choices TEXT NOT NULL, seats TEXT NOT NULL,
        scenario TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS ranking ON matches (board, score - par DESC, score DESC, played)",
    """CREATE TABLE IF NOT EXISTS awards (
        kind TEXT NOT NULL, name TEXT NOT NULL, points INTEGER NOT NULL, PRIMARY KEY (kind, name))""",
    f"PRAGMA user_version = {VERSION}",
)
BUSY_SECONDS = 2


class DamagedScoresError(InputError):
    """The file has been set aside, so the next call starts a new one."""


def scores_path() -> Path:
    return data_folder() / "scores.sqlite"


@contextmanager
def database(writing: bool, since: int = 1) -> Iterator[sqlite3.Connection | None]:
    """None if there is nothing to read yet. `since` is the version that brought the table in question."""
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
            for statement in SCHEMA if writing and version < VERSION else ():
                connection.execute(statement)
            yield connection if writing or version >= since else None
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

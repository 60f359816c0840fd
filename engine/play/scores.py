"""Saved matches, and their leaderboards."""

import hashlib
import json
import unicodedata
import uuid
from dataclasses import asdict, dataclass, fields
from datetime import datetime

from engine.play.database import database
from engine.play.match import Match, match_scenario
from engine.scenarios.scenario import Scenario

LONGEST_NAME = 40
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # blanks that count as letters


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
        json.dumps(
            [machine, scenario.pulls, scenario.batch, *(scenario.lateness or ())], sort_keys=True
        ).encode()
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
    """Without letters that cannot be seen, or that turn the text round."""
    spaced = " ".join(name.encode(errors="replace").decode().split())
    seen = "".join(
        each for each in spaced if unicodedata.category(each) not in ("Cc", "Cf") and each not in FILLERS
    )
    return " ".join(seen.split())[:LONGEST_NAME]


def save(match: Saved) -> None:
    """Saving the same match again changes only its player's name."""
    places = ", ".join(f":{column}" for column in COLUMNS)
    with database(writing=True) as connection:
        assert connection
        connection.execute(
            f"INSERT INTO matches VALUES ({places}) ON CONFLICT (id) DO UPDATE SET player = :player",
            asdict(match),
        )


def leaderboard(board: str, since: str = "", most: int = 10, named_only: bool = False) -> list[Saved]:
    """Furthest above par first, as that evens out a generous machine and good luck."""
    query = """SELECT * FROM matches WHERE board = ? AND played >= ? AND length(player) >= ?
        ORDER BY score - par DESC, score DESC, played LIMIT ?"""
    with database(writing=False) as connection:
        return (
            [Saved(*row) for row in connection.execute(query, (board, since, named_only, most))]
            if connection
            else []
        )


def everything() -> list[Saved]:
    with database(writing=False) as connection:
        return (
            [Saved(*row) for row in connection.execute("SELECT * FROM matches ORDER BY rowid")]
            if connection
            else []
        )

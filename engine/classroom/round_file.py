"""The codes that a round has taken in, kept on disk."""

from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.result_code import attempt_in
from engine.files import blaming, write_whole
from engine.paths import data_folder
from engine.text import InputError, _

Reason = Literal["typo", "newer", "other round", "repeat", "duplicate"]  # stored rounds may hold the last


class Flag(msgspec.Struct, frozen=True):
    reason: Reason
    who: str  # a name, or the words around a code that cannot be read
    line: int


class Stored(msgspec.Struct, frozen=True):
    format: Literal[1]
    challenge: str
    started: str
    results: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()  # from the latest paste
    phones: dict[str, str] = msgspec.field(
        default_factory=dict
    )  # a result code for each player's id in the room
    under_way: bool = False  # until the presenter ends it

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys((*self.results, *self.phones.values())))


def rounds_folder() -> Path:
    return data_folder() / "rounds"


def saved_rounds() -> list[Path]:
    """The newest first. The names begin with the time."""
    return sorted(rounds_folder().glob("*.json"), reverse=True)


def round_name(path: Path) -> str:
    """Its date and time, and the last group of its code."""
    return f"{path.stem[:16].replace('.', ':')}  {path.stem[-4:]}"


def begin_round(challenge: Challenge) -> tuple[Path, Stored]:
    now = datetime.now()
    stored = Stored(1, challenge.symbols, now.isoformat(" ", "minutes"), under_way=True)
    return rounds_folder() / f"{now:%Y-%m-%d %H.%M.%S.%f} {challenge.tag}.json", stored


def round_of(challenge: Challenge) -> tuple[Path, Stored]:
    """As it was kept, or afresh if this computer has not seen it."""
    for path in saved_rounds():
        if path.stem.endswith(challenge.tag) and (stored := load_round(path)).challenge == challenge.symbols:
            return path, stored
    return begin_round(challenge)


def load_round(path: Path) -> Stored:
    with blaming(path):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=Stored)
            challenge = read_challenge(stored.challenge)
            for symbols in stored.codes:
                attempt_in(challenge, symbols)
        except ValueError, RecursionError, msgspec.MsgspecError:
            raise InputError(
                _("This round is damaged, or from a newer Leverlab. It is left as it is.")
            ) from None
    return stored


def save_round(path: Path, stored: Stored) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, msgspec.json.format(msgspec.json.encode(stored)))

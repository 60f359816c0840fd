"""Everything that the phones have done, a line at a time, so that a new server can take over where one died."""

import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from engine.files import SYSTEM_FAULTS
from engine.paths import data_folder

KEY_LETTERS, KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 6  # none looks like another
KEPT_SECONDS = 12 * 3600


class Opened(Struct, tag=True):
    format: Literal[1]
    key: str  # in the link
    secret: str  # never leaves this computer


class Joined(Struct, tag=True):
    player: str
    token: str
    name: str


class Named(Struct, tag=True):
    player: str
    name: str
    locked: bool = False  # by the presenter


class Left(Struct, tag=True):
    player: str


class Pulled(Struct, tag=True):
    player: str
    round: str
    seat: int


class Voted(Struct, tag=True):
    player: str
    question: str
    answer: int


Event = Joined | Named | Left | Pulled | Voted
DECODER = msgspec.json.Decoder(Opened | Event)


def journal_path() -> Path:
    return data_folder() / "room.jsonl"


def last_room() -> list[Opened | Event]:
    """The lines of the last room, if it is recent. One that a crash tore is skipped."""
    lines: list[Opened | Event] = []
    with suppress(OSError):
        if time.time() - journal_path().stat().st_mtime < KEPT_SECONDS:
            for line in journal_path().read_bytes().splitlines():
                with suppress(msgspec.MsgspecError, ValueError, RecursionError):
                    lines.append(DECODER.decode(line))
    return lines if lines and isinstance(lines[0], Opened) else []


def people_in_last_room() -> int:
    lines = last_room()
    return sum(isinstance(line, Joined) - isinstance(line, Left) for line in lines)


class Journal:
    def __init__(self, afresh: bool) -> None:
        lines = [] if afresh else last_room()
        key = "".join(secrets.choice(KEY_LETTERS) for _letter in range(KEY_LENGTH))
        self.opened = next(
            (line for line in lines if isinstance(line, Opened)), Opened(1, key, secrets.token_hex(16))
        )
        self.earlier = [line for line in lines if not isinstance(line, Opened)]
        self.fault = ""
        self._begun, self._unwritten = bool(lines), b"" if lines else b"\n" + msgspec.json.encode(self.opened)
        self._size = journal_path().stat().st_size if lines else 0

    def write(self, event: Event | None = None) -> None:
        """Before the phone hears back. On a full disk the room goes on, and the lines wait in memory."""
        self._unwritten += b"\n" + msgspec.json.encode(event) if event else b""
        try:
            journal_path().parent.mkdir(parents=True, exist_ok=True)
            with journal_path().open("r+b" if self._begun else "wb") as file:
                file.seek(self._size)  # over whatever a failed attempt left, so that no line comes twice
                file.write(self._unwritten)
        except OSError as error:
            self.fault = f"{journal_path()}: {SYSTEM_FAULTS.get(error.errno, error.strerror)}"
        else:
            self._begun, self._size, self._unwritten, self.fault = (
                True,
                self._size + len(self._unwritten),
                b"",
                "",
            )

"""What the app remembers between launches. Losing it loses nothing that matters."""

import logging
from typing import Literal

import msgspec

from engine.files import write_whole
from engine.paths import data_folder
from engine.text import InputError

log = logging.getLogger(__name__)


class Settings(msgspec.Struct):
    format: Literal[1] = 1
    theme: Literal["dark", "light"] = "dark"
    language: Literal["", "en", "zh"] = ""  # empty follows the system
    still: bool = False
    muted: bool = False
    welcomed: bool = False
    pulls_per_second: float = 1.0
    geometry: bytes = b""
    folder: str = ""

    @classmethod
    def load(cls) -> Settings:
        try:
            return msgspec.json.decode((data_folder() / "settings.json").read_bytes(), type=cls)
        except OSError, ValueError, RecursionError, msgspec.MsgspecError:
            return cls()

    def save(self) -> None:
        try:
            data_folder().mkdir(parents=True, exist_ok=True)
            write_whole(data_folder() / "settings.json", msgspec.json.format(msgspec.json.encode(self)))
        except (OSError, InputError) as error:
            log.warning("The settings were not saved: %s", error)

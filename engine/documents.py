"""Any file that Leverlab saves, and can open again."""

from pathlib import Path

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, open_challenge
from engine.ladder.level import Level, open_level
from engine.lessons.lesson import Lesson, open_lesson
from engine.scenarios.file import Opened, open_file
from engine.text import InputError, _

Document = Opened | Lesson | Level | Challenge


def read_document(path: Path) -> Document:
    if path.suffix.lower() == CHALLENGE_SUFFIX:
        return open_challenge(path)
    try:
        opened = open_file(path)
    except InputError as error:
        if path.suffix.lower() == ".toml" or not path.is_file():
            raise
        kinds = _("Leverlab opens scenarios, runs, lessons and levels (.toml), challenges and spreadsheets.")
        raise InputError(f"{error} {kinds}") from error
    if opened.wrapped_in == "level":
        return open_level(path)
    return open_lesson(path) if opened.wrapped_in else opened

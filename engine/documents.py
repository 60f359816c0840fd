"""Any file that Leverlab saves, and can open again."""

from pathlib import Path

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, open_challenge
from engine.course import Course, open_course
from engine.files import blaming
from engine.ladder.level import Level, open_level
from engine.lessons.lesson import Lesson, open_lesson
from engine.scenarios.file import Opened, opened_from_table
from engine.scenarios.tables import read_toml
from engine.text import InputError, _

Document = Opened | Lesson | Level | Course | Challenge


def read_document(path: Path) -> Document:
    if path.suffix.lower() == CHALLENGE_SUFFIX:
        return open_challenge(path)
    try:
        with blaming(path):
            table = read_toml(path)
            opened = None if "course" in table else opened_from_table(table)
    except InputError as error:
        if path.suffix.lower() == ".toml" or not path.is_file():
            raise
        kinds = _(
            "Leverlab opens scenarios, runs, lessons, levels and courses (.toml), challenges and spreadsheets."
        )
        raise InputError(f"{error} {kinds}") from error
    if not opened:
        return open_course(path)
    if opened.wrapped_in == "level":
        return open_level(path)
    return open_lesson(path) if opened.wrapped_in else opened

"""Any file that Leverlab saves, and can open again."""

from pathlib import Path

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, open_challenge
from engine.lessons.lesson import Lesson, open_lesson
from engine.scenarios.file import Opened, open_file

Document = Opened | Lesson | Challenge


def read_document(path: Path) -> Document:
    if path.suffix.lower() == CHALLENGE_SUFFIX:
        return open_challenge(path)
    opened = open_file(path)
    return open_lesson(path) if opened.is_lesson else opened

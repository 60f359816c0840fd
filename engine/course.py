"""A course file: lessons, levels and rounds in order, with speaker notes and times."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct

from engine.classroom.challenge import Challenge, level_challenge, new_challenge
from engine.files import blaming
from engine.ladder.level import Level, level_files, open_level
from engine.lessons.lesson import Lesson, Sentence, lesson_files, open_lesson
from engine.own_files import adopt, own_files
from engine.paths import ASSETS, data_folder
from engine.play.setup import for_a_match
from engine.readable import Readable
from engine.report import page_of
from engine.scenarios.bundled import BUNDLED, BUNDLED_FOLDER, title_of
from engine.scenarios.file import open_file
from engine.scenarios.scenario import Format, Scenario
from engine.scenarios.tables import check_format, from_table, read_toml, wanted
from engine.text import InputError, Text, _, short, suggestion

FOLDER = ASSETS / "courses"
Subject = Lesson | Level | Scenario | str  # the last is a slide of words
# For each key: where its own files are kept, the bundled ones, and how to open one
KINDS: dict[str, tuple[str, Callable[[], Mapping[str, Path]], Callable[[Path], Subject]]] = {
    "lesson": ("lessons", lesson_files, open_lesson),
    "level": ("levels", level_files, open_level),
    "round": (
        "scenarios",
        lambda: {name: BUNDLED_FOLDER / f"{name}.toml" for name in BUNDLED},
        lambda path: for_a_match(open_file(path).trial.scenario),
    ),
}


class CourseFile(Struct):
    course: Annotated[dict[str, Any], wanted(Text("a [course] table"))]
    step: Annotated[tuple[Any, ...], wanted(Text("1 to 100 [[step]] tables"), min_length=1, max_length=100)]
    format: Format = 1


class Heading(Struct):
    title: Sentence


class StepTable(Struct, frozen=True):
    lesson: Sentence = ""
    level: Sentence = ""
    round: Sentence = ""
    say: Sentence = ""
    title: Sentence = ""
    notes: Annotated[str, wanted(Text("text in quotes"), max_length=4000)] = ""
    minutes: Annotated[float, wanted(Text("a number from 0 to 600"), ge=0, le=600)] = 0


@dataclass(frozen=True, eq=False)
class Step:
    subject: Subject
    table: StepTable
    source: tuple[Path, str] | None = None  # its file, and the folder for a copy

    def fresh_challenge(self) -> Challenge | None:
        if isinstance(self.subject, Level):
            return level_challenge(self.subject)
        return new_challenge(self.subject) if isinstance(self.subject, Scenario) else None


@dataclass(frozen=True, eq=False)
class Course:
    name: str
    steps: tuple[Step, ...]
    path: Path

    @property
    def bundled(self) -> bool:
        return self.path.parent == FOLDER

    def words(self, text: str) -> Text | str:
        return Text(text) if self.bundled and text else text

    @property
    def title(self) -> Text | str:
        return self.words(self.name)

    @property
    def starts(self) -> list[float]:
        """The minute at which each step should begin, and last the end."""
        return [0, *accumulate(step.table.minutes for step in self.steps)]

    def title_of(self, step: Step) -> Text | str:
        if step.table.title or isinstance(step.subject, str):
            return self.words(step.table.title)
        if isinstance(step.subject, Lesson):
            return step.subject.title
        return Text(
            "Round: {title}",
            title=step.subject.title if isinstance(step.subject, Level) else title_of(step.subject),
        )

    def texts(self) -> Iterator[str]:
        """All that a translator needs."""
        yield self.name
        yield from (
            text
            for step in self.steps
            for text in (step.table.title, step.table.say, step.table.notes)
            if text
        )

    def run_sheet(self) -> str:
        """A web page to print."""
        rows = [
            (short(start), str(self.title_of(step)), str(self.words(step.table.notes)))
            for start, step in zip(self.starts, self.steps, strict=False)
        ]
        table = Readable([_("Minute"), _("Step"), _("Notes")], len(rows), rows.__getitem__, names=-1)
        return page_of(str(self.title), _("{minutes} minutes", minutes=short(self.starts[-1])), table)

    def adopt(self) -> None:
        """It joins the list, with the files that it names."""
        for source in filter(None, (*(step.source for step in self.steps), (self.path, "courses"))):
            adopt(*source)


def bundled_courses() -> list[Course]:
    return [open_course(path) for path in sorted(FOLDER.glob("*.toml"))]


def own_courses() -> list[Course]:
    return own_files("courses", open_course)


def open_course(path: Path) -> Course:
    with blaming(path):
        check_format(table := read_toml(path), 1)
        top = from_table(CourseFile, table)
        steps = []
        for number, step in enumerate(top.step, 1):
            with blaming(f"step[{number}]"):
                steps.append(step_from(from_table(StepTable, step), path.parent))
        return Course(from_table(Heading, top.course, "course").title, tuple(steps), path)


def step_from(table: StepTable, folder: Path) -> Step:
    keys = [key for key in (*KINDS, "say") if getattr(table, key)]
    if len(keys) != 1:
        raise InputError(_("A step needs exactly one of “lesson”, “level”, “round” and “say”."))
    if table.say:
        return Step(table.say, table)
    name, (kept_in, bundled, opener) = getattr(table, keys[0]), KINDS[keys[0]]
    if name in bundled():
        return Step(opener(bundled()[name]), table)
    # A file on another computer would make opening a course connect out.
    if Path(name).anchor or name.startswith(("\\", "/")) or "\0" in name:
        raise InputError(_("“{name}” must be given from the course's own folder.", name=name))
    for path in (
        path for path in (folder / name, data_folder() / kept_in / Path(name).name) if path.is_file()
    ):
        return Step(opener(path), table, (path, kept_in))
    raise InputError(
        _(
            "{name}: There is no such file beside the course. {hint}",
            name=name,
            hint=suggestion(name, bundled()),
        )
    )

"""A lesson file is a scenario with a `[lesson]` table."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct

from engine.files import blaming
from engine.lessons.maths import typeset
from engine.many_runs.metrics import METRICS
from engine.own_files import own_files
from engine.paths import ASSETS
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.scenarios.tables import from_table, read_toml, wanted
from engine.scenarios.trial import MOST_RACERS, Trial
from engine.text import InputError, Text, _, suggestion

FOLDER = ASSETS / "lessons"
BEST_VALUE = "best_value"  # of a sweep: the one with the least regret
PLACEHOLDER = re.compile(r"\{(\w+)(?:\.(\d{1,3}))?\}")

Sentence = Annotated[str, wanted(Text("text in quotes, up to 600 characters"), max_length=600)]
Place = Annotated[int, wanted(Text("a whole number from 1"), ge=1)]
Switch = Annotated[bool, wanted(Text("true or false"))]


Plot = Literal["levers", "estimates", "history", "pulls", "regret"]
PlotKey = Annotated[Plot, wanted(Text('"levers", "estimates", "history", "pulls" or "regret"'))]


class Answer(Struct, frozen=True):
    """It is right if its `policy` does best; or, with no policy, if the measure is `below` this."""

    text: Sentence
    policy: Place = 0
    below: Annotated[float, wanted(Text("a number"))] = float("inf")


class Picture(Struct, frozen=True, kw_only=True):
    """One plot of the single run, at one pull."""

    plot: PlotKey = "regret"
    at: Annotated[int, wanted(Text("the number of a pull in the run"), ge=0, le=MOST_PULLS)] = MOST_PULLS
    policy: Place = 1  # the one on the levers
    reveal: Switch = False


class Show(Picture, frozen=True, kw_only=True):
    """A slide before the vote."""

    text: Sentence
    title: Sentence = ""
    maths: Sentence = ""
    formula: Sentence = ""


class Script(Struct, frozen=True):
    question: Sentence
    answer: Annotated[
        tuple[Any, ...], wanted(Text("2 to 5 [[lesson.answer]] tables"), min_length=2, max_length=5)
    ]
    measure: Annotated[str, wanted(Text('the name of a measure, such as "regret.1"'))]
    finding: Sentence
    explanation: Sentence
    expected: Place  # the answer that the explanation argues for
    maths: Sentence = ""  # LaTeX
    formula: Sentence = ""  # plain words
    show: Annotated[tuple[Any, ...], wanted(Text("up to 8 [[lesson.show]] tables"), max_length=8)] = ()
    why: Annotated[dict[str, Any] | None, wanted(Text("a [lesson.why] table"))] = None
    plot: PlotKey = "regret"
    watching: Place = 1
    stops: Annotated[tuple[Place, ...], wanted(Text("up to 8 numbers of pulls"), max_length=8)] = ()
    curve: Annotated[
        Literal["regret", "reward", "best_share"], wanted(Text('"regret", "reward" or "best_share"'))
    ] = "regret"
    watch_for: Sentence = ""
    task: Sentence = ""  # what to try by oneself
    try_in: Annotated[Literal["watch", "compare"], wanted(Text('"watch" or "compare"'))] = "watch"
    play_first: Switch = False
    reveal: Switch = False
    log_time: Switch = False
    seconds: Annotated[float, wanted(Text("a number from 1 to 600"), ge=1, le=600)] = 12
    slow_start: Annotated[int, wanted(Text("a whole number from 0 to 100"), ge=0, le=100)] = 0
    freeze_after: Annotated[int, wanted(Text("the number of a pull in the run"), ge=0, le=MOST_PULLS)] = 0


@dataclass(frozen=True)
class Lesson:
    scenario: Scenario
    script: Script
    answers: tuple[Answer, ...]
    bundled: bool
    shows: tuple[Show, ...] = ()
    why: Picture = field(default_factory=Picture)
    path: Path | None = None

    def words(self, text: str) -> Text | str:
        """Only the bundled lessons have translations."""
        return Text(text) if self.bundled and text else text

    @property
    def title(self) -> Text | str:
        return self.words(self.scenario.title)

    @property
    def trial(self) -> Trial:
        return Trial(
            self.scenario, frozen_after=self.script.freeze_after or None, lead=self.script.watching - 1
        )

    @property
    def to_try(self) -> Trial:
        """Without the policies' sweeps, which would overrule the sliders."""
        entries = tuple(replace(entry, sweep=None) for entry in self.scenario.entries)
        return Trial(replace(self.scenario, entries=entries))

    def texts(self) -> list[str]:
        """All that a translator needs."""
        script, labels = self.script, [str(entry.label) for entry in self.scenario.entries]
        prose = (
            script.question,
            script.watch_for,
            script.finding,
            script.explanation,
            script.formula,
            script.task,
            *(text for show in self.shows for text in (show.title, show.text, show.formula)),
        )
        return [
            text
            for text in (self.scenario.title, *prose, *(answer.text for answer in self.answers), *labels)
            if text
        ]

    def reseeded(self, seed: int) -> Lesson:
        return replace(self, scenario=replace(self.scenario, seed=seed))


def lesson_files() -> dict[str, Path]:
    """The bundled ones, by their names without the number."""
    return {path.stem.partition("-")[2]: path for path in sorted(FOLDER.glob("*.toml"))}


def bundled_lessons() -> list[Lesson]:
    return list(map(open_lesson, lesson_files().values()))


def open_lesson(path: Path) -> Lesson:
    with blaming(path):
        return replace(lesson_from_table(read_toml(path), bundled=path.parent == FOLDER), path=path)


def own_lessons() -> list[Lesson]:
    return own_files("lessons", open_lesson)


def lesson_from_table(table: dict[str, Any], bundled: bool = False) -> Lesson:
    scenario = scenario_from_table({key: value for key, value in table.items() if key != "lesson"})
    script = from_table(Script, table.get("lesson"), "lesson")
    answers = tuple(
        from_table(Answer, answer, f"lesson.answer[{n}]") for n, answer in enumerate(script.answer, 1)
    )
    shows = tuple(from_table(Show, show, f"lesson.show[{n}]") for n, show in enumerate(script.show, 1))
    why = from_table(Picture, script.why or {"reveal": script.reveal}, "lesson.why")
    check_references(scenario, script, answers)
    racers = min(MOST_RACERS, len(scenario.entries))
    if max(script.watching, why.policy, *(show.policy for show in shows)) > racers:
        raise InputError(_("“{key}” must be no more than {last:,}.", key="watching, policy", last=racers))
    for maths in () if bundled else filter(None, (script.maths, *(show.maths for show in shows))):
        typeset(maths)  # refuses what cannot be drawn
    if bundled:
        entries = tuple(
            replace(entry, label=Text(str(entry.label))) if entry.label else entry
            for entry in scenario.entries
        )
        scenario = replace(scenario, entries=entries)
    return Lesson(scenario, script, answers, bundled, shows, why)


def check_references(scenario: Scenario, script: Script, answers: tuple[Answer, ...]) -> None:
    contest = [bool(answer.policy) for answer in answers]
    limits = [answer.below for answer in answers]
    if not all(contest) and (any(contest) or limits != sorted(set(limits)) or limits[-1] != float("inf")):
        raise InputError(_("Give every answer a “policy”, or every answer but the last a rising “below”."))
    if not (asked := PLACEHOLDER.fullmatch(f"{{{script.measure}}}")):
        raise InputError(
            _(
                "There is no measure “{name}”. {hint}",
                name=script.measure,
                hint=suggestion(script.measure, METRICS),
            )
        )
    places = [
        ("lesson.expected", script.expected, len(answers)),
        ("lesson.freeze_after", script.freeze_after, scenario.pulls),
    ]
    places += [("lesson.answer.policy", answer.policy, len(scenario.entries)) for answer in answers]
    for found in (asked, *PLACEHOLDER.finditer(script.finding)):
        if found[1] == BEST_VALUE:
            if not scenario.entries[0].sweep or any(contest) or asked[1] != BEST_VALUE:
                raise InputError(
                    _(
                        "“best_value” needs a sweep in the first policy, answers with “below”, and to be the measure."
                    )
                )
        elif found[1] not in METRICS:
            raise InputError(
                _("There is no measure “{name}”. {hint}", name=found[1], hint=suggestion(found[1], METRICS))
            )
        places.append((found[0], int(found[2] or 1) or len(scenario.entries) + 1, len(scenario.entries)))
    for key, place, last in places:
        if place > last:
            raise InputError(_("“{key}” must be no more than {last:,}.", key=key, last=last))

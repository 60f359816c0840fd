"""One lesson, step by step: the idea, question, one run, many runs, verdict, explanation."""

import uuid
from collections.abc import Sequence
from math import inf
from typing import Literal

from msgspec.structs import asdict

from engine.lessons.lesson import BEST_VALUE, Lesson, Show
from engine.lessons.verdict import Verdict
from engine.many_runs.comparison import Comparison
from engine.many_runs.study import Study
from engine.many_runs.sweeps import has_study
from engine.room.messages import Question, Status
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import fresh_seed
from engine.text import LANGUAGES, Joined, Text, speaking

Step = Literal["show", "question", "levers", "curves", "study", "verdict", "explanation"]
STEP_NAMES: dict[Step, Text] = {
    "show": Text("The idea"),
    "question": Text("Question"),
    "levers": Text("One run"),
    "curves": Text("Many runs"),
    "study": Text("Parameter study"),
    "verdict": Text("Verdict"),
    "explanation": Text("Why"),
}
REPEATS: dict[Step, Text] = {
    "curves": Text("The same experiment, {runs:,} times over."),
    "study": Text("The same experiment at several settings, {runs:,} times at each."),
}
SLOW_SPEED = 2  # pulls a second


def steps_of(lesson: Lesson) -> list[Step]:
    """The experiment that settles the question comes last, so that the verdict stands over it."""
    many: list[Step] = ["study"] if has_study(lesson.scenario) else []
    if lesson.script.measure != BEST_VALUE:
        many.append("curves")
    shows: list[Step] = ["show"] * len(lesson.shows)
    return [*shows, "question", "levers", *many, "verdict", "explanation"]


class LessonSession:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self._steps, self._place = lesson, steps_of(lesson), 0
        self.prediction: int | None = None  # the room's answer, by a show of hands
        self.votes: Sequence[int] = ()  # from the phones, for each answer
        self._id = uuid.uuid4().hex[:12]
        self._comparison: Comparison | None = None
        self._study: Study | None = None

    @property
    def step(self) -> Step:
        return self._steps[self._place]

    @property
    def picture(self) -> Step:
        """The verdict is shown over the experiment that it comes from."""
        return self._steps[self._place - 1] if self.step == "verdict" else self.step

    @property
    def shows_an_experiment(self) -> bool:
        return self.step not in ("show", "question", "explanation")

    @property
    def slide(self) -> Show | None:
        """The words and the picture of a step that explains."""
        if self.step == "show":
            return self.lesson.shows[self._place]
        script = self.lesson.script
        if self.step != "explanation":
            return None
        return Show(
            **asdict(self.lesson.why), text=script.explanation, maths=script.maths, formula=script.formula
        )

    @property
    def question(self) -> Question | None:
        """For the phones. Its votes close when the experiment begins."""
        if self.step == "show":
            return None
        texts, words = [self.lesson.script.question, *(answer.text for answer in self.lesson.answers)], {}
        for code in LANGUAGES:
            with speaking(code):
                words[code] = [str(self.lesson.words(text)) for text in texts]
        known = self.verdict if self.step in ("verdict", "explanation") else None
        return Question(self._id, words, self.step == "question", known.answer if known else None)

    def take_votes(self, status: Status) -> None:
        if status.question == self._id:
            self.votes = status.votes

    def next_stop(self, pull: int) -> int:
        """Of the single run: where it waits for the presenter."""
        return min(
            stop
            for stop in (*self.lesson.script.stops, self.lesson.trial.length, MOST_PULLS * 2)
            if stop > pull
        )

    @property
    def needs_comparison(self) -> bool:
        return self.step in ("curves", "verdict")

    @property
    def needs_study(self) -> bool:
        return self.picture == "study"

    @property
    def progress(self) -> Text:
        name = STEP_NAMES[self.step]
        return Text("{step}: {number} of {steps}", step=name, number=self._place + 1, steps=len(self._steps))

    @property
    def verdict(self) -> Verdict | None:
        """None until the experiment has run to its end."""
        if self._comparison and (self._study or self.lesson.script.measure != BEST_VALUE):
            return Verdict(self.lesson, self._comparison, self._study)
        return None

    @property
    def headline(self) -> Text | str:
        if not (verdict := self.verdict):
            return "…"
        answers = [self.lesson.words(answer.text) for answer in self.lesson.answers]
        answer = answers[verdict.answer]
        if any(self.votes):
            right, voters = self.votes[verdict.answer], sum(self.votes)
            return Text(
                "{answer} ({right:,} of {voters:,} said so)", answer=answer, right=right, voters=voters
            )
        if self.prediction is None:
            return answer
        if self.prediction == verdict.answer:
            return Text("{answer}. You were right.", answer=answer)
        return Text("{answer}. You said “{guess}”.", answer=answer, guess=answers[self.prediction])

    def caption(self, outlook: Text | str = "") -> Text | str:
        """`outlook` says how long the runs will still take."""
        lesson = self.lesson
        if self.step == "verdict" and (verdict := self.verdict):
            return Joined(verdict, "" if verdict.as_expected else Text("That is unusual; try fresh luck."))
        if self.picture in REPEATS:
            return Joined(REPEATS[self.picture].filled(runs=lesson.scenario.runs), outlook)
        return lesson.words(lesson.script.watch_for) or STEP_NAMES[self.step]

    def speed_at(self, pull: int) -> float:
        """Of the single run, in pulls a second."""
        script = self.lesson.script
        if pull < script.slow_start:
            return SLOW_SPEED
        gathering = (
            SLOW_SPEED * 2 ** (1 + (pull - script.slow_start) // 8).bit_length() if script.slow_start else inf
        )
        return min(gathering, max(0.5, self.lesson.trial.length / script.seconds))

    def predict(self, answer: int) -> None:
        if self.step == "question" and 0 <= answer < len(self.lesson.answers):
            self.prediction = answer

    def move_by(self, steps: int) -> bool:
        """False if that would leave the lesson."""
        inside = 0 <= self._place + steps < len(self._steps)
        self._place += steps if inside else 0
        return inside

    def run_again(self) -> None:
        if self.shows_an_experiment:
            self.lesson, self._comparison, self._study = self.lesson.reseeded(fresh_seed()), None, None

    def accept(self, finished: Comparison | Study) -> None:
        """Findings from before the latest change of luck do not count."""
        if finished.scenario is not self.lesson.scenario:
            return
        if isinstance(finished, Study):
            self._study = finished
        else:
            self._comparison = finished

"""One lesson, step by step: question, one run, many runs, verdict, explanation."""

from functools import partial
from typing import Any, Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.lessons.lesson import Lesson
from engine.lessons.measures import BEST_VALUE
from engine.lessons.verdict import Verdict
from engine.many_runs.study import has_study
from engine.one_run.snapshot import Snapshot
from engine.scenarios.scenario import fresh_seed
from engine.text import Joined, Text
from gui.learn.slides import ExplanationSlide, QuestionSlide
from gui.live.laboratory import Laboratory
from gui.live.playback import Playback
from gui.live.results import Results
from gui.live.theatre import Theatre
from gui.style.look import LOOK, follow
from gui.widgets.basics import Button, Label, Words
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column
from gui.widgets.prose import Prose

Step = Literal["question", "levers", "curves", "study", "verdict", "explanation"]
STEP_NAMES: dict[Step, Text] = {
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
SLOW_SPEED = 2


def fit_height(words: Prose) -> None:
    words.setFixedHeight(LOOK.px(64 if LOOK.upright else 32))


def steps_of(lesson: Lesson) -> list[Step]:
    """The experiment that settles the question comes last, so that the verdict stands over it."""
    many: list[Step] = ["study"] if has_study(lesson.scenario) else []
    if lesson.script.measure != BEST_VALUE:
        many.append("curves")
    return ["question", "levers", *many, "verdict", "explanation"]


class LessonPlayer(QWidget):
    left = Signal(int)  # past the end (1) or the beginning (-1), or by the button (0)

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self._place = lesson, 0
        self.playback = Playback(self, lesson.trial)
        self.theatre, self.results = Theatre(self.playback, stage_share=7), Results(for_a_lesson=True)
        self.comparing, self.studying = Laboratory(self), Laboratory(self)
        self.question, self.explanation = QuestionSlide(), ExplanationSlide()
        self._title, self._progress = Label(role="heading", wrap=True), Label(role="muted")
        self.headline, self.caption = Prose(24, bold=True, gold=True), Prose(20)
        self.banner = Card(column(self.headline, self.caption, gap=0, margin=(14, 5)))
        for words in (self.headline, self.caption):
            follow(words, partial(fit_height, words))
        self._pages = QStackedWidget()
        for page in (self.question, self.theatre, self.results, self.explanation):
            self._pages.addWidget(page)
        self.again_button = Button(Text("Fresh luck"), self.run_again, "dice", "quiet")
        self.next_button = Button(Text("Next"), lambda: self.move_by(1), "next", "primary")
        self.next_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the arrow follows the word
        back = Button("", lambda: self.move_by(-1), "previous", tip=Text("Back"))
        contents = Button(Text("All lessons"), lambda: self.left.emit(0), role="quiet")
        footer = row_or_column(
            (row(contents, (self._title, 1), gap=12), 1),
            row(self.again_button, STRETCH, self._progress, back, self.next_button, gap=12),
            gap=12,
        )
        self.setLayout(column(self.banner, (self._pages, 1), footer))
        self.theatre.shown.connect(self._speed_up)
        self.comparing.progressed.connect(self._show_findings)
        self.studying.progressed.connect(self._show_findings)

    @property
    def step(self) -> Step:
        return steps_of(self.lesson)[self._place]

    @property
    def verdict(self) -> Verdict | None:
        """None until the experiment has run to its end."""
        comparison, study = (self._finished(laboratory) for laboratory in (self.comparing, self.studying))
        ready = comparison and (study or self.lesson.script.measure != BEST_VALUE)
        return Verdict(self.lesson, comparison, study) if ready else None

    def begin(self, lesson: Lesson) -> None:
        self.lesson, self._place = lesson, 0
        self._title.say(lesson.title)
        self.question.show_lesson(lesson)
        self.explanation.show_lesson(lesson)
        self.theatre.reveal(lesson.script.reveal)
        self.results.log_time.setChecked(lesson.script.log_time)
        self.playback.load(lesson.trial)
        self.show_step()

    def move_by(self, steps: int) -> None:
        if 0 <= self._place + steps < len(steps_of(self.lesson)):
            self._place += steps
            self.show_step()
        else:
            self.left.emit(steps)

    def run_again(self) -> None:
        if self.step not in ("question", "explanation"):
            self.lesson = self.lesson.reseeded(fresh_seed())
            self.show_step()

    def pause_or_go_on(self) -> None:
        if self.step == "levers":
            self.playback.set_running(not self.playback.running)
        else:
            self.move_by(1)

    def stop(self) -> None:
        self.playback.set_running(False)
        self.comparing.cancel()
        self.studying.cancel()

    def show_step(self) -> None:
        step, lesson, steps = self.step, self.lesson, steps_of(self.lesson)
        self.stop()
        pages: dict[Step, QWidget] = {
            "question": self.question,
            "levers": self.theatre,
            "explanation": self.explanation,
        }
        self._pages.hide()  # so that the plots are laid out once, in the room that is left for them
        self._pages.setCurrentWidget(pages.get(step, self.results))
        self._progress.say(
            Text(
                "{step}: {number} of {steps}", step=STEP_NAMES[step], number=self._place + 1, steps=len(steps)
            )
        )
        for part in (self.banner, self.again_button):
            part.setVisible(step not in ("question", "explanation"))
        self.headline.setVisible(step == "verdict")
        if step == "levers":
            self.caption.say(lesson.words(lesson.script.watch_for) or STEP_NAMES[step])
            self.playback.load(lesson.trial)
            self.playback.set_speed(SLOW_SPEED if lesson.script.slow_start else self._full_speed)
            self.playback.set_running(True)
        elif step not in pages:
            if step != "study":
                self.comparing.compare(lesson.scenario)
            if self._picture == "study":
                self.studying.study(lesson.scenario)
            self._show_findings()
        self._pages.show()

    @property
    def _picture(self) -> Step:
        return steps_of(self.lesson)[self._place - 1] if self.step == "verdict" else self.step

    @property
    def _full_speed(self) -> float:
        return max(0.5, self.lesson.trial.length / self.lesson.script.seconds)

    def _speed_up(self, snapshot: Snapshot) -> None:
        if snapshot.position >= self.lesson.script.slow_start and self.playback.speed != self._full_speed:
            self.playback.set_speed(self._full_speed)

    def _finished(self, laboratory: Laboratory) -> Any:
        progress = laboratory.progress
        return (
            progress.findings
            if progress and progress.finished and progress.findings.scenario is self.lesson.scenario
            else None
        )

    def _show_findings(self) -> None:
        if self._picture not in REPEATS:
            return
        scenario, progress = (
            self.lesson.scenario,
            (self.studying if self._picture == "study" else self.comparing).progress,
        )
        if progress and progress.findings.scenario is not scenario:
            progress = None
        self.results.show_findings(
            progress.findings if progress else None, hurried=bool(progress and not progress.finished)
        )
        waiting = progress.outlook if progress and not progress.finished else ""
        if self.step == "verdict" and (verdict := self.verdict):
            self.headline.say(self._headline(verdict))
            self.caption.say(
                Joined(verdict, "" if verdict.as_expected else Text("That is unusual; try fresh luck."))
            )
        else:
            self.headline.say("…")
            self.caption.say(Joined(REPEATS[self._picture].filled(runs=scenario.runs), waiting))

    def _headline(self, verdict: Verdict) -> Words:
        lesson, predicted = self.lesson, self.question.prediction
        answer = lesson.words(lesson.answers[verdict.answer].text)
        if predicted is None:
            return answer
        if predicted == verdict.answer:
            return Text("{answer}. The room was right.", answer=answer)
        return Text(
            "{answer}. The room said “{guess}”.",
            answer=answer,
            guess=lesson.words(lesson.answers[predicted].text),
        )

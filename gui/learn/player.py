"""Shows a lesson's steps, and runs the experiments that they need."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.lessons.lesson import Lesson
from engine.one_run.snapshot import Snapshot
from engine.sessions.lesson import LessonSession, Step
from engine.text import Text
from gui.learn.slides import ExplanationSlide, QuestionSlide
from gui.live.experiment_worker import ExperimentWorker
from gui.live.playback import Playback
from gui.live.results import Results
from gui.live.run_view import RunView
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column
from gui.widgets.prose import Prose


def fit_height(words: Prose) -> None:
    words.setFixedHeight(APPEARANCE.px(64 if APPEARANCE.upright else 32))


class LessonPlayer(QWidget):
    left = Signal(int)  # past the end (1) or the beginning (-1), or by the button (0)

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.session = LessonSession(lesson)
        self.playback = Playback(self, lesson.trial)
        self.run_view, self.results = RunView(self.playback, stage_share=7), Results(for_a_lesson=True)
        self.comparing, self.studying = ExperimentWorker(self), ExperimentWorker(self)
        self.question, self.explanation = QuestionSlide(), ExplanationSlide()
        self._title, self._progress = Label(role="heading", wrap=True), Label(role="muted")
        self.headline, self.caption = Prose(24, bold=True, gold=True), Prose(20)
        self.banner = Card(column(self.headline, self.caption, gap=0, margin=(14, 5)))
        for words in (self.headline, self.caption):
            on_appearance_change(words, partial(fit_height, words))
        self._pages = QStackedWidget()
        for page in (self.question, self.run_view, self.results, self.explanation):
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
        self.question.picked.connect(self.predict)
        self.run_view.shown.connect(self._keep_pace)
        self.comparing.progressed.connect(self._show_findings)
        self.studying.progressed.connect(self._show_findings)

    @property
    def lesson(self) -> Lesson:
        return self.session.lesson

    @property
    def step(self) -> Step:
        return self.session.step

    def begin(self, lesson: Lesson) -> None:
        self.session = LessonSession(lesson)
        self._title.set_text(lesson.title)
        self.question.show_lesson(lesson)
        self.explanation.show_lesson(lesson)
        self.run_view.reveal(lesson.script.reveal)
        self.results.log_time.setChecked(lesson.script.log_time)
        self.playback.load(lesson.trial)
        self.show_step()

    def move_by(self, steps: int) -> None:
        if self.session.move_by(steps):
            self.show_step()
        else:
            self.left.emit(steps)

    def predict(self, answer: int) -> None:
        self.session.predict(answer)
        self.question.show_prediction(self.session.prediction)

    def run_again(self) -> None:
        if self.session.shows_an_experiment:
            self.session.run_again()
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
        session, step, lesson = self.session, self.step, self.lesson
        self.stop()
        pages: dict[Step, QWidget] = {
            "question": self.question,
            "levers": self.run_view,
            "explanation": self.explanation,
        }
        self._pages.hide()  # so that the plots are laid out once, in the room that is left for them
        self._pages.setCurrentWidget(pages.get(step, self.results))
        self._progress.set_text(session.progress)
        for part in (self.banner, self.again_button):
            part.setVisible(session.shows_an_experiment)
        self.headline.setVisible(step == "verdict")
        if step == "levers":
            self.caption.set_text(session.caption())
            self.playback.load(lesson.trial)
            self.playback.set_speed(session.speed_at(0))
            self.playback.set_running(True)
        if session.needs_comparison:
            self.comparing.compare(lesson.scenario)
        if session.needs_study:
            self.studying.study(lesson.scenario)
        self._show_findings()
        self._pages.show()

    def _keep_pace(self, snapshot: Snapshot) -> None:
        if (speed := self.session.speed_at(snapshot.position)) != self.playback.speed:
            self.playback.set_speed(speed)

    def _show_findings(self) -> None:
        session = self.session
        if not (session.needs_comparison or session.needs_study):
            return
        for progress in (self.comparing.progress, self.studying.progress):
            if progress and progress.finished:
                session.accept(progress.findings)
        progress = (self.studying if session.needs_study else self.comparing).progress
        if progress and progress.findings.scenario is not self.lesson.scenario:
            progress = None
        outlook = progress.outlook if progress and not progress.finished else ""
        self.results.show_findings(progress.findings if progress else None, hurried=bool(outlook))
        self.headline.set_text(session.headline)
        self.caption.set_text(session.caption(outlook))

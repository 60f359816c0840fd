"""Shows a lesson's steps, and runs the experiments that they need."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.lessons.lesson import Lesson
from engine.many_runs.metrics import PLOTTED
from engine.one_run.snapshot import Snapshot
from engine.room.messages import Asking
from engine.sessions.lesson import LessonSession, Step
from engine.text import Text
from gui.learn.slides import ExplanationSlide, QuestionSlide
from gui.learn.votes import VoteBars
from gui.live.experiment_worker import ExperimentWorker
from gui.live.playback import Playback
from gui.live.results import Results
from gui.live.run_view import RunView
from gui.notices import refusals_shown
from gui.room.link import RoomLink
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column
from gui.widgets.prose import Prose


def fit_height(words: Prose) -> None:
    words.setFixedHeight(APPEARANCE.px(64 if APPEARANCE.upright else 32))


class LessonPlayer(QWidget):
    left = Signal(int)  # past the end (1) or the beginning (-1), or by the button (0)

    def __init__(self, lesson: Lesson, room: RoomLink) -> None:
        super().__init__()
        self._room, self._asking = room, False
        self.session = LessonSession(lesson)
        self.playback = Playback(self, lesson.trial)
        self.run_view, self.results = RunView(self.playback, one_plot=True), Results(for_a_lesson=True)
        self.comparing, self.studying = ExperimentWorker(self), ExperimentWorker(self)
        self.question, self.explanation = QuestionSlide(), ExplanationSlide()
        self._title, self._progress = Label(role="heading", wrap=True), Label(role="muted")
        self.headline, self.caption = Prose(24, bold=True, gold=True), Prose(20)
        self.votes = VoteBars()
        self.banner = Card(column(self.headline, self.caption, self.votes, gap=0, margin=(14, 5)))
        for words in (self.headline, self.caption):
            on_appearance_change(words, partial(fit_height, words))
        self._pages = QStackedWidget()
        self._run_page = holder(row_or_column((self.explanation, 9), (self.run_view, 11)))
        for page in (self.question, self._run_page, self.results):
            self._pages.addWidget(page)
        self.again_button = Button(Text("Fresh luck"), self.run_again, "dice", "quiet")
        self.next_button = Button(Text("Next"), lambda: self.move_by(1), "next", "primary")
        self.next_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # the arrow follows the word
        back = Button("", lambda: self.move_by(-1), "previous", tip=Text("Back"))
        contents = Button(Text("All lessons"), lambda: self.left.emit(0), role="quiet")
        self.pause_button = Button("", self.pause_or_go_on, "pause", "quiet", Text("Run or pause"))
        self._stepping = holder(
            row(
                Button("", partial(self.step_by, -1), "back", "quiet", Text("Step back")),
                self.pause_button,
                Button("", partial(self.step_by, 1), "step", "quiet", Text("Step forward")),
            )
        )
        footer = row_or_column(
            (row(contents, (self._title, 1), gap=12), 1),
            row(self._stepping, self.again_button, STRETCH, self._progress, back, self.next_button, gap=12),
            gap=12,
        )
        self.setLayout(column(self.banner, (self._pages, 1), footer))
        self.question.picked.connect(self.predict)
        self.run_view.shown.connect(self._keep_pace)
        self.run_view.stage.picked.connect(self.pull)
        self.playback.changed.connect(
            lambda: self.pause_button.set_text("", "pause" if self.playback.running else "play")
        )
        room.opened.connect(self._ask_room)
        room.changed.connect(self._note_room)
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
        self.results.measure.show_index([metric.curve for metric in PLOTTED].index(lesson.script.curve))
        self.results.log_time.setChecked(lesson.script.log_time)
        self.show_step()

    def move_by(self, steps: int) -> None:
        playback = self.playback
        onward = steps > 0 and self.step == "levers"
        if onward and not playback.running and playback.position in self.lesson.script.stops:
            self._run()
        elif onward and playback.running and playback.pause_at < playback.trial.length:
            playback.set_running(False)
            playback.seek(int(playback.pause_at))
        elif self.session.move_by(steps):
            self.show_step()
        else:
            self.left.emit(steps)

    def step_by(self, pulls: int) -> None:
        if self._run_page.isVisible():
            self.playback.step(pulls)

    def pull(self, lever: int) -> None:
        """On a slide that explains, the presenter may pull the levers."""
        playback = self.playback
        if (
            self.step == "show"
            and self.run_view.stage.isVisible()
            and lever < self.lesson.scenario.machine.levers
        ):
            with refusals_shown():
                playback.step_into(*playback.trial.with_pull(lever, playback.position))

    def predict(self, answer: int) -> None:
        self.session.predict(answer)
        self.question.show_prediction(self.session.prediction)

    def run_again(self) -> None:
        if self.session.shows_an_experiment:
            self.session.run_again()
            self.show_step()

    def pause_or_go_on(self) -> None:
        if self.step != "levers":
            self.move_by(1)
        elif self.playback.running:
            self.playback.set_running(False)
        else:
            self._run()

    def leave(self) -> None:
        self.stop()
        self._asking = False
        self._room.tell(Asking(None))

    def enter(self) -> None:
        self._asking = True
        self._ask_room() if self.step == "levers" else self.show_step()

    def _run(self) -> None:
        position = self.playback.position % self.playback.trial.length
        self.playback.pause_at = self.session.next_stop(position)
        self.playback.set_speed(self.session.speed_at(position))
        self.playback.set_running(True)

    def _ask_room(self) -> None:
        if self._asking:
            self._room.tell(Asking(self.session.question))

    def _note_room(self) -> None:
        status = self._room.status
        self.session.take_votes(status)
        self.question.show_room(status.link, sum(self.session.votes), len(status.people))

    def stop(self) -> None:
        self.playback.set_running(False)
        self.comparing.cancel()
        self.studying.cancel()

    def show_step(self) -> None:
        session, step, lesson = self.session, self.step, self.lesson
        self.stop()
        slide, self._asking = session.slide, True
        pages: dict[Step, QWidget] = {"question": self.question, "levers": self._run_page}
        self._pages.hide()  # so that the plots are laid out once, in the room that is left for them
        self._pages.setCurrentWidget(self._run_page if slide else pages.get(step, self.results))
        self.explanation.setVisible(bool(slide))
        self._stepping.setVisible(step in ("show", "levers"))
        self.pause_button.setVisible(step == "levers")
        self.votes.hide()
        self._progress.set_text(session.progress)
        for part in (self.banner, self.again_button):
            part.setVisible(session.shows_an_experiment)
        self.headline.setVisible(step == "verdict")
        if slide:
            self.explanation.show_slide(lesson, slide, last=step == "explanation")
            self.run_view.reveal(slide.reveal)
            self.run_view.focus_on(slide.plot, with_levers=False)
            self.playback.load(replace(lesson.trial, lead=slide.policy - 1), slide.at)
        elif step == "levers":
            self.caption.set_text(session.caption())
            self.run_view.reveal(lesson.script.reveal)
            self.run_view.focus_on(lesson.script.plot, with_levers=True)
            self.playback.load(lesson.trial)
            self._run()
        self._ask_room()
        self._note_room()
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
        if session.step == "verdict" and (verdict := session.verdict):
            answers = (self.lesson.words(answer.text) for answer in self.lesson.answers)
            self.votes.show_votes(list(zip(answers, session.votes, strict=False)), verdict.answer)
            self.votes.setVisible(any(session.votes))
            self._ask_room()

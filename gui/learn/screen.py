"""Learn: the list of courses and lessons, and the slide that is open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedLayout

from engine.course import Course, bundled_courses, own_courses
from engine.lessons.lesson import Lesson, bundled_lessons, own_lessons
from engine.own_files import adopt
from engine.play.setup import for_a_match
from engine.scenarios.scenario import Scenario
from engine.text import Text
from gui.actions import make_action
from gui.disk import DISK
from gui.learn.contents import Contents
from gui.learn.player import LessonPlayer
from gui.learn.slides import WordsSlide
from gui.notices import NOTICES
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen
from gui.widgets.basics import Words

NUMBER_KEYS = 9


class LearnScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.lessons, self.courses = bundled_lessons(), bundled_courses()
        self.contents, self.words = Contents(), WordsSlide()
        self._player: LessonPlayer | None = None
        self._next = 0  # the lesson that the forward key opens from the list
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.contents)
        self._pages.addWidget(self.words)
        self.contents.picked.connect(self._pick)
        self.words.next_button.clicked.connect(partial(self._move, 1))
        self.words.contents_button.clicked.connect(self._show_contents)
        self.menu_actions = [
            make_action(self, Text("Next"), partial(self._move, 1), "Right", "PgDown"),
            make_action(self, Text("Back"), partial(self._move, -1), "Left", "PgUp"),
            make_action(
                self,
                Text("Pause or go on"),
                lambda: self.player.pause_or_go_on() if self.teaching else self._move(1),
                "Space",
            ),
            make_action(self, Text("Step forward"), partial(self._step, 1), ".", repeats=True),
            make_action(self, Text("Step back"), partial(self._step, -1), ",", repeats=True),
            make_action(
                self, Text("Fresh luck"), lambda: self.player.run_again() if self.teaching else None, "N"
            ),
            make_action(self, Text("All lessons"), self._show_contents, "Home"),
        ]
        for number in range(NUMBER_KEYS):
            make_action(self, "", partial(self._choose, number), str(number + 1))
        self.contents.offer(self.courses, self.lessons)
        self._list_own()

    @property
    def player(self) -> LessonPlayer:
        if not self._player:
            self._player = player = LessonPlayer(self.lessons[0], self.navigator.room)
            self._pages.addWidget(player)
            player.left.connect(self._go_past)
            player.explanation.try_button.clicked.connect(self._try_it)
            player.question.play_button.clicked.connect(self._play_first)
        return self._player

    @property
    def teaching(self) -> bool:
        return self._pages.currentWidget() is self._player

    def open(self, lesson: Lesson) -> None:
        """One that stands alone. If it is the user's own, it joins the list."""
        self.navigator.course.end()
        if lesson.path and not lesson.bundled and lesson not in self.lessons:
            DISK.run(self, partial(adopt, lesson.path, "lessons"))
            self._list_own()
        self._next = next((place for place, each in enumerate(self.lessons) if each.path == lesson.path), 0)
        self.teach(lesson)

    def open_course(self, course: Course) -> None:
        if course not in self.courses:
            DISK.run(self, course.adopt)
            self._list_own()
        self.navigator.course.begin(course)

    def teach(self, lesson: Lesson) -> None:
        self._pages.setCurrentWidget(self.player)
        self.player.begin(lesson)
        self.setFocus()

    def say(self, title: Words, words: Words) -> None:
        self.leave()
        guide = self.navigator.course
        self.words.show_words(title, words)
        self.words.next_button.setVisible(bool(guide.course and guide.course.steps[guide.place + 1 :]))
        self._pages.setCurrentWidget(self.words)
        self.setFocus()

    def scenario_in_view(self) -> Scenario | None:
        return self.player.lesson.scenario if self.teaching else None

    def plot_cards(self) -> Sequence[ChartCard]:
        cards = (*self.player.run_view.cards, *self.player.results.cards) if self.teaching else ()
        return [card for card in cards if card.isVisible()]

    def enter(self) -> None:
        if self.teaching:
            self.player.enter()

    def leave(self) -> None:
        if self._player:
            self._player.leave()

    def _list_own(self) -> None:
        DISK.run(self, lambda: (own_courses(), own_lessons()), self._take_own)

    def _take_own(self, own: tuple[list[Course], list[Lesson]]) -> None:
        if any(own):
            self.courses = [*(each for each in self.courses if each.bundled), *own[0]]
            self.lessons = [*(each for each in self.lessons if each.bundled), *own[1]]
            self.contents.offer(self.courses, self.lessons)

    def _pick(self, subject: Course | Lesson) -> None:
        self.open_course(subject) if isinstance(subject, Course) else self.open(subject)

    def _move(self, steps: int) -> None:
        if self.teaching:
            self.player.move_by(steps)
        elif self._pages.currentWidget() is self.words:
            self.navigator.course.move_by(
                steps
            ) if self.navigator.course.course or steps > 0 else self._show_contents()
        elif self.navigator.course.course:
            self.navigator.course.move_by(0)
        elif steps > 0:
            self.open(self.lessons[self._next])

    def _go_past(self, direction: int) -> None:
        """The end of one lesson leads to the next, so that a clicker is enough for them all."""
        following = [lesson for lesson in self.lessons[self._next + 1 :] if lesson.bundled]
        if direction and self.navigator.course.course:
            self.navigator.course.move_by(direction)
        elif direction <= 0 or not self.player.lesson.bundled:
            self._show_contents()
        elif following:
            self.open(following[0])
        else:
            last = (course := self.courses[0]).steps[-1]
            self.say(course.title_of(last), course.words(last.table.say))

    def _show_contents(self) -> None:
        self.leave()
        self._pages.setCurrentWidget(self.contents)
        self.setFocus()

    def _step(self, pulls: int) -> None:
        if self.teaching:
            self.player.step_by(pulls)

    def _choose(self, number: int) -> None:
        if self.teaching:
            self.player.predict(number)
            self.player.pull(number)

    def _play_first(self) -> None:
        self.navigator.play(for_a_match(self.player.lesson.scenario.with_fresh_seed()))

    def _try_it(self) -> None:
        lesson = self.player.lesson
        if lesson.script.try_in == "compare":
            self.navigator.compare(lesson.to_try, marked=False)
        else:
            self.navigator.watch(lesson.to_try)
        self.navigator.show_settings()
        if lesson.script.task:
            NOTICES.tell(str(lesson.words(lesson.script.task)))

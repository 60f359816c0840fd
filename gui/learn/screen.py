"""Learn: the list of lessons, and the one that is open."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QStackedLayout

from engine.lessons.lesson import Lesson, bundled_lessons
from engine.play.setup import for_a_match
from engine.scenarios.scenario import Scenario, fresh_seed
from engine.text import Text
from gui.actions import make_action
from gui.learn.contents import Contents
from gui.learn.player import LessonPlayer
from gui.learn.slides import MOST_ANSWERS
from gui.notices import NOTICES
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen


class LearnScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.lessons = bundled_lessons()
        self.contents = Contents(self.lessons)
        self._player: LessonPlayer | None = None
        self._next = 0  # the lesson that the forward key opens from the list
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self.contents)
        self.contents.picked.connect(self._pick)
        self.menu_actions = [
            make_action(self, Text("Next"), lambda: self._move(1), "Right", "PgDown"),
            make_action(self, Text("Back"), lambda: self._move(-1), "Left", "PgUp"),
            make_action(
                self,
                Text("Pause or go on"),
                lambda: self.player.pause_or_go_on() if self.teaching else self._move(1),
                "Space",
            ),
            make_action(
                self, Text("Fresh luck"), lambda: self.player.run_again() if self.teaching else None, "N"
            ),
            make_action(self, Text("All lessons"), lambda: self._close(0), "Home"),
        ]
        for answer in range(MOST_ANSWERS):
            make_action(self, "", partial(self._predict, answer), str(answer + 1))

    @property
    def player(self) -> LessonPlayer:
        if not self._player:
            self._player = player = LessonPlayer(self.lessons[0])
            self._pages.addWidget(player)
            player.left.connect(self._close)
            player.explanation.try_button.clicked.connect(self._try_it)
            player.question.play_button.clicked.connect(self._play_first)
        return self._player

    @property
    def teaching(self) -> bool:
        return self._pages.currentWidget() is not self.contents

    def open(self, lesson: Lesson) -> None:
        self._pages.setCurrentWidget(self.player)
        self.player.begin(lesson)
        self.setFocus()

    def scenario_in_view(self) -> Scenario | None:
        return self.player.lesson.scenario if self.teaching else None

    def plot_cards(self) -> Sequence[ChartCard]:
        if not self.teaching or not self.player.session.shows_an_experiment:
            return ()
        return self.player.run_view.cards if self.player.step == "levers" else self.player.results.cards

    def enter(self) -> None:
        if self.teaching and self.player.step != "levers":
            self.player.show_step()

    def leave(self) -> None:
        if self._player:
            self._player.stop()

    def _pick(self, lesson: Lesson) -> None:
        self._next = self.lessons.index(lesson)
        self.open(lesson.reseeded(fresh_seed()))

    def _move(self, steps: int) -> None:
        if self.teaching:
            self.player.move_by(steps)
        elif steps > 0:
            self._pick(self.lessons[self._next % len(self.lessons)])

    def _close(self, direction: int) -> None:
        """Going on past the end opens the next lesson, so that a clicker is enough for them all."""
        self.leave()
        following = direction > 0 and self.player.lesson.bundled
        self._next += following
        if following and self._next < len(self.lessons):
            self._pick(self.lessons[self._next])
        else:
            self._pages.setCurrentWidget(self.contents)
            self.setFocus()

    def _predict(self, answer: int) -> None:
        if self.teaching:
            self.player.predict(answer)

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

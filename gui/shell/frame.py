"""The frame that holds the screens, and what it offers them. The window adds its menus and its header."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from engine.classroom.challenge import Challenge
from engine.scenarios.bundled import bundled
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from gui.course import CourseGuide
from gui.disk import Keeper
from gui.file_dialogs import FileQuestion
from gui.jobs import Work
from gui.notices import refusals_shown
from gui.room.link import RoomLink
from gui.saving import Saving, say_saved
from gui.screen import Screen
from gui.settings import Settings
from gui.shell.screen_specs import CLASS, COMPARE, LEARN, PLAY, TABS, WATCH, ScreenSpec
from gui.style.appearance import APPEARANCE, set_following
from gui.style.style_sheet import styled
from gui.widgets.banner import Banner
from gui.widgets.basics import Words

if TYPE_CHECKING:
    from engine.lessons.lesson import Lesson
    from engine.play.match import Match

# The size that the screens are drawn for, and the least that they need; lying and upright
DESIGN_SIZES = {False: (QSize(1280, 680), QSize(1000, 600)), True: (QSize(720, 1120), QSize(640, 1000))}


class Frame(QMainWindow):
    screen_shown = Signal(object, object)  # its spec, and the screen
    demo_wanted = Signal()
    typing_wanted = Signal()
    presenting_ends = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, self.keeper = settings, Keeper(self)
        self.room, self.course = RoomLink(self), CourseGuide(self)
        self.screens: dict[ScreenSpec[Any], Screen] = {}  # those in use
        self._prepared: dict[ScreenSpec[Any], Screen] = {}
        self._stack = QStackedWidget()
        self.banner, self.progress = Banner(self), Banner(self)
        self.saving = Saving(self, self.progress)

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def prepared[Kind: Screen](self, spec: ScreenSpec[Kind]) -> Kind:
        if spec not in self._prepared:
            self._prepared[spec] = screen = spec.screen_class()(self)
            self._stack.addWidget(screen)
            styled(screen)
            set_following(screen, screen is self.current)
        return cast(Kind, self._prepared[spec])

    def built[Kind: Screen](self, spec: ScreenSpec[Kind]) -> Kind:
        self.screens[spec] = screen = self.prepared(spec)
        return screen

    def go_to[Kind: Screen](self, spec: ScreenSpec[Kind]) -> Kind:
        screen = self.built(spec)
        if screen is not self.current:
            self.current.leave()
            set_following(self.current, False)
            set_following(screen, True)
            self._stack.setCurrentWidget(screen)
        self.banner.clearance = screen.notice_clearance
        screen.enter()
        self.screen_shown.emit(spec, screen)
        screen.setFocus()
        return screen

    def choose_tab(self, index: int) -> None:
        self.banner.dismiss()  # it was about the screen that is being left
        self.go_to(TABS[index])

    def watch(self, trial: Trial, position: int = 0, running: bool = False) -> None:
        (screen := self.go_to(WATCH)).open(trial, position)
        screen.playback.set_running(running)

    def replay(self, trial: Trial) -> None:
        self.go_to(WATCH).replay(trial)

    def watched_scenario(self) -> Scenario:
        return self.built(WATCH).trial.scenario

    def compare(self, trial: Trial, marked: bool = True, your_regret: float | None = None) -> None:
        self.go_to(COMPARE).open(trial, marked, your_regret)

    def played_scenario(self) -> Scenario:
        return self.built(PLAY).lobby.free.scenario if PLAY in self.screens else bundled("quick-match")

    def play(self, scenario: Scenario) -> None:
        self.go_to(PLAY).open(scenario)

    def join(self, challenge: Challenge) -> None:
        self.banner.dismiss()
        self.go_to(PLAY).join(challenge)

    def replay_match(self, match: Match, who: Words) -> None:
        self.go_to(PLAY).replay(match, who, then=lambda: self.go_to(CLASS))

    def teach(self, lesson: Lesson | None = None) -> None:
        screen = self.go_to(LEARN)
        if lesson:
            screen.open(lesson)

    def show_lobby(self) -> None:
        self.go_to(PLAY).show_lobby()

    def show_demo(self) -> None:
        self.demo_wanted.emit()

    def show_settings(self, shown: bool = True) -> None:
        """Presenting hides the sliders; this brings them back without leaving the full screen."""
        APPEARANCE.settings_shown = shown
        APPEARANCE.upright, APPEARANCE.scale = self._fitting_shape()
        APPEARANCE.apply()

    def scenario_in_view(self) -> Scenario:
        return self.current.scenario_in_view() or self.watched_scenario()

    def type_levers(self) -> None:
        self.typing_wanted.emit()

    def ask_about_split(self) -> None:
        from gui.panels.split_dialog import SplitDialog

        with refusals_shown():
            scenario = self.scenario_in_view()
            (self.findChild(SplitDialog) or SplitDialog(self)).ask_about(scenario)

    def save_as(
        self,
        name: str,
        kind: Words,
        writing: Callable[[Path], Work],
        then: Callable[[Path], object] = say_saved,
    ) -> None:
        def save(path: Path) -> None:
            self.saving.start(path, writing(path), then)

        FileQuestion(self, self.settings, f"{kind} (*{Path(name).suffix})", save, save_as=name)

    def set_presenting(self, presenting: bool) -> None:
        if not presenting:
            self.presenting_ends.emit()
        APPEARANCE.presenting = presenting
        state = self.windowState() & ~Qt.WindowState.WindowFullScreen
        self.setWindowState(state | Qt.WindowState.WindowFullScreen if presenting else state)
        self.menuBar().setHidden(presenting)
        self.show_settings(not presenting)

    def rescale(self) -> None:
        if (APPEARANCE.upright, APPEARANCE.scale) != (shape := self._fitting_shape()):
            APPEARANCE.upright, APPEARANCE.scale = shape
            APPEARANCE.apply()

    def _fitting_shape(self) -> tuple[bool, float]:
        """Type grows with the window in steps, and faster when presenting without the settings. It shrinks only if it must."""
        upright = self.height() > self.width()
        usual, least = (
            min(self.width() / size.width(), self.height() / size.height()) for size in DESIGN_SIZES[upright]
        )
        grown = (
            math.floor(
                usual * (1.26 if APPEARANCE.presenting and not APPEARANCE.settings_shown else 0.86) * 4
            )
            / 4
        )
        return upright, min(max(1.0, grown), math.floor(least * 20) / 20)

"""What the window expects of a screen, and what it offers one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from engine.policy import Policy
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from gui.course import CourseGuide
from gui.disk import Keeper
from gui.history import History
from gui.jobs import Work
from gui.plots.card import ChartCard
from gui.room.link import RoomLink
from gui.saving import Saving
from gui.settings import Settings
from gui.widgets.basics import Words

if TYPE_CHECKING:
    from engine.classroom.challenge import Challenge
    from engine.lessons.lesson import Lesson
    from engine.play.match import Match


class Navigator(Protocol):
    """The window. Screens reach each other only through it."""

    settings: Settings
    keeper: Keeper
    saving: Saving
    room: RoomLink
    course: CourseGuide

    def watch(self, trial: Trial, position: int = 0, running: bool = False) -> None: ...

    def replay(self, trial: Trial) -> None: ...

    def watched_scenario(self) -> Scenario: ...

    def compare(self, trial: Trial, marked: bool = True, your_regret: float | None = None) -> None: ...

    def played_scenario(self) -> Scenario: ...

    def play(self, scenario: Scenario) -> None: ...

    def join(self, challenge: Challenge) -> None: ...

    def replay_match(self, match: Match, who: Words) -> None: ...

    def teach(self, lesson: Lesson | None = None) -> None: ...

    def show_lobby(self) -> None: ...

    def show_demo(self) -> None: ...

    def show_settings(self) -> None: ...

    def type_levers(self) -> None: ...

    def ask_about_split(self) -> None: ...

    def save_as(self, name: str, kind: Words, writing: Callable[[Path], Work]) -> None: ...


class Screen(QWidget):
    shows_policies = True
    notice_clearance = 66  # above the window's foot, so that a notice hides nothing that matters

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.navigator = navigator
        self.history: History | None = None
        self.file_actions: list[QAction] = []  # for the File menu
        self.menu_actions: list[QAction] = []  # for a menu of its own
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def plot_cards(self) -> Sequence[ChartCard]:
        """Those that can be exported."""
        return ()

    def scenario_in_view(self) -> Scenario | None:
        return None

    def take_scenario(self, scenario: Scenario) -> bool:
        """One has been opened. False leaves it to Watch."""
        return False

    def take_results(self, files: Sequence[Path], text: str) -> bool:
        """Something has been dropped or pasted. False leaves it to be opened."""
        return False

    def take_policy(self, policy: Policy, new: bool) -> None:
        """A user's file has been loaded, or saved again."""

    def enter(self) -> None:
        """It has just come into view."""

    def leave(self) -> None:
        """Another screen is about to be shown, or the window to be closed."""

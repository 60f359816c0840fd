"""What the window expects of a screen, and what it offers one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from engine.scenario import Scenario
from engine.trial import Trial
from gui.jobs import Work
from gui.look import follow
from gui.plots.card import ChartCard
from gui.settings import Settings
from gui.widgets.basics import Words


class Host(Protocol):
    """The window. Screens reach each other only through it."""

    settings: Settings

    def watch(self, trial: Trial, position: int = 0) -> None: ...

    def replay(self, trial: Trial) -> None: ...

    def watched_scenario(self) -> Scenario: ...

    def compare(self, trial: Trial, marked: bool = True, your_regret: float | None = None) -> None: ...

    def ask_where_to_save(self, name: str, kind: Words, then: Callable[[Path], object]) -> None: ...

    def save_in_background(self, path: Path, work: Work) -> None: ...


class Screen(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.file_actions: list[QAction] = []  # for the File menu
        self.menu_actions: list[QAction] = []  # for a menu of its own
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def plot_cards(self) -> Sequence[ChartCard]:
        """What an exported picture shows."""
        return ()

    def enter(self) -> None:
        """It has just come into view."""

    def leave(self) -> None:
        """Another screen is about to be shown, or the window to be closed."""


def make_action(
    owner: QWidget,
    words: Words,
    act: Callable[[], object],
    *keys: str | QKeySequence.StandardKey,
    checkable: bool = False,
    repeats: bool = False,
) -> QAction:
    """Its keys work while `owner` is in view."""
    action = QAction(owner, checkable=checkable, autoRepeat=repeats)
    bindings = [
        [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in keys
    ]
    action.setShortcuts(
        list({sequence.toString(): sequence for binding in bindings for sequence in binding}.values())
    )
    action.triggered.connect(lambda: act())
    follow(action, lambda: action.setText(str(words)))
    owner.addAction(action)
    return action

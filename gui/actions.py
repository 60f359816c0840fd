"""Menu entries with their keys."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from gui.jobs import Work
from gui.screen import Screen
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Words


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
    on_appearance_change(action, lambda: action.setText(str(words)))
    owner.addAction(action)
    return action


def make_export(
    screen: Screen, words: Words, name: str, kind: Words, writing: Callable[[Path], Work], *keys: str
) -> QAction:
    """An action that asks where to save, writes there, and says so."""
    return make_action(screen, words, lambda: screen.navigator.save_as(name, kind, writing), *keys)

"""The two ways to bring a machine of one's own. Both return at once, and call `then` if the user accepts."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from engine.scenario import Scenario
from gui.sheets.import_dialog import ImportDialog
from gui.sheets.typing_dialog import TypingDialog


def import_sheet(window: QWidget, source: Path | str, then: Callable[[Scenario], object]) -> QDialog:
    """A `str` is pasted text."""
    dialog = ImportDialog(window, source, then)
    dialog.open()
    return dialog


def type_levers(window: QWidget, scenario: Scenario, then: Callable[[Scenario], object]) -> QDialog:
    dialog = TypingDialog(window, scenario, then)
    dialog.open()
    return dialog

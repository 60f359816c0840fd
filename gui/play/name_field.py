"""Where the player types a name."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from engine.play.scores import LONGEST_NAME
from engine.text import Text, _
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Words, describe
from gui.widgets.inputs import ARROWS, asks_for_key


class NameField(QLineEdit):
    def __init__(self, tip: Words = "") -> None:
        super().__init__(maxLength=LONGEST_NAME)
        describe(self, Text("Your name"), tip)
        on_appearance_change(self, lambda: self.setPlaceholderText(_("Your name")))

    def take_letter(self, event: QKeyEvent) -> bool:
        """One that was typed while the focus was elsewhere. The space that follows is then no shortcut."""
        if not (self.isVisible() and event.text().isalpha()) or self.hasFocus():
            return False
        self.setFocus()
        self.insert(event.text())
        return True

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, Qt.Key.Key_Space) and not self.text():
            return False  # no name begins with a space, so it is left to the screen
        if isinstance(event, QKeyEvent) and event.key() in ARROWS[:2] and not self.text():
            event.ignore()  # they step through the review
            return False
        return super().event(event)

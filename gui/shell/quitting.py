"""Quitting never drops work in silence: it waits for what is being saved, and asks if that fails."""

from collections.abc import Callable
from time import perf_counter, sleep

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog, QWidget

from engine.text import Joined, Text, listed
from gui.disk import Keeper
from gui.saving import Saving
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label, Words
from gui.widgets.layouts import STRETCH, column, fit_dialog, row

SILENT_SECONDS, SECONDS_ON_A_SIGNAL = 1.5, 10.0
POLL_MILLISECONDS = 200


class QuitQuestion(QDialog):
    def __init__(self, window: QWidget, quit_anyway: Callable[[], object]) -> None:
        super().__init__(window)
        styled(self)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Leverlab")
        self.cause = Label(wrap=True)
        self.quit_button = Button(Text("Quit and lose it"), quit_anyway)
        self.stay_button = Button(Text("Do not quit"), self.reject, role="primary")
        heading = Label(Text("Some work is not saved yet"), "lead")
        buttons = row(self.quit_button, STRETCH, self.stay_button)
        self.setLayout(column(heading, (self.cause, 1), buttons, gap=14, margin=20))
        fit_dialog(self, 520, 220)
        self.stay_button.setFocus()


class Quitting(QObject):
    def __init__(self, window: QWidget, keeper: Keeper, saving: Saving) -> None:
        super().__init__(window)
        self._window, self._keeper, self._saving = window, keeper, saving
        self.lost = False
        self.question: QuitQuestion | None = None
        self._insisting = False
        self._poll = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll.timeout.connect(self._look_again)
        saving.failed.connect(self._stay)  # so that its notice can be read

    def may_quit(self) -> bool:
        """If not, it asks, and quits by itself once all is saved."""
        self._keeper.flush()
        deadline = perf_counter() + (SECONDS_ON_A_SIGNAL if self._insisting else SILENT_SECONDS)
        while not self.lost and (self._keeper.busy or self._saving.busy) and perf_counter() < deadline:
            sleep(0.002)
        unsaved = self._unsaved()
        if not unsaved or self._insisting:
            self.lost = bool(unsaved)
            self._stay()
            return True
        if not self.question:
            self.question = QuitQuestion(self._window, self._give_up)
            self.question.finished.connect(self._forget_question)
            self.question.open()
            self._poll.start()
        self.question.cause.set_text(unsaved)
        return False

    def insist(self) -> None:
        """For a signal, when there is nobody to ask."""
        self._insisting = True
        self._window.close()

    def _give_up(self) -> None:
        self.lost = True
        self.insist()

    def _unsaved(self) -> Words:
        if fault := self._keeper.fault:
            return Joined(
                str(fault), Text("Put that right, and Leverlab saves the game or round and then quits.")
            )
        if names := [path.name for path in self._saving.unsaved]:
            return Text(
                "Leverlab is still writing {files}. It quits by itself when that is done.",
                files=listed(names),
            )
        if self._keeper.unsaved:
            return Text("Leverlab is still saving a game or a round. It quits by itself when that is done.")
        return ""

    def _look_again(self) -> None:
        if not (unsaved := self._unsaved()):
            self._window.close()
        elif self.question:
            self.question.cause.set_text(unsaved)
            self._keeper.flush()

    def _stay(self) -> None:
        if self.question:
            self.question.reject()

    def _forget_question(self) -> None:
        self.question = None
        self._poll.stop()

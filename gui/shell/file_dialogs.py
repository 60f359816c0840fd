"""Asking for a file without blocking: the race goes on behind the dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.notices import refusals_shown
from gui.settings import Settings


class FileQuestion(QFileDialog):
    def __init__(
        self,
        window: QWidget,
        settings: Settings,
        kinds: str,
        then: Callable[[Path], object],
        save_as: str = "",
    ) -> None:
        super().__init__(window, directory=settings.folder or str(Path.home()), filter=kinds)
        self._settings, self._then = settings, then
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if save_as:
            self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            self.setDefaultSuffix(Path(save_as).suffix)
            self.selectFile(save_as)
        else:
            self.setFileMode(QFileDialog.FileMode.ExistingFile)
        self.fileSelected.connect(self._answer)
        self.open()

    def _answer(self, name: str) -> None:
        self._settings.folder = str(Path(name).parent)
        with refusals_shown():
            self._then(Path(name))

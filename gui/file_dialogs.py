"""Asking for a file without blocking: the race goes on behind the dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QPushButton, QSplitter, QToolButton, QWidget

from engine.text import _
from gui.notices import refusals_shown
from gui.settings import Settings
from gui.style.appearance import APPEARANCE
from gui.style.icons import icon
from gui.style.style_sheet import styled
from gui.widgets.layouts import fit_dialog

ARROWS = {"backButton": "previous", "forwardButton": "next", "toParentButton": "up"}


class FileQuestion(QFileDialog):
    def __init__(
        self,
        window: QWidget,
        settings: Settings,
        kinds: str | None,  # None asks for a folder
        then: Callable[[Path], object],
        save_as: str = "",
    ) -> None:
        super().__init__(window, directory=settings.folder or str(Path.home()), filter=kinds or "")
        self._settings, self._then = settings, then
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if save_as:
            self.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            self.setDefaultSuffix(Path(save_as).suffix)
            self.selectFile(save_as)
        else:
            self.setFileMode(QFileDialog.FileMode.ExistingFile if kinds else QFileDialog.FileMode.Directory)
        styled(self)
        self._restyle()
        self.fileSelected.connect(self._answer)
        self.open()

    def _restyle(self) -> None:
        """For systems without a dialog of their own. Qt's has black arrows, and labels without Chinese."""
        self.setOption(QFileDialog.Option.HideNameFilterDetails)
        self.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
        self.setLabelText(QFileDialog.DialogLabel.FileType, _("Kind:"))
        fit_dialog(self, 760, 480)
        if splitter := self.findChild(QSplitter):
            splitter.setSizes([APPEARANCE.px(160), APPEARANCE.px(600)])
        for answer in self.findChildren(QPushButton):
            answer.setIcon(QIcon())
        for name, symbol in ARROWS.items():
            if button := self.findChild(QToolButton, name):
                button.setIcon(icon(symbol, APPEARANCE.theme.text))

    def _answer(self, name: str) -> None:
        self._settings.folder = str(Path(name).parent)
        with refusals_shown():
            self._then(Path(name))

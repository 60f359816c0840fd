"""A policy's source code, to read."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QTextEdit, QWidget

from engine.policy import Policy
from engine.text import Text, _
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import STRETCH, column, fit_dialog, row


class SourceView(QDialog):
    def __init__(self, parent: QWidget, policy: Policy) -> None:
        from pygments import highlight
        from pygments.formatters.html import HtmlFormatter
        from pygments.lexers.python import PythonLexer

        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Source of {policy}", policy=policy.name))
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        formatter = HtmlFormatter(
            noclasses=True,
            nobackground=True,
            style="github-dark" if APPEARANCE.theme_name == "dark" else "friendly",
            prestyles=f"font-family: '{family}', Menlo, Consolas; white-space: pre-wrap",
        )
        self.text = QTextEdit(readOnly=True)
        self.text.setHtml(highlight(policy.source, PythonLexer(), formatter))
        note = Label(Text("This very code makes the choices, whether interpreted or compiled."), "muted")
        self.setLayout(column(self.text, row(note, STRETCH, Button(Text("Close"), self.accept)), margin=12))
        fit_dialog(self, 980, 600)

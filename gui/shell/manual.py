"""Help: the pages of the manual, read from disk."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from engine.paths import ROOT
from engine.text import Text, _, language
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.style_sheet import styled
from gui.widgets.basics import Button
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, column, fit_dialog, row

FOLDER = ROOT / "docs"
PAGES = {
    "guide": Text("User guide"),
    "game": Text("The game"),
    "workshop": Text("Teaching"),
    "homework": Text("Homework"),
    "glossary": Text("Glossary"),
}
PICTURE = re.compile(r"!\[.*?\]\(.*?\)")


class Manual(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._page = "guide"
        self.tabs, self.text = (
            Segments([(name, "") for name in PAGES.values()], role="mode"),
            QTextBrowser(openLinks=False),
        )
        self.setLayout(
            column(row(self.tabs, STRETCH, Button(Text("Close"), self.close)), (self.text, 1), margin=12)
        )
        self.tabs.chosen.connect(lambda index: self.turn_to(list(PAGES)[index]))
        self.text.anchorClicked.connect(self._follow)
        styled(self)
        on_appearance_change(self, self._draw)
        fit_dialog(self, 860, 640)

    def turn_to(self, page: str, anchor: str = "") -> None:
        self._page = page
        self._draw()
        self.show()
        self.raise_()
        self.text.setFocus()
        block = self.text.document().begin()
        while anchor and block.isValid():
            if (
                block.blockFormat().headingLevel()
                and re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-") == anchor
            ):
                self.text.verticalScrollBar().setValue(
                    round(self.text.document().documentLayout().blockBoundingRect(block).top())
                )
            block = block.next()

    def _follow(self, link: QUrl) -> None:
        """Only to another page of the manual."""
        page = link.fileName().partition(".")[0] or self._page
        if link.isRelative() and (FOLDER / f"{page}.md").is_file():
            self.turn_to(page, link.fragment())

    def _draw(self) -> None:
        self.setWindowTitle(_("Help"))
        self.tabs.show_index(list(PAGES).index(self._page) if self._page in PAGES else -1)
        path = next(
            path
            for path in (FOLDER / f"{self._page}.{language()}.md", FOLDER / f"{self._page}.md")
            if path.is_file()
        )
        self.text.document().setDocumentMargin(APPEARANCE.px(14))
        self.text.setMarkdown(PICTURE.sub("", path.read_text("utf-8")))
        for table in (
            frame for frame in self.text.document().rootFrame().childFrames() if isinstance(frame, QTextTable)
        ):
            style = table.format()
            style.setCellPadding(APPEARANCE.px(5))
            style.setBorderBrush(self.palette().placeholderText())
            style.setBottomMargin(APPEARANCE.px(10))
            table.setFormat(style)
        block = self.text.document().begin()
        while block.isValid():
            if not (cursor := QTextCursor(block)).currentTable():
                (spacing := block.blockFormat()).setTopMargin(
                    APPEARANCE.px(16 * bool(spacing.headingLevel()))
                )
                spacing.setBottomMargin(APPEARANCE.px(8))
                cursor.setBlockFormat(spacing)
            block = block.next()

"""A table to type and paste levers into."""

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from engine.rewards import FAMILIES
from engine.rewards.family import Family
from engine.scenarios.machine import MOST_LEVERS
from engine.sheets.typed import NAME, SD, pasted_rows
from engine.text import InputError, Text, _
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import faded
from gui.style.lettering import LEFT, RIGHT
from gui.widgets.basics import describe
from gui.widgets.tables import ROOT, Index, Role

BLANK = ("", "", "1")


class LeverRows(QAbstractTableModel):
    edited = Signal()

    def __init__(self, table: QTableView, rows: list[list[str]], family: Family) -> None:
        super().__init__(table)
        self.rows, self.family = rows, family
        self.wrong: tuple[int, int] | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3 if self.family.takes_sd else 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | QColor | Qt.AlignmentFlag | None:
        if role in (Role.DisplayRole, Role.EditRole):
            return self.rows[index.row()][index.column()]
        if role == Role.BackgroundRole and (index.row(), index.column()) == self.wrong:
            return faded(APPEARANCE.theme.danger, 0.25)
        return alignment(index.column()) if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        self.rows[index.row()][index.column()] = str(value)
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            return super().headerData(section, orientation, role)
        if role == Role.DisplayRole:
            return (_("Name"), _("Win rate") if self.family.win_lose else _("Mean"), _("Spread (sd)"))[
                section
            ]
        return alignment(section) if role == Role.TextAlignmentRole else None

    def refill(self, rows: list[list[str]], family: Family) -> None:
        self.beginResetModel()
        self.rows, self.family = rows, family
        self.endResetModel()
        self.edited.emit()


def alignment(column: int) -> Qt.AlignmentFlag:
    return LEFT if column == NAME else RIGHT


class LeverTable(QTableView):
    refused = Signal(str)

    def __init__(self, rows: list[list[str]], family: Family) -> None:
        super().__init__()
        self.content = LeverRows(self, rows, family)
        self.setModel(self.content)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)  # Tab leaves the table, or it would trap the keyboard
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.content.modelReset.connect(self._fit)
        describe(self, Text("Levers"))
        on_appearance_change(self, self._fit)
        self._go_to(0, NAME)

    def _fit(self) -> None:
        self.verticalHeader().setDefaultSectionSize(APPEARANCE.px(30))
        self.horizontalHeader().setDefaultSectionSize(APPEARANCE.px(130))
        self.horizontalHeader().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)

    def _go_to(self, row: int, column: int) -> None:
        self.setCurrentIndex(self.content.index(min(row, len(self.content.rows) - 1), column))

    def mark(self, cell: tuple[int, int] | None) -> None:
        self.content.wrong = cell
        self.viewport().update()

    def finish_editing(self) -> None:
        """Buttons take no focus from a click, so a cell may still be open when one is pressed."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == hint.SubmitModelCache:  # Enter goes down, as in a spreadsheet
            self._go_to(self.currentIndex().row() + 1, self.currentIndex().column())

    def set_family(self, family: Family) -> None:
        self.finish_editing()
        row = max(0, self.currentIndex().row())
        self.content.refill(self.content.rows, family)
        self._go_to(row, NAME)

    def add_row(self) -> None:
        self.finish_editing()
        if len(rows := self.content.rows) < MOST_LEVERS:
            self.content.refill([*rows, list(BLANK)], self.content.family)
            self._go_to(len(rows), NAME)
            self.setFocus()

    def remove_rows(self) -> None:
        """Those selected, or else the last. One always stays, to type into."""
        self.finish_editing()
        rows = self.content.rows
        gone = {index.row() for index in self.selectedIndexes()} or {len(rows) - 1}
        kept = [row for place, row in enumerate(rows) if place not in gone]
        self.content.refill(kept or [list(BLANK)], self.content.family)
        self._go_to(min(gone), NAME)

    def paste(self, text: str) -> None:
        """From the current cell on. Whole levers pasted into the first cell take the place of all."""
        try:
            pasted = pasted_rows(text)
        except InputError as error:
            self.refused.emit(str(error))
            return
        if not pasted:
            return
        top, left = max(0, self.currentIndex().row()), max(0, self.currentIndex().column())
        width = max(map(len, pasted))
        if width > len(BLANK) or top + len(pasted) > MOST_LEVERS:
            self.refused.emit(
                _(
                    "The table takes up to {most:,} rows of name, mean and sd. Open a larger one as a spreadsheet.",
                    most=MOST_LEVERS,
                )
            )
            return
        left = max(0, min(left, self.content.columnCount() - width))
        whole = top == left == 0 and width > 1 and len(pasted) > 1
        rows = [] if whole else self.content.rows
        rows = rows + [list(BLANK) for _row in range(top + len(pasted) - len(rows))]
        for row, cells in zip(rows[top:], pasted, strict=False):
            row[left : left + len(cells)] = cells
        family = self.content.family
        if left + width > SD and not family.takes_sd:
            family = next(each for each in FAMILIES.values() if each.takes_sd)
        self.content.refill(rows, family)
        self._go_to(top, left)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for index in self.selectedIndexes():
                self.content.rows[index.row()][index.column()] = ""
            self.viewport().update()
            self.content.edited.emit()
        elif editing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()  # it finishes the cell, not the dialog
        else:
            super().keyPressEvent(event)

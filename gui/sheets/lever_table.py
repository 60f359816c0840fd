"""A table to type and paste levers into."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QWidget

from engine.scenarios.machine import MOST_LEVERS
from engine.sheets.typed import BLANK, NAME, OBSERVED, pasted_rows
from engine.text import InputError, Text, _
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import faded
from gui.style.lettering import LEFT, RIGHT
from gui.widgets.basics import describe
from gui.widgets.tables import ROOT, Index, Role


class LeverRows(QAbstractTableModel):
    """It shows some of the places in each row, and edits the rows that it was given."""

    edited = Signal()

    def __init__(self, table: QTableView, rows: list[list[str]]) -> None:
        super().__init__(table)
        self.rows = rows
        self.columns: list[tuple[int, str]] = []  # place and title
        self.wrong: tuple[int, int] | None = None

    def place(self, index: Index) -> int:
        return self.columns[index.column()][0]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> str | QColor | Qt.AlignmentFlag | None:
        if role in (Role.DisplayRole, Role.EditRole):
            return self.rows[index.row()][self.place(index)]
        if role == Role.BackgroundRole and (index.row(), self.place(index)) == self.wrong:
            return faded(APPEARANCE.theme.danger, 0.25)
        return alignment(index.column()) if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        self.rows[index.row()][self.place(index)] = str(value)
        self.dataChanged.emit(index, index)
        self.edited.emit()
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:
            return super().headerData(section, orientation, role)
        if role == Role.DisplayRole:
            return self.columns[section][1]
        return alignment(section) if role == Role.TextAlignmentRole else None

    def refill(self, rows: list[list[str]]) -> None:
        self.beginResetModel()
        self.rows[:] = rows
        self.endResetModel()
        self.edited.emit()


def alignment(column: int) -> Qt.AlignmentFlag:
    return LEFT if column == NAME else RIGHT


class LeverTable(QTableView):
    refused = Signal(str)

    def __init__(self, rows: list[list[str]], most: int = MOST_LEVERS, blank: Sequence[str] = BLANK) -> None:
        super().__init__()
        self.content, self._most, self._blank = LeverRows(self, rows), most, blank
        self.widen: Callable[[], object] = lambda: None  # asked when more columns are pasted than are in view
        self.setModel(self.content)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)  # Tab leaves the table, or it would trap the keyboard
        self.setEditTriggers(self.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.content.modelReset.connect(self._fit)
        describe(self, Text("Levers"))
        on_appearance_change(self, self._fit)

    def _fit(self) -> None:
        header, places = self.horizontalHeader(), [place for place, _title in self.content.columns]
        self.verticalHeader().setDefaultSectionSize(APPEARANCE.px(30))
        header.setMinimumSectionSize(APPEARANCE.px(70))
        header.setDefaultSectionSize(APPEARANCE.px(110))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        if places:
            header.setSectionResizeMode(
                places.index(OBSERVED) if OBSERVED in places else NAME, QHeaderView.ResizeMode.Stretch
            )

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

    def show_columns(self, columns: Mapping[int, str]) -> None:
        if self.content.columns != list(columns.items()):
            row = max(0, self.currentIndex().row())
            self.content.beginResetModel()
            self.content.columns = list(columns.items())
            self.content.endResetModel()
            self._go_to(row, NAME)

    def add_row(self) -> None:
        self.finish_editing()
        if len(rows := self.content.rows) < self._most:
            self.content.refill([*rows, list(self._blank)])
            self._go_to(len(rows) - 1, NAME)
            self.setFocus()

    def rows_to_remove(self) -> list[int]:
        """Those selected, or else the last."""
        return sorted({index.row() for index in self.selectedIndexes()} or {len(self.content.rows) - 1})

    def remove_rows(self) -> None:
        """One always stays, to type into."""
        self.finish_editing()
        gone = self.rows_to_remove()
        kept = [row for place, row in enumerate(self.content.rows) if place not in gone]
        self.content.refill(kept or [list(self._blank)])
        self._go_to(gone[0], NAME)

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
        if width == self.content.columnCount() + 1:
            self.widen()
        places = [place for place, _title in self.content.columns]
        if width > len(places) or top + len(pasted) > self._most:
            message = _(
                "The table takes up to {most:,} rows of {columns} columns. Open a larger one as a spreadsheet."
            )
            self.refused.emit(message.format(most=self._most, columns=len(places)))
            return
        left = max(0, min(left, len(places) - width))
        whole = top == left == 0 and width > 1 and len(pasted) > 1
        rows = [] if whole else self.content.rows
        rows = rows + [list(self._blank) for _row in range(top + len(pasted) - len(rows))]
        for row, cells in zip(rows[top:], pasted, strict=False):
            for place, cell in zip(places[left:], cells, strict=False):
                row[place] = cell
        self.content.refill(rows)
        self._go_to(top, left)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            for index in self.selectedIndexes():
                self.content.rows[index.row()][self.content.place(index)] = ""
            self.viewport().update()
            self.content.edited.emit()
        elif editing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()  # it finishes the cell, not the dialog
        else:
            super().keyPressEvent(event)

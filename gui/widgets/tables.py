"""A read-only table of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from engine.readable import Readable
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, RIGHT, text_width
from gui.widgets.basics import Words, describe, plain_tip

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
Colours = dict[tuple[int, int], QColor]  # by row and column
ROOT = QModelIndex()
MEASURED_ROWS = 20


class Rows(QAbstractTableModel):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.header: Sequence[Words] = ()
        self.tips: Sequence[Words] = ()
        self.rows: Sequence[Sequence[Words]] = ()
        self.colours: Colours = {}
        self.wide = 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if role == DISPLAY:
            return str(self.rows[index.row()][index.column()])
        if role == TIP and index.column() == self.wide:
            return plain_tip(self.rows[index.row()][self.wide])
        if role == COLOUR:
            return self.colours.get((index.row(), index.column()))
        return self._alignment(index.column()) if role == ALIGNMENT else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.header):
            return None
        if role == TIP and section < len(self.tips):
            return plain_tip(self.tips[section])
        if role == DISPLAY:
            return str(self.header[section])
        return self._alignment(section) if role == ALIGNMENT else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if column == self.wide else RIGHT


DISPLAY, TIP, COLOUR, ALIGNMENT = map(
    int, (Role.DisplayRole, Role.ToolTipRole, Role.ForegroundRole, Role.TextAlignmentRole)
)


class Table(QTableView):
    """The `wide` column holds names and takes the spare room; the others are as wide as their figures."""

    picked = Signal(int)

    def __init__(self, name: Words, wide: int = 0, pickable: bool = False) -> None:
        super().__init__()
        self.content = Rows(self)
        self.content.wide = wide
        self.setModel(self.content)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(
            QTableView.SelectionMode.SingleSelection if pickable else QTableView.SelectionMode.NoSelection
        )
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if pickable else Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(16)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(self._pick)
        describe(self, name)
        on_appearance_change(self, self._fit)

    def show_rows(
        self,
        header: Sequence[Words],
        rows: Sequence[Sequence[Words]],
        tips: Sequence[Words] = (),
        colours: Colours | None = None,
    ) -> None:
        content = self.content
        reshaped = (len(header), len(rows)) != (len(content.header), len(content.rows))
        if reshaped:
            content.beginResetModel()
        content.header, content.rows, content.tips, content.colours = header, rows, tips, colours or {}
        if reshaped:
            content.endResetModel()
            self.scrollToTop()
        self._fit()

    def show_readable(
        self, table: Readable, tips: Sequence[Words] = (), colours: Colours | None = None
    ) -> None:
        self.content.wide = table.names
        self.show_rows(table.header, table, tips, colours)

    def point_out(self, row: int) -> None:
        """Select it without scrolling to it."""
        self.setAutoScroll(False)
        self.selectRow(row)
        self.setAutoScroll(True)

    def _fit(self) -> None:
        content, header = self.content, self.horizontalHeader()
        self.verticalHeader().setDefaultSectionSize(APPEARANCE.px(26))
        header.setFixedHeight(APPEARANCE.px(26))
        air = max(APPEARANCE.px(17), min(APPEARANCE.px(56), (self.width() - APPEARANCE.px(700)) // 6))
        for column, title in enumerate(content.header):
            if column == content.wide:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
            else:
                rows = (*content.rows[:MEASURED_ROWS], *content.rows[-1:])
                widths = [text_width(str(row[column]), APPEARANCE.font(14)) for row in rows]
                header.resizeSection(
                    column, round(max([text_width(str(title), APPEARANCE.font(13)), *widths])) + air
                )
        header.viewport().update()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._pick(self.currentIndex())
        else:
            super().keyPressEvent(event)

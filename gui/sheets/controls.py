"""The controls that correct how a sheet was understood."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from engine.sheets.grid import Grid, letters
from engine.sheets.importing import Interpretation
from engine.sheets.layout import Column
from engine.sheets.roles import ROLE_WORDS, Choices, Role
from engine.text import Text
from gui.style.appearance import APPEARANCE
from gui.style.lettering import shortened
from gui.widgets.basics import Label, Words
from gui.widgets.inputs import Chooser, Counter, Switch
from gui.widgets.layouts import STRETCH, Card, column, empty, holder, row, scrolling, sized

MOST_CHOOSERS = 40  # more would keep the window waiting
NAME_WIDTH = 124
DECIMAL_MARKS = (("", Text("Automatic")), (".", Text("Point: 1,234.5")), (",", Text("Comma: 1.234,5")))


def labelled(name: Words, control: QWidget, tip: Words = "") -> QHBoxLayout:
    label = Label(name, tip=tip)
    sized(label, NAME_WIDTH)
    return row(label, (control, 1))


def foremost(found: Interpretation, most: int) -> list[Column]:
    """The columns in their order. If there are too many, those in use come before the rest."""
    columns = found.layout.columns if found.layout else []
    kept = sorted(columns, key=lambda each: each.place not in found.roles)[:most]
    return sorted(kept, key=lambda each: each.place)


class Controls(Card):
    changed = Signal()

    def __init__(self) -> None:
        self.choices = Choices()
        self.choosers: dict[int, Chooser] = {}
        self._found = Interpretation()
        self._listed: list[tuple[int, str]] = []
        self._list = column(gap=6)
        self.tab = Chooser(Text("Sheet"))
        tip = Text("The row that holds the columns' titles; 0 if there is none.")
        self.header_row = Counter(0, 1000, Text("Titles in row"), tip)
        self.decimal = Chooser(Text("Decimal mark"), Text("Settles numbers such as 1,234."))
        self.decimal.offer(DECIMAL_MARKS, "")
        self.transpose = Switch(
            Text("Swap rows and columns"), Text("For a table whose titles are in its first column.")
        )
        self._tab_row = holder(column(labelled(Text("Sheet"), self.tab), margin=(4, 0)))
        self._tab_row.hide()
        super().__init__(
            column(
                self._tab_row,
                row(Label(Text("What each column holds"), "heading"), margin=(4, 0)),
                (scrolling(column(self._list, STRETCH, margin=(4, 0))), 1),
                column(
                    labelled(Text("Titles in row"), self.header_row),
                    labelled(Text("Decimal mark"), self.decimal),
                    self.transpose,
                    gap=6,
                    margin=(4, 0),
                ),
                margin=(8, 12),
            )
        )
        sized(self, 364, lying_only=True)
        self.transpose.clicked.connect(self._choose_transpose)
        self.tab.chosen.connect(self._choose_tab)
        self.header_row.valueChanged.connect(self._choose_header)
        self.decimal.chosen.connect(self._choose_decimal)

    def show_tabs(self, grid: Grid) -> None:
        undecided = [("", Text("Choose…"), "", False)] if grid.rival_tabs else []
        self.tab.offer([*undecided, *((tab, tab) for tab in grid.tabs)], "" if undecided else grid.tab)
        self._tab_row.setVisible(len(grid.tabs) > 1)

    def show_found(self, found: Interpretation) -> None:
        self._found = found
        self.transpose.setChecked(self.choices.transpose)
        self.decimal.offer(DECIMAL_MARKS, self.choices.decimal)
        if found.layout:
            self.header_row.show_value(found.layout.header_row)
        columns = foremost(found, MOST_CHOOSERS)
        listed = [(each.place, each.title) for each in columns]
        if listed != self._listed:  # otherwise the chooser in use keeps the focus
            self._listed = listed
            empty(self._list)
            self.choosers = {each.place: self._add_chooser(each) for each in columns}
            order = [self.tab, *self.choosers.values(), self.header_row, self.decimal, self.transpose]
            for before, after in pairwise(order):
                self.setTabOrder(before, after)
        options = [(role, name, tip, True) for role, (name, tip) in ROLE_WORDS.items()]
        for place, chooser in self.choosers.items():
            chooser.offer(options, found.roles.get(place, Role.IGNORE))

    def _add_chooser(self, of: Column) -> Chooser:
        name = f"{letters(of.place)}  {of.name}" if of.title else letters(of.place)
        chooser = Chooser(name)
        chooser.chosen.connect(partial(self._choose_role, of.place))
        shown = shortened(name, APPEARANCE.font(14), APPEARANCE.px(NAME_WIDTH - 1))
        self._list.addWidget(holder(labelled(shown, chooser, of.title)))
        return chooser

    def _choose_role(self, place: int, role: Role) -> None:
        self._change(self._found.corrected(self.choices, place, role))

    def _choose_header(self, number: int) -> None:
        self._change(replace(self.choices, header_row=number, roles={}, reward=""))

    def _choose_transpose(self, transpose: bool) -> None:
        self._change(Choices(self.choices.tab, transpose, decimal=self.choices.decimal))

    def add(self, more: Choices) -> None:
        self._change(self.choices | more)

    def _choose_decimal(self, mark: str) -> None:
        self._change(replace(self.choices, decimal=mark))

    def _choose_tab(self, tab: str) -> None:
        self._change(Choices(tab, decimal=self.choices.decimal))

    def _change(self, choices: Choices) -> None:
        self.choices = choices
        self.changed.emit()

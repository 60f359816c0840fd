"""A plot on a card, with its title and the choice of what it shows."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from gui.plots.chart import Chart
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Label, Words, describe
from gui.widgets.layouts import Card, column, holder, row


class ChartCard(Card):
    def __init__(self, title: Words, tip: Words, charts: Sequence[Chart], *controls: QWidget) -> None:
        super().__init__()
        self.title = Label(title, "heading", tip=tip)
        self.title.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred
        )  # the controls come first
        self._charts, self._stack = charts, QStackedWidget()
        for chart in charts:
            describe(chart, title)
            self._stack.addWidget(chart)
        header = holder(row((self.title, 1), *controls, gap=6))
        on_appearance_change(header, lambda: header.setMinimumHeight(APPEARANCE.px(26)))
        self.setLayout(column(header, (self._stack, 1), gap=2, margin=(10, 8)))

    @property
    def chart(self) -> Chart:
        return self._charts[self._stack.currentIndex()]

    def turn_to(self, index: int) -> None:
        self._stack.setCurrentIndex(index)

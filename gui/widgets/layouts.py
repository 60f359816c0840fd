"""Rows, columns and cards, whose spacing follows the look."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gui.style.appearance import APPEARANCE, on_appearance_change

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


UNLIMITED = 16_000


def sized(widget: QWidget, width: float = 0, height: float = 0, lying_only: bool = False) -> None:
    def restyle() -> None:
        if lying_only and APPEARANCE.upright:
            widget.setMinimumSize(0, 0)
            widget.setMaximumSize(UNLIMITED, UNLIMITED)
            return
        if width:
            widget.setFixedWidth(APPEARANCE.px(width))
        if height:
            widget.setFixedHeight(APPEARANCE.px(height))

    on_appearance_change(widget, restyle)


def laid_out(
    layout: QBoxLayout, items: tuple[Item, ...], gap: float, margin: float | tuple[float, float]
) -> None:
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    spaced(layout, gap, margin)


def spaced(layout: QLayout, gap: float, margin: float | tuple[float, float]) -> None:
    across, down = margin if isinstance(margin, tuple) else (margin, margin)

    def restyle() -> None:
        layout.setSpacing(APPEARANCE.px(gap))
        layout.setContentsMargins(*[APPEARANCE.px(across), APPEARANCE.px(down)] * 2)

    on_appearance_change(layout, restyle)


def row(*items: Item, gap: float = 8, margin: float | tuple[float, float] = 0) -> QHBoxLayout:
    laid_out(layout := QHBoxLayout(), items, gap, margin)
    return layout


def column(*items: Item, gap: float = 8, margin: float | tuple[float, float] = 0) -> QVBoxLayout:
    laid_out(layout := QVBoxLayout(), items, gap, margin)
    return layout


def row_or_column(*items: Item, gap: float = 8, margin: float | tuple[float, float] = 0) -> QHBoxLayout:
    """A column in an upright window."""
    layout, directions = row(*items, gap=gap, margin=margin), QBoxLayout.Direction
    on_appearance_change(
        layout,
        lambda: layout.setDirection(directions.TopToBottom if APPEARANCE.upright else directions.LeftToRight),
    )
    return layout


class Plan(NamedTuple):
    """Where parts stand in a grid: in "ab/cc" the first two stand above the third."""

    cells: str
    widths: tuple[int, ...]  # each column's share of the spare room
    heights: tuple[int, ...]


def grid(
    parts: Sequence[QWidget],
    lying: Plan,
    upright: Plan,
    gap: float = 8,
    margin: float | tuple[float, float] = 0,
) -> QGridLayout:
    layout = QGridLayout()
    placed: list[Plan] = []

    def restyle() -> None:
        if placed != [plan := upright if APPEARANCE.upright else lying]:
            placed[:] = [plan]
            rows = plan.cells.split("/")
            for letter, part in zip(ascii_lowercase, parts, strict=False):
                cells = [
                    (y, x) for y, line in enumerate(rows) for x, each in enumerate(line) if each == letter
                ]
                (top, left), (bottom, right) = cells[0], cells[-1]
                layout.removeWidget(part)
                layout.addWidget(part, top, left, bottom - top + 1, right - left + 1)
            for index in range(len(parts)):
                layout.setColumnStretch(index, (*plan.widths, *[0] * len(parts))[index])
                layout.setRowStretch(index, (*plan.heights, *[0] * len(parts))[index])

    spaced(layout, gap, margin)
    on_appearance_change(layout, restyle)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        if layout:
            self.setLayout(layout)


def scrolling(layout: QLayout) -> QScrollArea:
    """Up and down only."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def fit_dialog(dialog: QWidget, width: float, height: float) -> None:
    """That size, or as much of it as its window has room for."""
    owner = dialog.parentWidget()
    room = owner.window().size() if owner else dialog.screen().availableSize()
    dialog.resize(QSize(APPEARANCE.px(width), APPEARANCE.px(height)).boundedTo(room * 0.95))


def empty(layout: QLayout) -> None:
    """Remove the widgets of a layout for good."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()

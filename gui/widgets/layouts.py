"""Rows, columns and cards, whose spacing follows the look."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from gui.style.look import LOOK, follow

STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def sized(widget: QWidget, width: float = 0, height: float = 0) -> None:
    def dress() -> None:
        if width:
            widget.setFixedWidth(LOOK.px(width))
        if height:
            widget.setFixedHeight(LOOK.px(height))

    follow(widget, dress)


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
    across, down = margin if isinstance(margin, tuple) else (margin, margin)

    def dress() -> None:
        layout.setSpacing(LOOK.px(gap))
        layout.setContentsMargins(*[LOOK.px(across), LOOK.px(down)] * 2)

    follow(layout, dress)


def row(*items: Item, gap: float = 8, margin: float | tuple[float, float] = 0) -> QHBoxLayout:
    laid_out(layout := QHBoxLayout(), items, gap, margin)
    return layout


def column(*items: Item, gap: float = 8, margin: float | tuple[float, float] = 0) -> QVBoxLayout:
    laid_out(layout := QVBoxLayout(), items, gap, margin)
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


def empty(layout: QLayout) -> None:
    """Remove the widgets of a layout for good."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()

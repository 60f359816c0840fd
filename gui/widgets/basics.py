"""Labels, buttons and layouts that follow the look and the language by themselves."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from engine.text import Text
from gui.icons import icon
from gui.look import LOOK, follow
from gui.painting import SMOOTH, rounded

Words = Text | str
STRETCH = None
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def plain_tip(text: Words) -> str:
    """A tooltip guesses whether its text is HTML; this leaves it no choice."""
    return f"<p style='white-space:pre-wrap'>{html.escape(str(text))}</p>" if str(text) else ""


def describe(widget: QWidget, name: Words = "", tip: Words = "") -> None:
    def dress() -> None:
        widget.setAccessibleName(str(name))
        widget.setToolTip(plain_tip(tip))

    follow(widget, dress)


def sized(widget: QWidget, width: float = 0, height: float = 0) -> None:
    def dress() -> None:
        if width:
            widget.setFixedWidth(LOOK.px(width))
        if height:
            widget.setFixedHeight(LOOK.px(height))

    follow(widget, dress)


class Label(QLabel):
    def __init__(self, words: Words = "", role: str = "", wrap: bool = False, tip: Words = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:  # one long word must not widen the window
            policy = self.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
            self.setSizePolicy(policy)
        self._words, self._tip = words, tip
        follow(self, self._dress)

    def say(self, words: Words, tip: Words | None = None) -> None:
        self._words, self._tip = words, self._tip if tip is None else tip
        self._dress()

    def _dress(self) -> None:
        self.setText(str(self._words))
        self.setToolTip(plain_tip(self._tip))


class Button(QPushButton):
    """With no words it shows only its icon, and the tip names it."""

    def __init__(
        self,
        words: Words = "",
        on_click: Callable[[], object] | None = None,
        symbol: str = "",
        role: str = "",
        tip: Words = "",
    ) -> None:
        super().__init__()
        self._words, self._symbol, self._tip, self._on_click = words, symbol, tip, on_click
        self._keys, self._terse = "", False
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as Space is taken
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._click)
        follow(self, self._dress)

    def say(self, words: Words, symbol: str | None = None) -> None:
        self._words, self._symbol = words, self._symbol if symbol is None else symbol
        self._dress()

    def set_terse(self, terse: bool) -> None:
        """Only its icon, where room is short."""
        if terse != self._terse:
            self._terse = terse
            self._dress()

    def stand_for(self, action: QAction) -> "Button":
        """Do what a menu entry does, and mention its key."""
        self._on_click, self._action = action.trigger, action
        self._keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        self.setCheckable(action.isCheckable())
        action.changed.connect(self._mirror)
        self._mirror()
        self._dress()
        return self

    def _mirror(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())

    def _click(self) -> None:
        if self._on_click:
            self._on_click()

    def _dress(self) -> None:
        words, theme = str(self._words), LOOK.theme
        self.setText(
            "" if self._terse else (" " if words and self._symbol else "") + words.replace("&", "&&")
        )
        self.setAccessibleName(words or str(self._tip))
        self.setToolTip(plain_tip(f"{self._tip} ({self._keys})" if self._keys and self._tip else self._tip))
        if self._symbol:
            colour = {"primary": theme.on_accent, "quiet": theme.muted}.get(self.property("role"), theme.text)
            self.setIcon(icon(self._symbol, colour))
            self.setIconSize(QSize(LOOK.px(18), LOOK.px(18)))


class Tile(QAbstractButton):
    """A checkable button that paints itself."""

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def draw_card(self, painter: QPainter, colour: str) -> None:
        """Its background, which shows focus, choice and hover."""
        theme, box, radius = LOOK.theme, self.rect().toRectF(), LOOK.px(11)
        inside = theme.hover if self.underMouse() or self.isChecked() else colour
        painter.setRenderHint(SMOOTH)
        rounded(
            painter,
            box,
            radius,
            theme.text if self.hasFocus() else theme.accent if self.isChecked() else inside,
        )
        rounded(painter, box.adjusted(2, 2, -2, -2), radius - 2, inside)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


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

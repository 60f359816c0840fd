"""Labels and buttons that follow the look and the language by themselves."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QLabel,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from engine.text import Text
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.icons import icon
from gui.style.painting import SMOOTH, rounded
from gui.style.word_breaks import words_kept_whole

Words = Text | str


def plain_tip(text: Words) -> str:
    """A tooltip guesses whether its text is HTML; this leaves it no choice."""
    return f"<p style='white-space:pre-wrap'>{html.escape(str(text))}</p>" if str(text) else ""


def describe(widget: QWidget, name: Words = "", tip: Words = "") -> None:
    def restyle() -> None:
        widget.setAccessibleName(str(name))
        widget.setToolTip(plain_tip(tip))

    on_appearance_change(widget, restyle)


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
        on_appearance_change(self, self._restyle)

    def set_text(self, words: Words, tip: Words | None = None) -> None:
        self._words, self._tip = words, self._tip if tip is None else tip
        self._restyle()

    def _restyle(self) -> None:
        copied = self.textInteractionFlags() & Qt.TextInteractionFlag.TextSelectableByMouse
        self.setText(
            words_kept_whole(str(self._words)) if self.wordWrap() and not copied else str(self._words)
        )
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
        on_appearance_change(self, self._restyle)

    def set_text(self, words: Words, symbol: str | None = None) -> None:
        self._words, self._symbol = words, self._symbol if symbol is None else symbol
        self._restyle()

    def set_terse(self, terse: bool) -> None:
        """Only its icon, where room is short."""
        if terse != self._terse:
            self._terse = terse
            self._restyle()

    def stand_for(self, action: QAction) -> Button:
        """Do what a menu entry does, and mention its key."""
        self._on_click, self._action = action.trigger, action
        self._keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        self.setCheckable(action.isCheckable())
        action.changed.connect(self._mirror)
        self._mirror()
        self._restyle()
        return self

    def _mirror(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())

    def _click(self) -> None:
        if self._on_click:
            self._on_click()

    def _restyle(self) -> None:
        words, theme = str(self._words), APPEARANCE.theme
        gap = " " if words and self._symbol else ""
        self.setText("" if self._terse else gap + words.replace("&", "&&"))
        self.setAccessibleName(words or str(self._tip))
        self.setToolTip(plain_tip(f"{self._tip} ({self._keys})" if self._keys and self._tip else self._tip))
        if self._symbol:
            colour = {"primary": theme.on_accent, "quiet": theme.muted}.get(self.property("role"), theme.text)
            self.setIcon(icon(self._symbol, colour))
            self.setIconSize(QSize(APPEARANCE.px(18), APPEARANCE.px(18)))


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
        theme, box, radius = APPEARANCE.theme, self.rect().toRectF(), APPEARANCE.px(11)
        inside = theme.hover if (self.underMouse() and self.isEnabled()) or self.isChecked() else colour
        painter.setRenderHint(SMOOTH)
        rounded(
            painter,
            box,
            radius,
            theme.text if self.hasFocus() else theme.accent if self.isChecked() else inside,
        )
        edge = APPEARANCE.px(2)
        rounded(painter, box.adjusted(edge, edge, -edge, -edge), radius - edge, inside)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

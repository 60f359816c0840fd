"""Keys by their place on the keyboard, where the layout would otherwise put them out of reach."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

SEATS = {int(Qt.Key.Key_0) + (seat + 1) % 10: seat for seat in range(10)}
# X11 repeats a key as a release and a press at the same instant, and on a busy computer Qt takes some
# of those for real. No finger comes back that fast after holding a key that long.
HELD_MILLISECONDS, SAME_INSTANT = 150, 2

US_KEYS = "1234567890QWERTYUIOPASDFGHJKLZXCVBNM"
PC_CODES = (*range(2, 12), *range(16, 26), *range(30, 39), *range(44, 51))
MAC_CODES = (
    *(18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
    *(12, 13, 14, 15, 17, 16, 32, 34, 31, 35),
    *(0, 1, 2, 3, 5, 4, 38, 40, 37),
    *(6, 7, 8, 9, 11, 45, 46),
)
CODES = {"darwin": MAC_CODES, "win32": PC_CODES}.get(sys.platform) or [code + 8 for code in PC_CODES]
KEY_AT = dict(zip(CODES, map(ord, US_KEYS), strict=True))


def key_of(event: QKeyEvent) -> int:
    """The number row always gives digits, and a letter of another alphabet gives the Latin one in its place."""
    key = event.key()
    placed = KEY_AT.get(event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode(), key)
    foreign = 0x250 <= key < Qt.Key.Key_Escape
    return placed if foreign or (placed in SEATS and key not in SEATS) else key


def trigger_by_place(window: QWidget, event: QKeyEvent) -> bool:
    """For a key that nothing has taken as it is. True if its place has an action."""
    if (key := key_of(event)) != event.key():
        keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(key)))
        for action in window.findChildren(QAction):
            owner = action.parent()
            if keys in action.shortcuts() and isinstance(owner, QWidget) and owner.isVisible():
                if action.autoRepeat() or not event.isAutoRepeat():
                    action.trigger()
                return True
    return False


class NumberKeys:
    """The keys 1 to 9 and 0 as levers. A key that is held counts once."""

    def __init__(self) -> None:
        self._pressed_at: dict[int, int] = {}
        self._released_at: dict[int, int] = {}

    def release(self, event: QKeyEvent) -> None:
        self._released_at[key_of(event)] = event.timestamp()

    def press(self, event: QKeyEvent) -> int | None:
        """The seat that this press picks, if any."""
        key, now = key_of(event), event.timestamp()
        held = now - self._pressed_at.get(key, now) >= HELD_MILLISECONDS
        repeated = held and key in self._released_at and now - self._released_at[key] <= SAME_INSTANT
        command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if key not in SEATS or command or event.isAutoRepeat() or repeated:
            return None
        self._pressed_at[key] = now
        return SEATS[key]

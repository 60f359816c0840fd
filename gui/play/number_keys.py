"""The keys 1 to 9 and 0 as levers. A key that is held counts once."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

SEATS = {int(Qt.Key.Key_0) + (seat + 1) % 10: seat for seat in range(10)}
# X11 repeats a key as a release and a press at the same instant, and on a busy computer Qt takes some
# of those for real. No finger comes back that fast after holding a key that long.
HELD_MILLISECONDS, SAME_INSTANT = 150, 2


class NumberKeys:
    def __init__(self) -> None:
        self._pressed_at: dict[int, int] = {}
        self._released_at: dict[int, int] = {}

    def release(self, event: QKeyEvent) -> None:
        self._released_at[event.key()] = event.timestamp()

    def press(self, event: QKeyEvent) -> int | None:
        """The seat that this press picks, if any."""
        key, now = event.key(), event.timestamp()
        held = now - self._pressed_at.get(key, now) >= HELD_MILLISECONDS
        repeated = held and key in self._released_at and now - self._released_at[key] <= SAME_INSTANT
        if key not in SEATS or event.isAutoRepeat() or repeated:
            return None
        self._pressed_at[key] = now
        return SEATS[key]

"""Gets the other screens ready in the first second, a step at a time, so that no first visit stalls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from gui.shell.frame import Frame
from gui.shell.screen_specs import COMPARE, PLAY, TABS

PAUSE_MILLISECONDS = 80
SLOW_TO_BUILD = (PLAY, COMPARE)  # they start no work and touch no file until they are entered


class WarmUp(QTimer):
    def __init__(self, window: Frame) -> None:
        super().__init__(window, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._steps: list[Callable[[], object]] = [spec.screen_class for spec in TABS]
        self._steps += [partial(window.prepared, spec) for spec in SLOW_TO_BUILD]
        self.timeout.connect(self._step)

    def _step(self) -> None:
        if self._steps:
            self._steps.pop(0)()
            self.start()

"""The bar under the plots: run, step, speed and the timeline."""

from math import inf

from PySide6.QtGui import QResizeEvent

from engine.native.store import KERNELS
from engine.one_run.snapshot import Snapshot
from engine.text import Text
from gui.live.playback import SPEEDS, Playback
from gui.live.timeline import Timeline
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Slider
from gui.widgets.layouts import Card, Plan, column, grid, holder, row, sized

SPEED_NAMES = {0.5: Text("A pull in 2 s"), 1: Text("A pull a second"), inf: Text("Full speed")}


class Transport(Card):
    def __init__(self, playback: Playback, buttons: list[Button], extras: list[Button]) -> None:
        super().__init__()
        self._playback, self._extras = playback, extras
        self._waiting = False
        self.timeline = Timeline()
        self.speed = Slider(len(SPEEDS) - 1, Text("Speed"))
        self.speed_label = Label(role="muted")
        sized(speed := holder(column(self.speed_label, self.speed, gap=0)), width=132)
        parts = holder(row(*buttons, gap=4)), speed, self.timeline, holder(row(*extras, gap=6))
        lying, upright = Plan("abcd", (0, 0, 1, 0), (1,)), Plan("ccc/abd", (0, 1, 0), (1, 1))
        self.setLayout(grid(parts, lying, upright, gap=12, margin=(10, 6)))
        self.speed.valueChanged.connect(self._set_speed)
        self.timeline.scrubbed.connect(self._scrub)
        playback.changed.connect(self._show_speed)
        self._show_speed()

    def show_snapshot(self, snapshot: Snapshot) -> None:
        self.timeline.show_snapshot(snapshot)
        behind = self._playback.target - snapshot.position > 50 or (
            self._playback.rushing and self._playback.speed >= 1000
        )
        hopeless = any(KERNELS.why_interpreted(entry.policy) for entry in snapshot.trial.racers)
        if self._waiting != (waiting := behind and not snapshot.compiled and not hopeless):
            self._waiting = waiting
            self._show_speed()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in self._extras:
            button.set_terse(self.width() < APPEARANCE.px(880))

    def _scrub(self, pull: int) -> None:
        self._playback.set_running(False)
        self._playback.seek(pull)

    def _set_speed(self, stop: int) -> None:
        self._playback.set_speed(SPEEDS[stop])

    def _show_speed(self) -> None:
        speed = self._playback.speed
        self.speed.show_value(SPEEDS.index(speed))
        compiling = self._waiting and (self._playback.running or not self._playback.settled)
        words = SPEED_NAMES.get(speed, Text("{speed:,} pulls/s", speed=speed))
        self.speed_label.set_text(Text("Compiling…") if compiling else words)

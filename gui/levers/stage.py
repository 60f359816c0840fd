"""The stage: all the levers of a machine, and their motion."""

import math
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from engine.arrays import Floats
from engine.text import Text
from gui.clock import CLOCK
from gui.levers.cabinets import Cabinets
from gui.levers.doorway import WALK_SECONDS, draw_doorway
from gui.levers.motion import CHEER_SECONDS, Pose
from gui.levers.scene import Scene
from gui.levers.tiles import Tiles
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import pen
from gui.style.painting import NO_BRUSH
from gui.widgets.basics import describe, plain_tip
from gui.widgets.inputs import ARROWS, asks_for_key

MOST_CABINETS = 30
FEW = 15  # among more levers a glow is lost, and the latest gets a ring
GLOW_SECONDS = 0.3  # the glow needs this long to change, so it cannot flicker
SHORTEST_CHEER_GAP = 1 / 3  # seconds: never more than three flashes a second


@dataclass(frozen=True)
class Spin:
    lever: int
    paid: float
    began: float
    seconds: float
    cheered: bool

    @property
    def progress(self) -> float:
        return min(1.0, (perf_counter() - self.began) / self.seconds)


def outline_of(scene: Scene) -> tuple[object, ...]:
    return scene.levers, scene.caption_lines, scene.story, scene.has_a_doorway


class Stage(QWidget):
    landed = Signal()  # the reels have stopped
    recast = Signal()  # the number of levers or of caption lines has changed
    picked = Signal(int)  # by a click, a touch or Enter
    nudged = Signal(int, int)  # a lever, and +1 or -1 for the up and down keys

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.spin: Spin | None = None
        self.marked: int | None = None  # ringed, for a bet or a hint
        self._plan: Cabinets | Tiles | None = None
        self._cheers: dict[int, float] = {}
        self._last_cheer = self._walk_began = 0.0
        self._walked = 1.0
        self._rush: Floats | None = None
        self._glow = np.zeros(0)
        self._cursor = 0
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pixel_ratio = 0.0
        on_appearance_change(self, lambda: self.setMinimumSize(QSize(200, 110) * min(1.0, APPEARANCE.scale)))
        describe(self, Text("Levers"))
        on_appearance_change(self, self._replan)
        CLOCK.tick.connect(self._tick)

    def show_scene(self, scene: Scene, rush: Floats | None = None) -> None:
        """`rush` is each lever's share of the latest pulls, when they come too fast to show singly."""
        old, self.scene, self._rush = self.scene, scene, rush
        if old and old.levers == scene.levers and old.arrivals and scene.arrivals:
            self._note_arrivals(old, scene)
        if not old or outline_of(old) != outline_of(scene):
            self._plan = None
            self.recast.emit()
        if len(self._glow) != scene.levers:
            self._glow, self._cursor, self.marked = np.zeros(scene.levers), 0, None
            self.stop()
        CLOCK.wake()
        self.update()

    def _note_arrivals(self, old: Scene, new: Scene) -> None:
        """A visitor walks up, the letters move along, and a lever cheers when good news of it comes in."""
        assert old.arrivals and new.arrivals
        if APPEARANCE.still or self._rush is not None:
            return
        now = perf_counter()
        if (old.arrivals.visitor, old.arrivals.letters) != (new.arrivals.visitor, new.arrivals.letters):
            self._walk_began, self._walked = now, 0.0
        if (
            new.arrivals.late
            and new.record.all_pulls.sum() == old.record.all_pulls.sum() + new.batch
            and now - self._last_cheer >= SHORTEST_CHEER_GAP
        ):
            for lever in np.flatnonzero(new.record.won > old.record.won).tolist():
                self._cheers[lever] = self._last_cheer = now

    @property
    def _late(self) -> bool:
        return bool(self.scene and self.scene.arrivals and self.scene.arrivals.late)

    def pull(self, lever: int, paid: float, seconds: float, good: bool = True) -> None:
        """Animate one pull. Show the scene that follows it when `landed` is emitted."""
        self.land()
        paid = 0.0 if self._late else paid  # it has not arrived
        self.spin = Spin(lever, paid, perf_counter() - 0.008, seconds, good and paid > 0)
        self._cheers.pop(lever, None)
        if APPEARANCE.still:
            self.land()
        CLOCK.wake()
        self.update()

    def land(self) -> None:
        """Finish the pull under way at once."""
        spin, self.spin, now = self.spin, None, perf_counter()
        if spin:
            if spin.cheered and not APPEARANCE.still and now - self._last_cheer >= SHORTEST_CHEER_GAP:
                self._cheers[spin.lever] = self._last_cheer = now
            self.landed.emit()

    def stop(self) -> None:
        """Drop all motion, without landing."""
        self.spin = None
        self._cheers.clear()
        self.update()

    def mark(self, lever: int | None) -> None:
        self.marked = lever
        self.update()

    @property
    def moving(self) -> bool:
        return bool(
            self.spin
            or self._cheers
            or self._walked < 1
            or not np.array_equal(self._glow, self._wanted_glow())
        )

    def box(self, lever: int) -> QRectF:
        return self._planned().box(lever)

    def lever_at(self, point: QPointF) -> int | None:
        levers = range(self.scene.levers if self.scene else 0)
        return next((lever for lever in levers if self.box(lever).contains(point)), None)

    @property
    def _latest(self) -> int:
        return self.spin.lever if self.spin else self.scene.latest if self.scene else -1

    def _wanted_glow(self) -> Floats:
        if self._rush is not None:
            return (
                np.zeros_like(self._glow)
                if APPEARANCE.still
                else np.sqrt(self._rush / (self._rush.max() or 1))
            )
        wanted = np.zeros_like(self._glow)
        if self._latest >= 0:
            wanted[self._latest] = 0.75
        return wanted

    def _tick(self, elapsed: float) -> None:
        if not self.moving:
            return
        if self.spin and self.spin.progress >= 1:
            self.land()
        now, wanted = perf_counter(), self._wanted_glow()
        self._cheers = {lever: began for lever, began in self._cheers.items() if now - began < CHEER_SECONDS}
        self._walked = min(1.0, (now - self._walk_began) / WALK_SECONDS)
        pace = GLOW_SECONDS if self._rush is not None else GLOW_SECONDS / 3
        self._glow += (wanted - self._glow) * (1 if APPEARANCE.still else 1 - math.exp(-elapsed / pace))
        self._glow = np.where(np.abs(wanted - self._glow) < 0.01, wanted, self._glow)
        CLOCK.wake()
        self.update()

    def _replan(self) -> None:
        self._plan = None
        self.update()

    def _planned(self) -> Cabinets | Tiles:
        assert self.scene
        if self._plan is None or self._pixel_ratio != self.devicePixelRatioF():
            self._pixel_ratio = self.devicePixelRatioF()  # it changes when the window moves to a projector
            kind = Tiles if self.scene.levers > MOST_CABINETS else Cabinets
            self._plan = kind(
                self.scene,
                QSizeF(self.width(), self.height() - 1.1 * self._doorway_height),
                self._pixel_ratio,
            )
        return self._plan

    @property
    def _doorway_height(self) -> float:
        return (
            min(APPEARANCE.px(60), 0.16 * self.height()) if self.scene and self.scene.has_a_doorway else 0.0
        )

    def _pose(self, scene: Scene, lever: int) -> Pose:
        spin = self.spin if self.spin and self.spin.lever == lever else None
        began = self._cheers.get(lever)
        return Pose(
            lever,
            scene.win_lose and scene.batch == 1,
            int(scene.record.pulls[lever]) // scene.batch,
            float(scene.record.last_paid[lever]),
            progress=spin.progress if spin else None,
            coming=spin.paid if spin else 0.0,
            cheer=None if began is None else min(1.0, (perf_counter() - began) / CHEER_SECONDS),
            busy=float(self._glow[lever]) if self._rush is not None else 0.0,
            rushed=self._rush is not None,
            sealed=self._late and self._rush is None and bool(spin or scene.record.waiting[lever]),
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (scene := self.scene):
            return
        plan = self._planned()
        with QPainter(self) as painter:
            plan.draw(painter, scene, self._glow, partial(self._pose, scene))
            if scene.arrivals and (height := self._doorway_height):
                box = QRectF(0, self.height() - height, self.width(), height)
                draw_doorway(painter, box, scene.arrivals, int(scene.record.waiting.sum()), self._walked)
            if scene.levers > FEW and self._rush is None and self._latest >= 0:
                self._ring(painter, self._latest, APPEARANCE.theme.text)
            if self.marked is not None:
                self._ring(painter, self.marked, APPEARANCE.theme.accent)
            if self.hasFocus():
                self._ring(painter, self._cursor, APPEARANCE.theme.text)

    def _ring(self, painter: QPainter, lever: int, colour: str) -> None:
        box = self._planned().surround(lever)
        painter.setPen(pen(colour, APPEARANCE.px(2)))
        painter.setBrush(NO_BRUSH)
        radius = min(APPEARANCE.px(12), box.height() * 0.2)
        painter.drawRoundedRect(box.intersected(QRectF(self.rect()).adjusted(1, 1, -1, -1)), radius, radius)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._replan()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (lever := self.lever_at(event.position())) is not None
        ):
            self.picked.emit(lever)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._move_cursor(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._move_cursor(1 if key == Qt.Key.Key_Right else -1)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.nudged.emit(self._cursor, 1 if key == Qt.Key.Key_Up else -1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.picked.emit(self._cursor)
        else:
            super().keyPressEvent(event)

    def _move_cursor(self, by: int) -> None:
        if self.scene:
            self._cursor = (self._cursor + by) % self.scene.levers
            self.setAccessibleDescription(self.scene.description(self._cursor))
        self.update()

    def event(self, event: QEvent) -> bool:
        if asks_for_key(event, *ARROWS[:4]):
            event.accept()
            return True
        if isinstance(event, QHelpEvent) and self.scene:
            lever = self.lever_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), "" if lever is None else plain_tip(self.scene.description(lever)), self
            )
            return True
        return super().event(event)

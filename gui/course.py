"""Where the presenter is in a course. A screen that runs out of steps hands over to it."""

from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    from engine.classroom.challenge import Challenge
    from engine.course import Course, Step


class CourseGuide(QObject):
    moved = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.course: Course | None = None
        self.place = 0
        self.challenges: dict[int, Challenge] = {}  # going back to a round shows the same one
        self._began = 0.0

    @property
    def step(self) -> Step | None:
        return self.course.steps[self.place] if self.course else None

    @property
    def minutes(self) -> int:
        return int(monotonic() - self._began) // 60

    def begin(self, course: Course) -> None:
        self.course, self.challenges, self._began = course, {}, monotonic()
        self.go_to(0)

    def end(self) -> None:
        self.course = None
        self.moved.emit()

    def go_to(self, place: int) -> None:
        self.place = place
        self.moved.emit()

    def move_by(self, steps: int) -> None:
        """It stays on the first and the last step, so that one click too many does no harm."""
        if self.course and 0 <= self.place + steps < len(self.course.steps):
            self.go_to(self.place + steps)

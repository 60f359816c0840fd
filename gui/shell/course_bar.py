"""Takes the window to each step of a course, and shows its place, its time and its notes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QMenu, QWidget

from engine.files import write_whole
from engine.lessons.lesson import Lesson
from engine.text import Text, _, short
from gui.actions import make_action
from gui.jobs import Work, in_one_step
from gui.notices import refusals_shown
from gui.shell.frame import Frame
from gui.shell.screen_specs import CLASS, LEARN
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import column, fit_dialog, row
from gui.widgets.prose import Prose


class Notes(QDialog):
    """A window of its own, for the presenter's screen. It leaves the keys to the slides."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Tool | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.title, self.time, self.notes = (
            Label(role="brand", wrap=True),
            Label(role="lead", wrap=True),
            Prose(22),
        )
        self.upcoming = Label(role="muted", wrap=True)
        self.setLayout(column(self.title, self.time, (self.notes, 1), self.upcoming, margin=16))
        on_appearance_change(self, lambda: self.setWindowTitle(_("Speaker notes")))
        styled(self)
        fit_dialog(self, 520, 340)


class CourseBar(QWidget):
    def __init__(self, window: Frame) -> None:
        super().__init__()
        self._window, self._guide, self._menu = window, window.course, QMenu(self)
        self.notes: Notes | None = None
        self.button = Button(
            on_click=self._offer, symbol="book", role="quiet", tip=Text("The course's steps and notes")
        )
        self.notes_action = make_action(window, Text("Speaker notes"), self._swap_notes, "F8")
        self.setLayout(row(self.button))
        self.button.hide()
        self._clock = QTimer(self, interval=10_000)
        self._clock.timeout.connect(self._draw)
        self._guide.moved.connect(self._show_step)
        on_appearance_change(self, self._draw)

    def _show_step(self) -> None:
        guide, window = self._guide, self._window
        self._clock.start() if guide.course else self._clock.stop()
        self._draw()
        if not (guide.course and (step := guide.step)):
            return
        window.banner.dismiss()
        with refusals_shown():
            if isinstance(step.subject, str):
                window.go_to(LEARN).say(guide.course.title_of(step), guide.course.words(step.subject))
            elif isinstance(step.subject, Lesson):
                window.go_to(LEARN).teach(step.subject)
            elif challenge := guide.challenges.get(guide.place) or step.fresh_challenge():
                guide.challenges[guide.place] = window.go_to(CLASS).host(challenge)

    def _draw(self) -> None:
        guide, course = self._guide, self._guide.course
        self.button.setVisible(bool(course))
        self.button.set_terse(APPEARANCE.upright)
        if not course:
            if self.notes:
                self.notes.hide()
            return
        self.button.set_text(f"{guide.place + 1} / {len(course.steps)}")
        if self.notes:
            step, (start, end) = course.steps[guide.place], course.starts[guide.place : guide.place + 2]
            plan = Text(
                "Minute {now}. This step is planned from {start} to {end}.",
                now=guide.minutes,
                start=short(start),
                end=short(end),
            )
            self.notes.title.set_text(course.title_of(step))
            self.notes.time.set_text(plan)
            self.notes.notes.set_text(course.words(step.table.notes))
            following = course.steps[guide.place + 1 :]
            self.notes.upcoming.set_text(
                Text("Next: {title}", title=course.title_of(following[0])) if following else ""
            )

    def _swap_notes(self) -> None:
        if self._guide.course:
            self.notes = self.notes or Notes(self._window)
            self._draw()
            self.notes.setHidden(self.notes.isVisible())

    def _offer(self) -> None:
        guide, menu = self._guide, self._menu
        assert guide.course
        menu.clear()
        for place, step in enumerate(guide.course.steps):
            title = f"{place + 1}. {guide.course.title_of(step)}".replace("&", "&&")
            action = menu.addAction(title, partial(guide.go_to, place))
            action.setCheckable(True)
            action.setChecked(place == guide.place)
        menu.addSeparator()
        menu.addAction(self.notes_action)
        menu.addAction(
            _("Save the run sheet…"),
            lambda: self._window.save_as("run-sheet.html", Text("Web pages"), self._writing),
        )
        menu.addAction(_("End the course"), guide.end)
        menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _writing(self, path: Path) -> Work:
        assert self._guide.course
        return in_one_step(write_whole, path, self._guide.course.run_sheet().encode())

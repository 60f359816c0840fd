"""Everything that comes in from outside: by dialog, drop or paste."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, looks_like_challenge, read_challenge
from engine.course import Course
from engine.documents import Document, read_document
from engine.files import write_whole
from engine.ladder.level import Level
from engine.policy import Policy
from engine.scenarios.file import Opened
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.sheets import SUFFIXES
from engine.text import InputError, Text, _
from gui.file_dialogs import FileQuestion
from gui.jobs import JobSlot, in_one_step
from gui.notices import NOTICES, refusals_shown
from gui.shell.frame import Frame
from gui.shell.screen_specs import LEARN, PLAY, WATCH

if TYPE_CHECKING:
    from gui.shell.own_policies import OwnPolicies


READ_AT_ONCE = 30_000  # bytes; a larger file would keep the window waiting


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opening(QObject):
    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self._reading = JobSlot(self)
        window.typing_wanted.connect(self.type_levers)

    def ask_for_file(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (".toml", CHALLENGE_SUFFIX, *SUFFIXES))
        kinds = f"{_('Scenarios, runs, lessons, levels and sheets')} ({patterns});;{_('All files')} (*)"
        FileQuestion(self._window, self._window.settings, kinds, self.open_path)

    def open_path(self, path: Path) -> None:
        self._reading.cancel()
        suffix = path.suffix.lower()
        with refusals_shown():
            if suffix == ".py":
                raise InputError(
                    _("{name} is a program. To run it as a policy, use File → Load policy.", name=path.name)
                )
            if suffix in SUFFIXES:
                self._import_sheet(path)
            elif path.is_file() and path.stat().st_size > READ_AT_ONCE:
                self._reading.start(in_one_step(read_document, path), self.show_document)
            else:
                self.show_document(read_document(path))

    def show_document(self, document: Document) -> None:
        self._window.banner.dismiss()
        with refusals_shown():
            if isinstance(document, Opened):
                self._show(document.trial, document.position)
            elif isinstance(document, Challenge):
                self._window.join(document)
            elif isinstance(document, Course):
                self._window.go_to(LEARN).open_course(document)
            elif isinstance(document, Level):
                self._window.go_to(PLAY).open_level(document)
            else:
                self._window.teach(document)

    def take(self, data: QMimeData) -> None:
        """A drop or a paste. The screen in view has the first say."""
        files = local_files(data)
        with refusals_shown():
            if self._window.current.take_results(files, "" if files else data.text()):
                return
            if files:
                self.open_path(files[0])
            elif looks_like_challenge(data.text()):
                self.show_document(read_challenge(data.text()))
            elif data.text().strip():
                self._import_sheet(data.text())
            else:
                NOTICES.tell(_("Copy some cells from a spreadsheet first."))

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def type_levers(self) -> None:
        from gui.sheets.typing_dialog import TypingDialog

        with refusals_shown():
            TypingDialog(self._window, self._window.scenario_in_view(), self._show_scenario).open()

    def _import_sheet(self, source: Path | str) -> None:
        from gui.sheets.import_dialog import ImportDialog

        ImportDialog(self._window, source, self._show_scenario).open()

    def _show_scenario(self, scenario: Scenario) -> None:
        self._show(Trial(scenario), 0)

    def _show(self, trial: Trial, position: int) -> None:
        """A saved run belongs in Watch. A scenario goes to the screen in view, if that has a use for it."""
        if position or not self._window.current.take_scenario(trial.scenario):
            self._window.watch(trial, position)

    def new_policy(self) -> None:
        from engine.policy_library import template_for

        self._window.save_as(
            "my_policy.py",
            Text("Python files"),
            lambda path: in_one_step(write_whole, path, template_for(path)),
            then=self.own_policies.load,
        )

    def ask_for_policy(self) -> None:
        FileQuestion(
            self._window, self._window.settings, f"{_('Python files')} (*.py)", self.own_policies.load
        )

    @cached_property
    def own_policies(self) -> OwnPolicies:
        from gui.shell.own_policies import OwnPolicies

        policies = OwnPolicies(self)
        policies.loaded.connect(self._hand_out)
        return policies

    def _hand_out(self, policy: Policy, new: bool) -> None:
        if new and not self._window.current.shows_policies:
            self._window.go_to(WATCH)
        for screen in self._window.screens.values():
            with refusals_shown():
                screen.take_policy(policy, new)

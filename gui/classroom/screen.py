"""Class: gather a room for a round, then look at how it did."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedLayout

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.findings import report_of
from engine.classroom.intake import challenge_in
from engine.classroom.result_code import sightings
from engine.classroom.round import Round
from engine.classroom.round_file import Stored, round_name, save_round, saved_rounds
from engine.files import write_csv, write_whole
from engine.ladder.level import Level, bundled_levels, own_levels
from engine.play.match import replayed
from engine.scenarios.scenario import Scenario
from engine.sessions.round import RoundSession
from engine.text import InputError, Text, _
from gui.actions import make_action, make_export
from gui.classroom.entrance import Entrance
from gui.classroom.phones import Phones
from gui.classroom.round_page import RoundPage
from gui.file_dialogs import FileQuestion
from gui.jobs import JobSlot, Work, in_one_step
from gui.notices import NOTICES, refusals_shown
from gui.plots.card import ChartCard
from gui.plots.export import for_a_report, on_paper
from gui.screen import Navigator, Screen
from gui.style.appearance import on_appearance_change

if TYPE_CHECKING:
    from gui.classroom.homework import Homework


class ClassScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.round: Round | None = None
        self.session = RoundSession(self._keep, NOTICES.tell)
        self._marking, self._sorting = JobSlot(self), JobSlot(self)
        self._phones, self.page = (
            Phones(self, navigator.room),
            RoundPage(navigator.room, self.ask_to_open_room),
        )
        self.entrance = Entrance(
            self.ask_to_open_room, self.begin, self._show_round_page, self.ask_for_homework
        )
        self._pages = QStackedLayout(self)
        for page in (self.entrance, self.page):
            self._pages.addWidget(page)
        self._make_actions()
        self.entrance.joining.entered.connect(navigator.join)
        self.entrance.reopening.entered.connect(self.reopen)
        self.page.rounds.chosen.connect(self._load)
        self.page.new_round.chosen.connect(self._begin_chosen)
        self.page.standings.board.picked.connect(self._replay)
        self.page.turned.connect(self.session.set_under_way)
        self.page.left.connect(navigator.course.move_by)
        self.page.paste_button.clicked.connect(
            lambda: self.take_results([], QGuiApplication.clipboard().text())
        )
        navigator.room.opened.connect(self._fill_room)
        navigator.room.changed.connect(self._note_room)
        on_appearance_change(self, lambda: self.page.show_round(self.round) if self.round else None)
        self.show_entrance()
        for path in saved_rounds()[:1]:
            self._load(path)

    def _make_actions(self) -> None:
        self.room_action = make_action(self, Text("Open the room…"), self.ask_to_open_room)
        self.close_action = make_action(self, Text("Close the room"), self.navigator.room.close)
        self.play_action = make_action(
            self, Text("Play this round here"), lambda: self.navigator.join(self._scored().challenge)
        )
        self.code_action = make_action(self, Text("Join or reopen a round…"), self.show_entrance)
        self.homework_action = make_action(self, Text("Mark homework…"), self.ask_for_homework)
        self.file_action = make_export(
            self,
            Text("Save challenge as a file…"),
            f"round{CHALLENGE_SUFFIX}",
            Text("Challenges"),
            lambda path: in_one_step(self._scored().challenge.save, path),
        )
        self.csv_action = make_export(
            self, Text("Export table as CSV…"), "class.csv", Text("CSV tables"), self._writing_csv
        )
        self.report_action = make_export(
            self, Text("Export report as HTML…"), "class.html", Text("Web pages"), self._writing_report
        )
        self.file_actions = [self.file_action, self.csv_action, self.report_action]
        self.menu_actions = [
            make_action(self, Text("Next"), partial(self._move, 1), "Right", "PgDown"),
            make_action(self, Text("Back"), partial(self._move, -1), "Left", "PgUp"),
            make_action(self, Text("New round"), self.begin, "Ctrl+N"),
            *(self.room_action, self.close_action, self.play_action, self.code_action, self.homework_action),
        ]
        for action in (*self.file_actions, self.play_action, self.close_action):
            action.setEnabled(False)
        self.page.offer_more(
            [self.play_action, self.code_action, self.homework_action, self.close_action, *self.file_actions]
        )

    def enter(self) -> None:
        self.page.offer_subjects([*bundled_levels(), *own_levels()])

    def show_entrance(self) -> None:
        self.entrance.back_button.setVisible(bool(self.session.open))
        self._pages.setCurrentWidget(self.entrance)

    def _show_round_page(self) -> None:
        self._pages.setCurrentWidget(self.page)

    def ask_to_open_room(self) -> None:
        from gui.classroom.room_dialog import RoomDialog

        if self.navigator.room.is_open:
            self._show_round_page()
        else:
            RoomDialog(self.window(), self.navigator.room).open()

    @cached_property
    def homework(self) -> Homework:
        from gui.classroom.homework import Homework

        self._pages.addWidget(page := Homework(self.navigator, self.show_entrance))
        page.finished.connect(self.entrance.tournament_button.show)
        self.entrance.tournament_button.clicked.connect(lambda: self._pages.setCurrentWidget(page))
        return page

    @property
    def _shows_homework(self) -> bool:
        return self._pages.currentWidget() not in (self.entrance, self.page)

    def ask_for_homework(self) -> None:
        from gui.classroom.homework_dialog import HomeworkDialog

        confirm = partial(
            HomeworkDialog, self.window(), self.navigator.watched_scenario(), self._mark_homework
        )
        FileQuestion(self.window(), self.navigator.settings, None, confirm)

    def _mark_homework(self, *details: Any) -> None:
        self.entrance.tournament_button.hide()
        self.homework.mark(*details)
        self._pages.setCurrentWidget(self.homework)

    def reopen(self, challenge: Challenge) -> None:
        with refusals_shown():
            self.session.reopen(challenge)
            self._show_round_page()

    def begin(self, subject: Scenario | Level | None = None) -> None:
        with refusals_shown():
            self.session.begin(subject or self.navigator.played_scenario())
            self._show_round_page()

    def host(self, challenge: Challenge) -> Challenge:
        """For a course. A round like it that is already under way goes on."""
        if (
            self.session.open
            and self.session.is_playing_like(challenge)
            and not self.session.has_seen(challenge)
        ):
            challenge = read_challenge(self.session.open.stored.challenge)
        self.reopen(challenge)
        return challenge

    def take_results(self, files: Sequence[Path], text: str) -> bool:
        if challenge := challenge_in(files, text):
            if not any(sightings(text)):  # it could be meant for joining or for reopening
                self.entrance.fill_in(challenge.code)
                self.show_entrance()
                return True
            self.reopen(challenge)
        if any(file.suffix.lower() in (".toml", CHALLENGE_SUFFIX) for file in files):
            return False
        if not self.session.open:
            if any(sightings(text)):
                raise InputError(_("Reopen the round with its code first, and then paste its results."))
            return False
        self._show_round_page()
        self._sorting.start(self.session.sorting(files or [text], NOTICES.report), self.session.accept)
        return True

    def plot_cards(self) -> Sequence[ChartCard]:
        return [self.homework.card] if self._shows_homework else self.page.cards_in_view

    def _move(self, by: int) -> None:
        if self._shows_homework:
            self.homework.move_by(by)
        elif self.page.isVisible():
            self.page.move_by(by)

    def _begin_chosen(self, subject: Level | None) -> None:
        self.begin(subject)
        self.enter()

    def _fill_room(self) -> None:
        """A room always has a round to play."""
        if not (self.session.open and self.session.open.stored.under_way):
            self.begin()
        self._show_round_page()

    def _note_room(self) -> None:
        self.room_action.setEnabled(not self.navigator.room.is_open)
        self.close_action.setEnabled(self.navigator.room.is_open)
        self.session.take_phones(self.navigator.room.status)

    def _load(self, path: Path) -> None:
        with refusals_shown():
            self.session.load(path)
            self._show_round_page()
            self._mark()

    def _keep(self, path: Path, stored: Stored) -> None:
        self.navigator.keeper.keep(path, partial(save_round, path, stored))
        self._mark()

    def _mark(self) -> None:
        assert self.session.open
        if self.page.rounds.value != self.session.open.path:
            self.page.rounds.offer(
                [(each, round_name(each)) for each in self.session.offered], self.session.open.path
            )
        self._marking.start(self.session.marking(), self._take_marks)

    def _take_marks(self, scored: Round | None) -> None:
        if scored and scored is not self.round:
            self.round = scored
            for action in (self.file_action, self.play_action):
                action.setEnabled(True)
            for export in (self.csv_action, self.report_action):
                export.setEnabled(bool(scored.players))
            self.page.show_round(scored)
            self._phones.show_round(scored)

    def _scored(self) -> Round:
        if not self.round:
            raise InputError(_("No round has begun yet."))
        return self.round

    def _replay(self, place: int) -> None:
        """Of several hands, the last."""
        player, challenge = self._scored().players[place], self._scored().challenge
        match = replayed(challenge.hands[-1], player.hands[-1].levers, opening=challenge.opening)
        self.navigator.replay_match(match, player.name or Text("No name"))

    def _writing_csv(self, path: Path) -> Work:
        return self.session.writing(lambda scored: write_csv(path, scored.csv_rows()))

    def _writing_report(self, path: Path) -> Work:
        with on_paper():
            pictures = list(map(for_a_report, self.page.cards_to_print()))
        return self.session.writing(lambda scored: write_whole(path, report_of(scored, pictures).encode()))

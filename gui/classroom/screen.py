"""Class: show a challenge code, take in the result codes, and look at how the room did."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedLayout

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge
from engine.classroom.intake import challenge_in
from engine.classroom.result_code import sightings
from engine.classroom.round import Round, scoring
from engine.classroom.round_file import (
    Stored,
    round_name,
    save_round,
    saved_rounds,
)
from engine.files import write_csv, write_whole
from engine.play.match import replayed
from engine.scenarios.bundled import title_of
from engine.sessions.round import RoundSession
from engine.text import InputError, Text, _
from gui.actions import make_action, make_export
from gui.classroom.entrance import Entrance
from gui.classroom.standings import Standings
from gui.jobs import JobSlot, Work, in_one_step
from gui.notices import NOTICES, refusals_shown
from gui.plots.card import ChartCard
from gui.plots.export import svg_of
from gui.screen import Navigator, Screen
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import Card, column, holder, row, row_or_column, sized
from gui.widgets.prose import Prose

NEW_TIP = Text(
    "A fresh code for the machine, length and opponents that are chosen in Play. Earlier rounds are kept."
)


class ClassScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.round: Round | None = None
        self.session = RoundSession(self._keep, NOTICES.tell)
        self._scoring, self._sorting = JobSlot(self), JobSlot(self)
        self.code, self._instruction = Prose(76, bold=True, gold=True), Label(role="lead", wrap=True)
        self.rounds, self.standings = Chooser(Text("Earlier rounds")), Standings()
        self.entrance, self._pages = Entrance(self.begin, self._show_round_page), QStackedLayout(self)
        self._make_actions()
        self._lay_out()
        self.entrance.joining.entered.connect(navigator.join)
        self.entrance.reopening.entered.connect(self.reopen)
        self.rounds.chosen.connect(self._load)
        self.standings.board.picked.connect(self._replay)
        on_appearance_change(self, self._draw)
        self.show_entrance()
        for path in saved_rounds()[:1]:
            self._load(path)

    def _make_actions(self) -> None:
        self.new_action = make_action(self, Text("New round"), self.begin, "Ctrl+N")
        self.code_action = make_action(self, Text("Join or reopen a round…"), self.show_entrance)
        self.file_action = make_export(
            self,
            Text("Save challenge as a file…"),
            f"round{CHALLENGE_SUFFIX}",
            Text("Challenges"),
            lambda path: in_one_step(self._scored().challenge.save, path),
        )
        self.csv_action = make_export(
            self,
            Text("Export table as CSV…"),
            "class.csv",
            Text("CSV tables"),
            lambda path: in_one_step(write_csv, path, self._scored().csv_rows()),
        )
        self.report_action = make_export(
            self, Text("Export report as HTML…"), "class.html", Text("Web pages"), self._writing_report
        )
        for export in (self.file_action, self.csv_action, self.report_action):
            export.setEnabled(False)
        self.menu_actions, self.file_actions = (
            [self.new_action, self.code_action],
            [self.file_action, self.csv_action, self.report_action],
        )

    def _lay_out(self) -> None:
        sized(self.code, height=92)
        sized(self.rounds, width=210)
        self.paste_button = Button(
            Text("Paste results"),
            self._paste,
            role="primary",
        )
        tools = column(
            row(
                self.rounds,
                Button(Text("Other code…"), tip=Text("Join or reopen a round…")).stand_for(self.code_action),
            ),
            row(
                Button(Text("New round"), tip=NEW_TIP).stand_for(self.new_action),
                Button(Text("As a file…")).stand_for(self.file_action),
            ),
        )
        top = Card(
            row_or_column((column(self._instruction, self.code, gap=0), 1), tools, gap=16, margin=(18, 10))
        )
        hint = Text(
            "Copy the whole chat and paste it here, or drop files. Every result code in it is found and replayed."
        )
        bottom = row(
            self.paste_button,
            (Label(hint, "muted", wrap=True), 1),
            Button(Text("CSV…")).stand_for(self.csv_action),
            Button(Text("Report…")).stand_for(self.report_action),
            gap=12,
            margin=(10, 6),
        )
        self._round_page = holder(column(top, (self.standings, 1), Card(bottom)))
        for page in (self.entrance, self._round_page):
            self._pages.addWidget(page)

    def show_entrance(self) -> None:
        self.entrance.back_button.setVisible(bool(self.session.open))
        self._pages.setCurrentWidget(self.entrance)

    def _show_round_page(self) -> None:
        self._pages.setCurrentWidget(self._round_page)

    def reopen(self, challenge: Challenge) -> None:
        with refusals_shown():
            self.session.reopen(challenge)

    def begin(self) -> None:
        with refusals_shown():
            self.session.begin(self.navigator.played_scenario())

    def _paste(self) -> None:
        self.take_results([], QGuiApplication.clipboard().text())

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
        self._sorting.start(self.session.sorting(files or [text], NOTICES.report), self.session.accept)
        return True

    def plot_cards(self) -> Sequence[ChartCard]:
        return [self.standings.spread_card] if self.round and self.round.players else ()

    def _load(self, path: Path) -> None:
        with refusals_shown():
            self.session.load(path)
            self._show()

    def _keep(self, path: Path, stored: Stored) -> None:
        self.navigator.keeper.keep(path, partial(save_round, path, stored))
        self._show()

    def _show(self) -> None:
        assert self.session.open
        self._show_round_page()
        self.rounds.offer([(each, round_name(each)) for each in self.session.offered], self.session.open.path)
        self._scoring.start(scoring(self.session.open.stored), self._take_scores)

    def _take_scores(self, scored: Round | None) -> None:
        if scored:
            self.round = scored
            self._draw()

    def _draw(self) -> None:
        if not (scored := self.round):
            return
        challenge, scenario = scored.challenge, scored.challenge.scenario
        setting = {"machine": title_of(scenario), "pulls": scenario.told.choices}
        if challenge.typable:
            self._instruction.set_text(
                Text("{machine}, {pulls:,} pulls. Open Class and join with this code:", **setting)
            )
        else:
            self._instruction.set_text(
                Text("{machine}, {pulls:,} pulls. This machine does not fit in a code.", **setting)
            )
        self.code.set_text(challenge.code if challenge.typable else Text("Hand it out as a file"))
        self.file_action.setEnabled(True)
        for export in (self.csv_action, self.report_action):
            export.setEnabled(bool(scored.players))
        self.standings.show_round(scored)

    def _scored(self) -> Round:
        if not self.round:
            raise InputError(_("No round has begun yet."))
        return self.round

    def _replay(self, place: int) -> None:
        attempt = self._scored().players[place].attempt
        self.navigator.replay_match(
            replayed(self._scored().challenge.scenario, attempt.choices), attempt.name or Text("No name")
        )

    def _writing_report(self, path: Path) -> Work:
        scored = self._scored()
        pictures = [(_("The class"), svg_of([self.standings.spread_card]))] if scored.players else []
        return in_one_step(lambda: write_whole(path, scored.report(pictures).encode()))

"""A tournament on the projector: the race, the podium, and the table that is for the lecturer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.files import write_csv, write_whole
from engine.scenarios.scenario import Scenario
from engine.text import InputError, Text, _
from engine.tournament.entrants import Entrant
from engine.tournament.feedback import report_of, require_apart, writing_feedback
from engine.tournament.marking import marking
from engine.tournament.ranking import Place, Tournament
from gui.classroom.podium import LISTED, Podium, Standing
from gui.clock import CLOCK
from gui.file_dialogs import FileQuestion
from gui.jobs import JobSlot, in_one_step
from gui.plots.axes import finite_range, number_axis, share_axis
from gui.plots.card import ChartCard
from gui.plots.lines import Line, LineChart, Lines
from gui.screen import Navigator
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.colours import pen
from gui.style.lettering import CENTRE
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column, sized
from gui.widgets.status import Status
from gui.widgets.tables import Table

RACE, PODIUM, EVERYONE, WAITING = range(4)
RACE_SECONDS, MOST_RACERS = 12, 8
SHARES = np.linspace(0, 1, 241)
RACE_TIP = Text(
    "The regret that each has saved against Thompson sampling, in percent of the regret of random pulls."
)
LOSS = Text("The loss is the regret as a share of that of random pulls.")


class Homework(QWidget):
    finished = Signal()

    def __init__(self, navigator: Navigator, leave: Callable[[], object]) -> None:
        super().__init__()
        self.tournament: Tournament | None = None
        self._navigator, self._marking, self._folder = navigator, JobSlot(self), Path()
        self._raced = 0.0
        self._leads: list[tuple[str, np.ndarray]] = []
        self.race, self.podium, self.status = LineChart(), Podium(), Status()
        self.race.grows = True
        self.card = ChartCard(Text("The leaders against Thompson sampling"), RACE_TIP, (self.race,))
        self.board, self.failures = Table(Text("Ranking")), Table(Text("What went wrong"), wide=1)
        self._failure_card, self._stack = Card(column(self.failures, margin=(12, 6))), QStackedWidget()
        sized(self._failure_card, height=150)
        (tables := QWidget()).setLayout(
            column((Card(column(self.board, margin=(12, 6))), 1), self._failure_card)
        )
        waiting = Label(Text("The race begins when every entry has played."), "title", wrap=True)
        waiting.setAlignment(CENTRE)
        for view in (self.card, self.podium, tables, Card(column(waiting, margin=20))):
            self._stack.addWidget(view)
        self.tabs = Segments(
            [(Text("The race"), ""), (Text("Podium"), ""), (Text("Everyone"), "")], role="mode"
        )
        self.exports = [
            Button(Text("Gradebook…"), self._save_gradebook),
            Button(Text("Report…"), self._save_report),
            Button(
                Text("Feedback…"),
                self._save_feedback,
                tip=Text("A page for each student, in a folder of your choice."),
            ),
        ]
        self.leave_button = Button("", self._marking.cancel)
        self.leave_button.clicked.connect(lambda: leave())
        self.setLayout(
            column(
                Card(
                    row(
                        Label(Text("Tournament"), "brand"),
                        (self.status, 1),
                        self.leave_button,
                        gap=16,
                        margin=(14, 6),
                    )
                ),
                (self._stack, 1),
                Card(row_or_column(row(self.tabs, STRETCH), row(STRETCH, *self.exports), margin=(10, 6))),
            )
        )
        self.tabs.chosen.connect(self.turn_to)
        CLOCK.tick.connect(self._tick)
        on_appearance_change(self, self._show)

    @property
    def marked(self) -> Tournament | None:
        return self.tournament if self.tournament and self.tournament.finished else None

    def mark(
        self, folder: Path, entrants: Sequence[Entrant], scenarios: Sequence[Scenario], seconds: int
    ) -> None:
        self._folder, self._leads = folder, []
        self._take(Tournament(scenarios, (), len(entrants)))
        self._stack.setCurrentIndex(WAITING)
        self._marking.start(marking(entrants, scenarios, seconds), self._take)

    def move_by(self, by: int) -> None:
        """The list of everyone is left out, as a low place should not be put on show."""
        if by > 0 and self.card.isVisible() and self._raced < 1:
            self._raced = 0.999
            CLOCK.wake()
        elif self.marked:
            self.turn_to(PODIUM if by > 0 else RACE)

    def turn_to(self, page: int) -> None:
        self.tabs.show_index(page)
        self._stack.setCurrentIndex(page)
        self._raced = float(APPEARANCE.still)
        self._draw_race()
        CLOCK.wake()

    def _take(self, tournament: Tournament) -> None:
        if tournament is not self.tournament:
            self.tournament = tournament
            if tournament.finished:
                self._leads = [
                    (str(each.name), 100 * tournament.lead_of(each, SHARES))
                    for each in sorted(tournament.leaders(MOST_RACERS), key=lambda each: str(each.name))
                ]
                self.turn_to(RACE if self._leads else EVERYONE)
                self.finished.emit()
            self._show()

    def _show(self) -> None:
        marked = self.marked
        self.leave_button.set_text(Text("Close") if marked else Text("Cancel"))
        for control in (self.tabs, *self.exports):
            control.setEnabled(bool(marked))
        self._draw_race()
        if marked:
            self.status.set_text(marked.heading(with_seed=False))
            self.board.show_readable(marked.readable_table())
            self.failures.show_rows((failures := marked.failures()).header, failures)
            self._failure_card.setVisible(bool(failures))
            ranked = [place for place in marked.places if place.rank]
            shown = ranked[3 : min(LISTED + 3, len(ranked) // 2)]
            rest = [place for place in marked.places if place in shown or place.contestant is marked.par]
            self.podium.show_standings(list(map(standing_of, ranked[:3])), list(map(standing_of, rest)), LOSS)
        elif so_far := self.tournament:
            done, expected = len(so_far.entries), so_far.expected
            self.status.set_text(
                Text("Marking: {done:,} of {entries:,}", done=done, entries=expected), done / expected
            )

    def _tick(self, elapsed: float) -> None:
        if self._leads and self.card.isVisible() and self._raced < 1:
            self._raced = min(1.0, self._raced + min(0.1, elapsed) / RACE_SECONDS)
            self._draw_race()
            CLOCK.wake()

    def _draw_race(self) -> None:
        if not self._leads:
            self.race.show_lines(None)
            return
        theme, reached = APPEARANCE.theme, 1 + max(1, round(self._raced * (len(SHARES) - 1)))
        lines = [
            Line(SHARES[:reached], lead[:reached], pen(colour, APPEARANCE.line_width), name)
            for (name, lead), colour in zip(self._leads, theme.policies * 2, strict=False)
        ]
        par = Line(
            SHARES[:reached],
            np.zeros(reached),
            pen(theme.muted, APPEARANCE.line_width, (2, 2)),
            _("Thompson"),
        )
        up = number_axis(_("Lead (higher is better)"), *finite_range(*(lead for _name, lead in self._leads)))
        self.race.show_lines(Lines(share_axis(_("Share of the pulls")), up, [*lines, par]))

    def _finished(self) -> Tournament:
        if not self.marked:
            raise InputError(_("The marking has not finished yet."))
        return self.marked

    def _save_gradebook(self) -> None:
        rows = list(self._finished().gradebook())
        self._navigator.save_as(
            "gradebook.csv", Text("CSV tables"), lambda path: in_one_step(write_csv, path, rows)
        )

    def _save_report(self) -> None:
        page = report_of(self._finished()).encode(errors="replace")
        self._navigator.save_as(
            "tournament.html", Text("Web pages"), lambda path: in_one_step(write_whole, path, page)
        )

    def _save_feedback(self) -> None:
        FileQuestion(
            self.window(), self._navigator.settings, None, partial(self._write_feedback, self._finished())
        )

    def _write_feedback(self, tournament: Tournament, folder: Path) -> None:
        require_apart(self._folder, folder)
        self._navigator.saving.start(folder, writing_feedback(tournament, folder))


def standing_of(place: Place) -> Standing:
    each, loss = place.contestant, f"{place.loss:.1%}"
    doubt = _("Could be {range}", range=place.range_words) if place.range_words else ""
    return Standing(
        place.rank, str(each.name), each.built_in or None, loss, _("Loss {loss}", loss=loss), doubt
    )

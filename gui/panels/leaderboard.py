"""The best saved matches of one kind."""

from datetime import date
from functools import partial

from PySide6.QtGui import QColor, QShowEvent

from engine.play import scores
from engine.play.scores import Saved
from engine.scenarios.bundled import title_of
from engine.scenarios.scenario import Scenario
from engine.text import Text, _
from gui.disk import DISK
from gui.jobs import Job
from gui.notices import refusals_shown
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Label
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, Card, column, row
from gui.widgets.tables import Table

MOST_LISTED = 50
PAR_TIP = Text("Ranked by points over par: what Thompson sampling scored on the very same machine and luck.")


class Leaderboard(Card):
    def __init__(self, named_only: bool = False) -> None:
        self._latest, self._named_only = "", named_only
        self._scenario: Scenario | None = None
        self._reading: Job | None = None
        self.period = Segments([(Text("Ever"), ""), (Text("Today"), "")])
        self.title = Label(Text("Leaderboard"), "heading")
        self.table = Table(Text("Leaderboard"), wide=1)
        self._kind, self._nobody = (
            Label(role="muted", wrap=True),
            Label(Text("Nobody is on this board yet. Be the first."), wrap=True),
        )
        heading = row(self.title, STRETCH, self.period)
        super().__init__(
            column(
                heading,
                self._kind,
                self._nobody,
                (self.table, 1),
                Label(PAR_TIP, "muted", wrap=True),
                margin=12,
            )
        )
        self._nobody.hide()
        self.period.chosen.connect(self.refresh)
        on_appearance_change(self, self.refresh)

    def show_board(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.refresh()

    def point_out(self, match_id: str) -> None:
        self._latest = match_id
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self._reading:
            self._reading.cancel()
        if (scenario := self._scenario) and self.isVisible():
            since = date.today().isoformat() if self.period.index else ""
            self._reading = DISK.run(
                self, partial(best_of, scenario, since, self._named_only), partial(self._show, scenario)
            )

    def _show(self, scenario: Scenario, best: list[Saved]) -> None:
        self._kind.set_text(
            Text("{machine}, {pulls:,} pulls", machine=title_of(scenario), pulls=scenario.told.choices)
        )
        self._nobody.setVisible(not best)
        words = scenario.machine.score_words
        rows = [
            (
                str(place),
                match.player or _("No name"),
                words(match.score),
                signed(words(match.score - match.par)),
            )
            for place, match in enumerate(best, 1)
        ]
        mine = [place for place, match in enumerate(best) if match.id == self._latest]
        colours = {(place, cell): QColor(APPEARANCE.theme.accent_text) for place in mine for cell in range(4)}
        self.table.show_rows(
            ("#", _("Name"), _("Score"), _("Over par")) if best else (), rows, ("", "", "", PAR_TIP), colours
        )


def best_of(scenario: Scenario, since: str, named_only: bool) -> list[Saved]:
    with refusals_shown():
        return scores.leaderboard(scores.board_of(scenario), since, MOST_LISTED, named_only)
    return []


def signed(number: str) -> str:
    return number if number.startswith("−") or not number.strip("0.") else f"+{number}"

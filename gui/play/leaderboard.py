"""The best saved matches of one kind, and the keeper that saves them."""

from dataclasses import replace
from datetime import date

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QColor

from engine.play import scores
from engine.play.match import Match
from engine.play.scores import DamagedScoresError, Saved
from engine.scenario import Scenario
from engine.scenario_file import title_of
from engine.text import InputError, Text, _, figure
from gui.look import LOOK, follow
from gui.notices import NOTICES, refusals_shown
from gui.widgets.basics import STRETCH, Card, Label, column, row
from gui.widgets.inputs import Segments
from gui.widgets.tables import Table

RETRY_MILLISECONDS = 15_000
PAR_TIP = Text("Par is what Thompson sampling scored on the very same machine and luck.")


class Scorekeeper(QObject):
    """A match that cannot be saved now waits in memory, and is tried again."""

    changed = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.latest: Saved | None = None
        self._waiting: dict[str, Saved] = {}
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.flush)

    def record(self, match: Match) -> None:
        self._keep(scores.saved_from(match))

    def name_latest(self, name: str) -> None:
        if self.latest and self.latest.player != scores.tidy_name(name):
            self._keep(replace(self.latest, player=scores.tidy_name(name)))

    def _keep(self, match: Saved) -> None:
        self.latest = self._waiting[match.id] = match
        if error := self.flush():
            NOTICES.complain(
                _("{cause}\nThe match is not saved yet. Leverlab keeps trying while it is open.", cause=error)
            )

    def flush(self) -> InputError | None:
        for match in list(self._waiting.values()):
            try:
                try:
                    scores.save(match)
                except DamagedScoresError as damage:
                    NOTICES.report(damage)
                    scores.save(match)
            except InputError as error:
                self._retry.start()
                return error
            del self._waiting[match.id]
            self.changed.emit()
        return None


class Leaderboard(Card):
    def __init__(self, keeper: Scorekeeper) -> None:
        self._keeper = keeper
        self._scenario: Scenario | None = None
        self.period = Segments([(Text("Ever"), ""), (Text("Today"), "")])
        self.table = Table(Text("Leaderboard"), wide=1)
        self._kind, self._nobody = (
            Label(role="muted", wrap=True),
            Label(Text("No match of this kind yet. Be the first."), wrap=True),
        )
        heading = row(Label(Text("Leaderboard"), "heading"), STRETCH, self.period)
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
        self.period.chosen.connect(self.refresh)
        keeper.changed.connect(self.refresh)
        follow(self, self.refresh)

    def show_board(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.refresh()

    def refresh(self) -> None:
        if not (scenario := self._scenario):
            return
        best: list[Saved] = []
        with refusals_shown():
            best = scores.leaderboard(
                scores.board_of(scenario), date.today().isoformat() if self.period.index else "", 50
            )
        self._kind.say(
            Text("{machine}, {pulls:,} pulls", machine=title_of(scenario), pulls=scenario.told.choices)
        )
        self._nobody.setVisible(not best)
        digits, latest = 0 if scenario.machine.win_lose else 1, self._keeper.latest
        rows = [
            (
                str(place),
                match.player or _("No name"),
                figure(match.score, digits),
                signed(match.score - match.par, digits),
            )
            for place, match in enumerate(best, 1)
        ]
        mine = [place for place, match in enumerate(best) if latest and match.id == latest.id]
        colours = {(place, cell): QColor(LOOK.theme.accent_text) for place in mine for cell in range(4)}
        self.table.show_rows(
            ("#", _("Name"), _("Score"), _("Over par")) if best else (), rows, ("", "", "", PAR_TIP), colours
        )


def signed(value: float, digits: int) -> str:
    return ("+" if round(value, digits) > 0 else "") + figure(value, digits)

"""One round on the projector, page by page: the gathering, the truth, the podium and what the room did."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from engine.classroom.intake import REASONS
from engine.classroom.round import Round
from engine.ladder.level import Level
from engine.text import Text, _
from gui.classroom.findings import RoundHabits, RoundReveal
from gui.classroom.gathering import Gathering
from gui.classroom.podium import Podium
from gui.classroom.standings import Standings
from gui.plots.card import ChartCard
from gui.room.link import RoomLink
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser, Segments
from gui.widgets.layouts import STRETCH, Card, column, row, row_or_column, sized
from gui.widgets.tables import Table

JOIN, TRUTH, PODIUM, HABITS, EVERYONE = range(5)
PASTE_TIP = Text(
    "Copy the whole chat and paste it here, or drop files. Every result code in it is found and replayed."
)
PROMPT = "prompt"


class RoundPage(QWidget):
    turned = Signal(bool)  # whether the round is now under way
    left = Signal(int)  # past the last page (1) or the first (-1)

    def __init__(self, link: RoomLink, open_room: Callable[[], object]) -> None:
        super().__init__()
        self._round: Round | None = None
        self.gathering, self.reveal, self.podium = Gathering(link, open_room), RoundReveal(), Podium()
        self.habits, self.standings, self.flags = (
            RoundHabits(),
            Standings(),
            Table(Text("Not counted"), wide=1),
        )
        self._views = self.gathering, self.reveal, self.podium, self.habits, self.standings
        self._stack, self.title = QStackedWidget(), Label(role="brand", wrap=True)
        for view in self._views:
            self._stack.addWidget(view)
        names = Text("Join"), Text("The truth"), Text("Podium"), Text("What the room did"), Text("Everyone")
        self.tabs = Segments([(name, "") for name in names], role="mode")
        self.rounds, self.new_round = Chooser(Text("Earlier rounds")), Chooser(Text("New round"))
        self.paste_button = Button(Text("Paste results"), tip=PASTE_TIP)
        self._more = QMenu(self)
        self.more_button = Button(
            Text("More…"),
            lambda: self._more.popup(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft())),
        )
        self.next_button = Button("", lambda: self.move_by(1), "next", "primary")
        self.next_button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        sized(self.rounds, width=200)
        sized(self.new_round, width=150)
        self._flag_card = Card(
            column(
                Label(Text("Not counted, in the latest paste"), "heading"), self.flags, gap=2, margin=(12, 6)
            )
        )
        sized(self._flag_card, height=118)
        top = row_or_column(
            (self.title, 1), row(self.rounds, self.new_round, self.more_button), margin=(14, 6)
        )
        bottom = row_or_column(
            row(self.tabs, STRETCH), row(STRETCH, self.paste_button, self.next_button), margin=(10, 6)
        )
        self.setLayout(column(Card(top), (self._stack, 1), self._flag_card, Card(bottom)))
        for part in (self._flag_card, *self.tabs.buttons):  # until the round has been marked
            part.hide()
        self.next_button.setEnabled(False)
        self.tabs.chosen.connect(self.turn_to)

    @property
    def _pages(self) -> list[int]:
        """Those that have something to show."""
        if not (self._round and self._round.players):
            return [JOIN]
        return [
            page for page in range(len(self._views)) if page != TRUTH or not self._round.challenge.lengths[1:]
        ]

    @property
    def cards_in_view(self) -> list[ChartCard]:
        return [card for card in (self.habits.card, self.standings.spread_card) if card.isVisible()]

    def cards_to_print(self) -> list[ChartCard]:
        assert self._round
        for view in (self.habits, self.standings):
            view.show_round(self._round)
            view.resize(self._stack.size())
            view.grab()  # lays it out, though it is not in view
        return [self.standings.spread_card, *([] if self.habits.bars.looks else [self.habits.card])]

    def offer_more(self, actions: Sequence[QAction]) -> None:
        self._more.addActions(actions)

    def offer_subjects(self, levels: Sequence[Level]) -> None:
        options = [
            (level, Text("Level {number}: {title}", number=n, title=level.title))
            for n, level in enumerate(levels, 1)
        ]
        self.new_round.offer(
            [
                (PROMPT, Text("New round…"), "", False),
                (None, Text("The free match chosen in Play")),
                *options,
            ],
            PROMPT,
        )

    def show_round(self, scored: Round) -> None:
        before, self._round = self._round, scored
        challenge, flags = scored.challenge, [flag for flag in scored.stored.flags if flag.reason in REASONS]
        pulls = sum(challenge.lengths) - len(challenge.opening) * len(challenge.lengths)
        self.title.set_text(Text("{machine} · {pulls:,} pulls", machine=challenge.title, pulls=pulls))
        if not before or before.stored.flags != scored.stored.flags or flags:
            self.flags.show_rows(
                (_("Line"), _("Who"), _("Why")),
                [(str(flag.line), flag.who, REASONS[flag.reason]) for flag in flags],
            )
        for page, button in enumerate(self.tabs.buttons):
            button.setVisible(page in self._pages and self._pages != [JOIN])
        same = (
            before
            and before.challenge.symbols == challenge.symbols
            and self._stack.currentIndex() in self._pages
        )
        self._show(
            self._stack.currentIndex()
            if same
            else JOIN
            if scored.stored.under_way or not scored.players
            else PODIUM
        )

    def move_by(self, by: int) -> None:
        """The list of everyone is left out, as a low place should not be put on show."""
        here = self._stack.currentIndex()
        onward = [page for page in self._pages[::by] if (page - here) * by > 0 and page != EVERYONE]
        if onward:
            self.turn_to(onward[0])
        else:
            self.left.emit(by)

    def turn_to(self, page: int) -> None:
        """Leaving the first page ends the round, and going back to it lets late players go on."""
        self._show(page)
        self.turned.emit(page == JOIN)

    def _show(self, page: int) -> None:
        assert self._round
        self._views[page].show_round(self._round)
        self._stack.setCurrentIndex(page)
        self.tabs.show_index(page)
        self._flag_card.setVisible(page in (JOIN, EVERYONE) and bool(self.flags.content.rows))
        self.next_button.set_text(Text("End the round") if page == JOIN else Text("Next"))
        self.next_button.setEnabled(bool(self._round.players))

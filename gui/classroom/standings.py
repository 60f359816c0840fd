"""How the room did: the leaderboard, the spread of scores, and the codes that were not counted."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from engine.classroom.intake import REASONS
from engine.classroom.round import Round
from engine.play.cast import full_name
from engine.text import Text, _
from gui.classroom.steps import steps
from gui.plots.card import ChartCard
from gui.plots.histogram import HistogramChart, Spread
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Label
from gui.widgets.faces import robot_pen
from gui.widgets.layouts import Card, column, holder, row, row_or_column
from gui.widgets.tables import Table


class Standings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.board = Table(Text("Leaderboard"), pickable=True)
        self.flags, self.spread = Table(Text("Not counted"), wide=1), HistogramChart()
        self.spread_card = ChartCard(
            Text("The class"),
            Text("How many players got each score, and where the robots stand."),
            (self.spread,),
        )
        self._count, self._steps = Label(role="muted", wrap=True), holder(steps())
        heading = row(Label(Text("Leaderboard"), "heading"), (self._count, 1))
        self._board_card = Card(column(heading, (self.board, 1), margin=12))
        flag_heading = Label(Text("Not counted, in the latest paste"), "heading")
        self._flag_card = Card(column(flag_heading, self.flags, gap=2, margin=(12, 8)))
        right = column((self._steps, 3), (self.spread_card, 3), (self._flag_card, 2))
        self.setLayout(row_or_column((self._board_card, 2), (right, 3)))
        for part in (self._board_card, self.spread_card, self._flag_card):
            part.hide()

    def show_round(self, scored: Round) -> None:
        players, flags = len(scored.players), [flag for flag in scored.stored.flags if flag.reason in REASONS]
        self._steps.setHidden(players > 0)
        self._board_card.setVisible(players > 0)
        self.spread_card.setVisible(players > 0)
        self._flag_card.setVisible(bool(flags))
        self._count.set_text(Text("{players:,} counted. Click a row to replay that game.", players=players))
        self.board.show_readable(scored.readable_table())
        self.flags.show_rows(
            (_("Line"), _("Who"), _("Why")),
            [(str(flag.line), flag.who, REASONS[flag.reason]) for flag in flags],
        )
        self.spread.show_spread(spread_of(scored))


def spread_of(scored: Round) -> Spread | None:
    if not scored.histogram:
        return None
    scenario = scored.challenge.scenario
    marks = [
        (
            score,
            f"{full_name(entry, scenario.told)} {scenario.machine.score_words(score)}",
            robot_pen(entry.policy.id, place).color(),
        )
        for place, (entry, score) in enumerate(zip(scenario.entries, scored.opponents, strict=True), 1)
    ]
    colour, players = QColor(APPEARANCE.theme.accent), len(scored.players)
    return Spread(scored.histogram, Text("Score"), Text("Players"), colour, marks, count=players)

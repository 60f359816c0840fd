"""Everyone's score: the leaderboard, and the spread."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from engine.classroom.round import Round
from engine.text import Text
from gui.plots.card import ChartCard
from gui.plots.histogram import HistogramChart, Spread
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Label
from gui.widgets.faces import policy_pens
from gui.widgets.layouts import Card, column, row, row_or_column
from gui.widgets.tables import Table


class Standings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.board = Table(Text("Leaderboard"), pickable=True)
        self.spread = HistogramChart()
        self.spread_card = ChartCard(
            Text("The class"),
            Text("How many players got each score, and where the robots stand."),
            (self.spread,),
        )
        self._count = Label(role="muted", wrap=True)
        heading = row(Label(Text("Leaderboard"), "heading"), (self._count, 1))
        self.setLayout(
            row_or_column((Card(column(heading, (self.board, 1), margin=12)), 5), (self.spread_card, 6))
        )

    def show_round(self, scored: Round) -> None:
        self._count.set_text(
            Text("{players:,} counted. Click a row to replay that game.", players=len(scored.players))
        )
        self.board.show_readable(scored.readable_table())
        self.spread.show_spread(spread_of(scored))


def spread_of(scored: Round) -> Spread | None:
    if not scored.histogram:
        return None
    scenario = scored.challenge.scenario
    marks = [
        (robot.score, f"{robot.name} {scenario.machine.score_words(robot.score)}", line.color())
        for robot, line in zip(
            scored.robots, policy_pens(scenario.entries, beside_a_person=True), strict=True
        )
    ]
    colour, players = QColor(APPEARANCE.theme.accent), len(scored.players)
    return Spread(scored.histogram, Text("Score"), Text("Players"), colour, marks, count=players)

"""The picture of a comparison or a study: curves, single runs and the table."""

from time import perf_counter

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.many_runs.comparison import Comparison
from engine.many_runs.metrics import PLOTTED, REGRET, REGRET_TIP, TABULATED
from engine.many_runs.moments import FEWEST_FOR_AN_INTERVAL
from engine.many_runs.study import Study
from engine.scenarios.trial import trial_showing
from engine.text import Text
from gui.live.pictures import PLOT_CHOICES
from gui.plots.averages import comparison_lines, plotted, share_lines, study_lines
from gui.plots.card import ChartCard
from gui.plots.export import for_a_report, on_paper
from gui.plots.lines import Lines
from gui.plots.pointing import PointedChart
from gui.plots.swarms import SwarmChart
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Button, Label, Words
from gui.widgets.faces import policy_pens
from gui.widgets.inputs import Segments
from gui.widgets.layouts import Card, column, row_or_column
from gui.widgets.tables import Table

GAP_TIP = Text("Extra regret against the leader, measured run by run on the same luck.")
BANDS_TIP = Text(
    "The mean over all runs. From {runs} runs on, a band shows its 95% interval.", runs=FEWEST_FOR_AN_INTERVAL
)
REST_SECONDS = 0.15
BY_LEVER = len(PLOT_CHOICES)


class Results(QWidget):
    policy_picked = Signal(int)
    replay_wanted = Signal(object)  # a trial

    def __init__(self, for_a_lesson: bool = False) -> None:
        super().__init__()
        self.findings: Comparison | Study | None = None
        self.selected, self._for_a_lesson = 0, for_a_lesson
        self.marked_run: int | None = None
        self.yours: float | None = None
        self._rest_drawn = 0.0
        self._dotted: Comparison | None = None
        self._order: list[int] = []  # the policy in each row of the table
        self.curves, self.swarms, self.table = (
            PointedChart(),
            SwarmChart(),
            Table(Text("Ranking"), pickable=True),
        )
        self.curves.grows = self.swarms.grows = True
        self.measure = Segments(
            [*PLOT_CHOICES, (Text("Levers"), Text("Each lever's share of the selected policy's pulls."))]
        )
        self.measure.buttons[BY_LEVER].hide()
        self.log_time = Button(
            Text("Log time"),
            self.redraw,
            role="segment",
            tip=Text("Regret that grows like ln t becomes a straight line."),
        )
        self.log_time.setCheckable(True)
        self.median_button = Button(
            Text("Median"),
            lambda: self._replay(worst=False),
            role="segment",
            tip=Text("Replay the selected policy's middle run on the levers."),
        )
        self.worst_button = Button(
            Text("Worst"),
            lambda: self._replay(worst=True),
            role="segment",
            tip=Text("Replay the selected policy's worst run on the levers."),
        )
        self.curve_card = ChartCard(
            Text("Mean, 95% bands"), BANDS_TIP, (self.curves,), self.measure, self.log_time
        )
        runs_tip = Text("Each dot is one run, and the bar is the median. Click a dot to replay that run.")
        self.swarm_card = ChartCard(
            Text("Single runs"),
            runs_tip,
            (self.swarms,),
            replay_label := Label(Text("Replay:"), "muted"),
            self.median_button,
            self.worst_button,
        )
        table_card = Card(column(self.table, margin=(10, 4)))
        self.setLayout(column((row_or_column((self.curve_card, 3), (self.swarm_card, 2)), 1), table_card))
        for part in (table_card, replay_label, self.median_button, self.worst_button) if for_a_lesson else ():
            part.hide()
        self.swarms.clickable = not for_a_lesson
        self.measure.chosen.connect(self.redraw)
        self.swarms.run_picked.connect(self._replay_run)
        self.table.picked.connect(self._pick_row)
        self._resized = QTimer(self, singleShot=True, interval=90)
        self._resized.timeout.connect(self._draw_rest)
        on_appearance_change(self, self.redraw)

    @property
    def cards(self) -> list[ChartCard]:
        return [self.curve_card] if isinstance(self.findings, Study) else [self.curve_card, self.swarm_card]

    def show_findings(self, findings: Comparison | Study | None, hurried: bool = False) -> None:
        """When hurried, a frame shows either the curves or, now and then, the rest."""
        old, self.findings = self.findings, findings
        off_topic = self._for_a_lesson and PLOTTED[self.measure.index] is not REGRET
        self.swarm_card.setHidden(isinstance(findings, Study) or off_topic)
        self.log_time.setHidden(isinstance(findings, Study))
        banded = not findings or findings.scenario.runs >= FEWEST_FOR_AN_INTERVAL
        self.curve_card.title.set_text(Text("Mean, 95% bands") if banded else Text("Mean"))
        if findings and self.measure.index == BY_LEVER and self.selected < len(findings.scenario.entries):
            self.curve_card.title.set_text(findings.scenario.labels()[self.selected])
        going_on = old and findings and old.scenario is findings.scenario
        rest_is_due = going_on and perf_counter() - self._rest_drawn > REST_SECONDS
        if not hurried or not rest_is_due:
            self.curves.show_lines(self._lines(), hurried)
        if not hurried or rest_is_due:
            self._draw_rest()

    def _lines(self) -> Lines | None:
        findings, measure = self.findings, PLOTTED[self.measure.index % BY_LEVER]
        if isinstance(findings, Comparison):
            log_time = self.log_time.isChecked()
            if self.measure.index == BY_LEVER:
                return share_lines(findings, self.selected, log_time)
            return comparison_lines(findings, measure, log_time, self.selected, not self._for_a_lesson)
        return study_lines(findings, measure) if findings else None

    def redraw(self) -> None:
        if self.findings:
            self.show_findings(self.findings)

    def pictures(self) -> list[tuple[str, bytes]]:
        """Every measure by name, for a report."""
        shown, pictures = self.measure.index, []
        with on_paper():
            for index, (name, _tip) in enumerate(PLOT_CHOICES):
                self.measure.show_index(index)
                self.redraw()
                pictures.append(for_a_report(self.curve_card, f"{name} · {self.curve_card.title.text()}"))
            pictures[1:1] = map(for_a_report, self.cards[1:])
        self.measure.show_index(shown)
        self.redraw()
        return pictures

    def _draw_rest(self) -> None:
        self._rest_drawn = perf_counter()
        if not (findings := self.findings):
            self.swarms.show_runs(())
            return
        table, inks = (
            findings.readable_table(),
            [line.color() for line in policy_pens(findings.scenario.entries)],
        )
        if isinstance(findings, Study):
            tips: tuple[Words, ...]
            order, tips = [point.index for point, _result in findings.finished()], ("", "", REGRET_TIP)
        else:
            order, tips = [standing.index for standing in findings.ranking], ("", REGRET_TIP, GAP_TIP)
            self._dotted = findings  # the curves may have moved on by the time a dot is clicked
            self.swarms.show_runs(
                plotted(findings, self.selected, self.swarms.most_rows), inks, self.marked_run, self.yours
            )
        self._order = order
        colours = {(place, 0): inks[index] for place, index in enumerate(order)}
        self.table.show_readable(table, (*tips, *(metric.tip for metric in TABULATED[1:])), colours)
        room = len(findings.points if isinstance(findings, Study) else findings.results)
        self.table.setFixedHeight(
            APPEARANCE.px(26) * (min(room, max(4, self.height() // APPEARANCE.px(110))) + 1)
        )
        if isinstance(findings, Comparison) and self.selected in order:
            self.table.point_out(order.index(self.selected))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.findings:
            self._resized.start()

    def _pick_row(self, place: int) -> None:
        if place < len(self._order):  # the rest have not run yet
            self.policy_picked.emit(self._order[place])

    def _replay(self, worst: bool) -> None:
        for standing in self._dotted.standings if self._dotted else ():
            if standing.index == self.selected:
                self._replay_run(
                    standing.index, (standing.swarm.worst if worst else standing.swarm.median)[0]
                )

    def _replay_run(self, index: int, run: int) -> None:
        assert self._dotted
        self.replay_wanted.emit(trial_showing(self._dotted.scenario, index, run))

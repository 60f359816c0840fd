"""The picture of a race: levers, figures, the reason for the pull, and three plots."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from engine.lessons.lesson import Plot
from engine.many_runs.metrics import PLOTTED
from engine.one_run.record import Visitor
from engine.one_run.snapshot import Snapshot
from engine.text import Text
from gui.clock import CLOCK
from gui.levers.stage_card import StageCard
from gui.live import pictures
from gui.live.playback import Playback
from gui.live.why_bar import WhyBar
from gui.plots.card import ChartCard
from gui.plots.estimates import Estimates, EstimatesChart
from gui.plots.pointing import PointedChart
from gui.plots.pulls import PullsChart
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Words
from gui.widgets.inputs import Segments
from gui.widgets.layouts import Plan, column, grid, row_or_column

NOW, OVER_TIME = range(2)
SENTENCE_SECONDS = 0.5  # at speed, a sentence stays this long


def estimates_title(snapshot: Snapshot) -> Text:
    arrivals, entry = snapshot.arrivals, snapshot.trial.racers[snapshot.trial.lead]
    if arrivals and arrivals.kinds and entry.by_segment:
        return Text("Estimates: {kind}", kind=arrivals.visitor_words)
    return Text("Estimates")


class RunView(QWidget):
    shown = Signal(object)  # a snapshot whose reels have stopped

    def __init__(
        self,
        playback: Playback,
        invitation: Words = "",
        one_plot: bool = False,
    ) -> None:
        """With `one_plot`, `focus_on` says which."""
        super().__init__()
        self._playback, self._invitation = playback, invitation
        self.revealed = False
        self.snapshot: Snapshot | None = None
        self._spinning: Snapshot | None = None
        self._plots = (self._draw_estimates, self._draw_pulls, self._draw_race)
        self._stale: list[Callable[[Snapshot], None]] = []  # still to redraw; at speed, one a frame
        self._sentence_time = 0.0
        self._explained: Visitor | None = None  # whom the sentence is about
        self._running = self._rushing = False
        self.stage_card, self.why_bar = StageCard(), WhyBar()
        self.stage, self.figures = self.stage_card.stage, self.stage_card.figures
        self.estimates, self.history = EstimatesChart(), PointedChart()
        self.pulls, self.race = PullsChart(), PointedChart()
        self.when = Segments(
            [
                (Text("Now"), Text("The numbers behind the latest choice.")),
                (Text("Over time"), Text("How the estimates of the most pulled levers have moved.")),
            ]
        )
        self.measure = Segments(pictures.PLOT_CHOICES)
        self.cards = (
            ChartCard(
                Text("Estimates"),
                Text("What the policy thinks that each lever pays."),
                (self.estimates, self.history),
                self.when,
            ),
            ChartCard(Text("Pulls"), Text("How often each lever has been pulled."), (self.pulls,)),
            ChartCard(Text("Race"), Text("Every policy gets the same luck."), (self.race,), self.measure),
        )
        self._one_card = QStackedWidget()
        if one_plot:
            for card in self.cards:
                self._one_card.addWidget(card)
            for chart in (self.estimates, self.history, self.pulls, self.race):
                chart.grows = True
            self.setLayout(
                column((row_or_column((self.stage_card, 2), (self._one_card, 3)), 1), self.why_bar)
            )
        else:
            charts = grid(self.cards, Plan("abc", (10, 7, 10), (1,)), Plan("ab/cc", (10, 7), (1, 1)))
            self.setLayout(layout := column((self.stage_card, 9), self.why_bar, charts))
            on_appearance_change(
                self, lambda: layout.setStretchFactor(charts, 17 if APPEARANCE.upright else 10)
            )

        self.when.chosen.connect(self.redraw)
        self.measure.chosen.connect(self.redraw)
        self.stage.landed.connect(self._land)
        playback.arrived.connect(self._receive)
        playback.changed.connect(self._note_pace)
        CLOCK.tick.connect(self._draw_next_plot)
        on_appearance_change(self, self.redraw)

    def focus_on(self, plot: Plot, with_levers: bool) -> None:
        self._one_card.setCurrentIndex({"pulls": 1, "regret": 2}.get(plot, 0))
        self._one_card.setHidden(plot == "levers")
        self.stage_card.setVisible(with_levers or plot == "levers")
        self.figures.setVisible(with_levers)
        self.why_bar.setVisible(with_levers or plot == "estimates")
        self.when.show_index(OVER_TIME if plot == "history" else NOW)
        self.measure.show_index(0)
        self.redraw()

    def reveal(self, revealed: bool) -> None:
        if revealed != self.revealed:
            self.revealed = revealed
            self.redraw()

    def redraw(self) -> None:
        self.cards[0].turn_to(self.when.index)
        if self.snapshot:
            self._draw_levers(self.snapshot)
            self._explain(self._spinning or self.snapshot)
            self._stale.clear()
            for draw in self._plots:
                draw(self.snapshot)

    def _note_pace(self) -> None:
        """Scales are held while it runs, and fit the data again at a pause."""
        if (self._running, self._rushing) != (pace := (self._playback.running, self._playback.rushing)):
            self._running, self._rushing = pace
            if self.snapshot:
                self._draw_levers(self.snapshot)
                self._explain(self._spinning or self.snapshot)
                self._stale = list(self._plots)
                CLOCK.wake()

    def _receive(self, snapshot: Snapshot, spin_seconds: float) -> None:
        if spin_seconds and self.snapshot:
            # The choice shows at once. What it paid waits for the reels.
            self.stage.land()
            self._spinning = snapshot
            self._explain(snapshot)
            self._draw_estimates(self.snapshot)
            self._draw_levers(self.snapshot)
            self.stage.pull(snapshot.lever, snapshot.reward, spin_seconds)
        else:
            self.stage.stop()
            self._show(snapshot)

    def _land(self) -> None:
        if self._spinning:
            self._show(self._spinning)

    def _show(self, snapshot: Snapshot) -> None:
        self.snapshot, self._spinning = snapshot, None
        keeps_its_visitor = self._rushing and self._explained is not None
        if not self._rushing or perf_counter() - self._sentence_time > SENTENCE_SECONDS:
            self._explain(snapshot)
            if keeps_its_visitor:
                self._draw_estimates(snapshot)
        self._draw_levers(snapshot)
        self._stale += [draw for draw in self._plots[keeps_its_visitor:] if draw not in self._stale]
        while self._stale and not self._rushing and self._playback.settled:
            self._stale.pop(0)(snapshot)
        CLOCK.wake()
        self.shown.emit(snapshot)

    def _draw_next_plot(self) -> None:
        if self._stale and self.snapshot:
            self._stale.pop(0)(self.snapshot)
            CLOCK.wake()

    def _draw_levers(self, snapshot: Snapshot) -> None:
        scene, deciding = pictures.scene_of(snapshot, self.revealed), self._spinning or snapshot
        if scene.arrivals and deciding.arrivals and deciding.arrivals.visitor:
            # The visitor walks up before the reels spin. At speed, a change of kind in every frame would flicker.
            visitor = (
                deciding.arrivals.visitor
                if not self._rushing
                else self._explained or deciding.arrivals.visitor
            )
            truth = pictures.scene_of(deciding, self.revealed).truth
            scene = replace(scene, arrivals=replace(scene.arrivals, visitor=visitor), truth=truth)
        self.stage.show_scene(scene, snapshot.recent if self._rushing else None)
        self.figures.show_figures(pictures.figures_of(snapshot))

    def _explain(self, snapshot: Snapshot) -> None:
        self._sentence_time = perf_counter()
        self._explained = snapshot.arrivals.visitor if snapshot.arrivals else None
        sentence = snapshot.why.sentence if snapshot.position else self._invitation or snapshot.why.sentence
        self.why_bar.set_text(snapshot.lever, sentence, snapshot.trial.scenario.machine.story)

    def _draw_estimates(self, snapshot: Snapshot) -> None:
        whose = self._spinning if self._spinning and self.when.index == NOW else snapshot
        self.cards[0].title.set_text(estimates_title(whose))
        if self.when.index == OVER_TIME:
            self.history.show_lines(pictures.estimate_lines(snapshot, self.revealed), self._rushing)
            return
        machine, deciding = snapshot.trial.scenario.machine, self._spinning or snapshot
        chosen = None if self._rushing or deciding.lever < 0 else deciding.lever
        updated = None if chosen is None or self._spinning else snapshot.why.moved_to
        truth = (deciding if machine.has_visitors else snapshot).means[-1] if self.revealed else None
        self.estimates.show_estimates(
            Estimates(deciding.why, snapshot.record, machine, chosen, updated, truth),
            self._running,
        )

    def _draw_pulls(self, snapshot: Snapshot) -> None:
        trial = snapshot.trial
        split = trial.racers[trial.lead].policy.splits_pulls
        self.pulls.show_record(snapshot.record, split, trial.scenario.machine.story)

    def _draw_race(self, snapshot: Snapshot) -> None:
        self.race.show_lines(pictures.race_lines(snapshot, PLOTTED[self.measure.index]), self._rushing)

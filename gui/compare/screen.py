"""Compare: thousands of runs that follow the sliders."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from engine.files import write_csv, write_whole
from engine.many_runs.comparison import Comparison
from engine.many_runs.metrics import PLOTTED, REGRET, REWARD
from engine.many_runs.report import report_of
from engine.many_runs.runner import MOST_SHARES
from engine.many_runs.study import Study
from engine.many_runs.sweeps import check_study, has_study, with_study
from engine.policy import Policy
from engine.policy_library import entered, updated
from engine.readable import Readable
from engine.scenarios.bundled import bundled
from engine.scenarios.file import save_scenario
from engine.scenarios.scenario import MOST_POLICIES, MOST_RUNS, Scenario
from engine.scenarios.trial import Trial
from engine.text import InputError, Text, _
from engine.typeset import latex_of, markdown_of
from gui.actions import make_action, make_export
from gui.compare.study_controls import StudyControls
from gui.history import History
from gui.jobs import Work, in_one_step
from gui.live.experiment_worker import ExperimentWorker
from gui.live.results import BY_LEVER, Results
from gui.notices import NOTICES, refusals_shown
from gui.panels.sidebar import Sidebar
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen
from gui.style.appearance import on_appearance_change
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Counter, Segments
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column, sized
from gui.widgets.status import Status


class CompareScreen(Screen):
    notice_clearance = 3  # below the table

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.scenario = bundled("testbed")
        self._marked: tuple[int, int] | None = None  # a policy's place, and a run
        self.worker, self.results = ExperimentWorker(self), Results()
        self.sidebar = Sidebar(MOST_POLICIES, Text("Add policy"), Text("Click to adjust it."))
        self.runs = Counter(
            1,
            MOST_RUNS,
            Text("Runs"),
            Text("How often the whole experiment is repeated, each time with fresh luck."),
        )
        self.mode = Segments(
            [
                (Text("Over time"), ""),
                (Text("Parameter study"), Text("Repeat the experiment at several values of one number.")),
            ]
        )
        self.study_controls, self.status = StudyControls(), Status()
        self.history: History = History(self._restore)
        self.history.track(self.scenario)
        self._make_actions()
        self.cancel_button = Button().stand_for(self.cancel_action)
        sized(self.runs, width=112)
        report_button = Button(
            Text("Report…"), tip=Text("One web page with the plots, the table and the scenario.")
        ).stand_for(self.report_action)
        runs = holder(row(STRETCH, Label(Text("Runs"), "muted"), self.runs))
        top = Card(column(row(self.mode, (runs, 1)), self.study_controls, gap=4, margin=(10, 4)))
        bottom = Card(
            row(
                (self.status, 1),
                self.cancel_button,
                Button(
                    Text("Even split?"), navigator.ask_about_split, tip=Text("An even split or a bandit?")
                ),
                report_button,
                margin=(14, 5),
            )
        )
        self.setLayout(row_or_column(self.sidebar, (column(top, (self.results, 1), bottom), 1)))
        self.sidebar.hide_when_presenting()

        self.sidebar.machine.edit_button.clicked.connect(navigator.type_levers)
        self.sidebar.machine.replaced.connect(self._replace)
        self.sidebar.machine.edited.connect(self._replace)
        self.sidebar.policies.edited.connect(self._edit)
        self.study_controls.edited.connect(self._edit)
        self.runs.valueChanged.connect(self._set_runs)
        self.mode.chosen.connect(self._recompute)
        self.results.measure.buttons[BY_LEVER].clicked.connect(self._recompute)
        self.results.policy_picked.connect(self._select)
        self.results.replay_wanted.connect(navigator.replay)
        self.worker.progressed.connect(self._show_progress)
        on_appearance_change(self, self._show_status)
        self.sidebar.show_scenario(self.scenario, 0)

    def _make_actions(self) -> None:
        self.cancel_action = make_action(self, Text("Cancel or go on"), self._cancel_or_go_on, "Space")
        self.menu_actions = [
            self.cancel_action,
            make_action(self, Text("New machine"), self.sidebar.machine.renew, "N"),
            make_action(self, Text("Log time"), self.results.log_time.click, "L"),
        ]
        self.report_action = make_export(
            self, Text("Export report as HTML…"), "report.html", Text("Web pages"), self._writing_report
        )
        self.file_actions = [
            make_export(
                self,
                Text("Save scenario…"),
                "scenario.toml",
                Text("Scenarios"),
                lambda path: in_one_step(save_scenario, path, self.scenario),
                "Ctrl+S",
            ),
            self.report_action,
            make_export(
                self,
                Text("Export table as CSV…"),
                "table.csv",
                Text("CSV tables"),
                lambda path: in_one_step(write_csv, path, self._findings().csv_rows()),
            ),
            make_export(
                self, Text("Export curves as CSV…"), "curves.csv", Text("CSV tables"), self._writing_curves
            ),
            make_action(self, Text("Copy table as LaTeX"), partial(self._copy_table, latex_of)),
            make_action(self, Text("Copy table as Markdown"), partial(self._copy_table, markdown_of)),
        ]

    def open(self, trial: Trial, marked: bool = False, your_regret: float | None = None) -> None:
        scenario = replace(trial.scenario, runs=max(trial.scenario.runs, trial.run + 1))
        self._marked = (trial.lead, trial.run) if marked else None
        self.results.yours, self.results.selected = your_regret, trial.lead
        self._take(scenario, studying=has_study(scenario) and not marked)

    def scenario_in_view(self) -> Scenario:
        return self.scenario

    def take_scenario(self, scenario: Scenario) -> bool:
        self.open(Trial(scenario))
        return True

    def take_policy(self, policy: Policy, new: bool) -> None:
        self.scenario = (entered if new else updated)(self.scenario, policy)
        self.sidebar.policies.refresh()
        if self.isVisible():
            self._recompute()

    def plot_cards(self) -> Sequence[ChartCard]:
        return self.results.cards if self.results.findings else ()

    def enter(self) -> None:
        self._recompute()

    def leave(self) -> None:
        self.worker.cancel()

    def _take(self, scenario: Scenario, studying: bool) -> None:
        self.scenario = scenario
        if studying != self.mode.index or self._marked:
            self.results.measure.show_index(PLOTTED.index(REWARD if studying else REGRET))
        self.mode.show_index(studying)
        self._recompute()

    def _replace(self, scenario: Scenario) -> None:
        """Another machine, length or seed: the run that was carried over is not among these."""
        self._marked, self.results.yours = None, None
        another = scenario.entries != self.scenario.entries
        self._take(scenario, studying=has_study(scenario) if another else bool(self.mode.index))

    def _restore(self, scenario: Scenario) -> None:
        self._marked, self.results.yours = None, None
        self._take(scenario, studying=bool(self.mode.index) and has_study(scenario))

    def _edit(self, scenario: Scenario, selected: int | None = None) -> None:
        if len(scenario.entries) < len(self.scenario.entries):
            self._marked = self._marked and (0, self._marked[1])
        self.scenario = scenario
        self.results.selected = self.results.selected if selected is None else selected
        self._recompute()

    def _select(self, index: int) -> None:
        self._edit(self.scenario, index)

    def _set_runs(self, runs: int) -> None:
        self._edit(self.scenario.with_number("runs", runs))

    def _recompute(self) -> None:
        studying = self.mode.index == 1
        if studying:
            studying = False
            with refusals_shown():
                # A study that is refused goes, so that another can be chosen.
                asked, self.scenario = self.scenario, replace(self.scenario, sweep=None)
                check_study(asked)
                self.scenario = asked
                if not has_study(self.scenario):
                    self.scenario = with_study(self.scenario, "", only=self.results.selected)
                studying = True
            self.mode.show_index(studying)
        self.history.track(self.scenario)
        self.results.selected = min(self.results.selected, len(self.scenario.entries) - 1)
        self.results.marked_run = self._marked[1] if self._marked else None
        self.study_controls.setVisible(studying)
        measure, has_shares = (
            self.results.measure,
            not studying and self.scenario.machine.levers <= MOST_SHARES,
        )
        measure.buttons[BY_LEVER].setVisible(has_shares)
        if measure.index == BY_LEVER and not has_shares:
            measure.show_index(0)
        if studying:
            self.worker.study(self.scenario)
            self.study_controls.show_scenario(self.scenario)
        else:
            self.worker.compare(self.scenario, self._marked, by_lever=measure.index == BY_LEVER)
        self.sidebar.show_scenario(self.scenario, self.results.selected)
        self.runs.show_value(self.scenario.runs)

    def _cancel_or_go_on(self) -> None:
        if self.worker.running:
            self.worker.cancel()
        else:
            self._recompute()

    def _show_progress(self) -> None:
        if progress := self.worker.progress:
            self.results.show_findings(
                progress.findings, hurried=self.worker.running and not progress.finished
            )
        self._show_status()

    def _show_status(self) -> None:
        progress, running = self.worker.progress, self.worker.running
        finished = not progress or (progress.finished and progress.findings.scenario is self.scenario)
        self.cancel_button.set_text(Text("Cancel") if running else Text("Go on"))
        self.cancel_button.setVisible(
            not finished
            and (not running or bool(progress and (progress.compiling or progress.seconds_left is not None)))
        )
        if progress and running and not finished:
            self.status.set_text(progress.outlook, progress.share)
        elif progress:
            self.status.set_text(progress.findings.heading(), None if finished else progress.share)

    def _findings(self) -> Comparison | Study:
        if not self.results.findings or not any(self.results.findings.results):
            raise InputError(_("No run has finished yet, so there is nothing to export."))
        return self.results.findings

    def _copy_table(self, typeset: Callable[[Readable], str]) -> None:
        with refusals_shown():
            QGuiApplication.clipboard().setText(typeset(self._findings().readable_table()))
            NOTICES.tell(_("The table is on the clipboard."))

    def _writing_curves(self, path: Path) -> Work:
        findings = self._findings()
        rows = findings.curve_rows() if isinstance(findings, Comparison) else findings.csv_rows()
        return in_one_step(write_csv, path, rows)

    def _writing_report(self, path: Path) -> Work:
        findings, pictures = self._findings(), self.results.pictures()
        return in_one_step(lambda: write_whole(path, report_of(findings, pictures).encode()))

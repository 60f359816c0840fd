"""Watch: a policy learns on the levers while the plots follow."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.policy import Policy
from engine.scenarios.bundled import bundled
from engine.scenarios.file import save_run, save_scenario
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import MOST_RACERS, Trial
from engine.text import Text, _
from gui.actions import make_action, make_export
from gui.history import History
from gui.jobs import Work, in_one_step
from gui.live.playback import SPEEDS, Playback
from gui.live.run_view import RunView
from gui.notices import NOTICES, refusals_shown
from gui.panels.sidebar import Sidebar
from gui.plots.card import ChartCard
from gui.screen import Navigator, Screen
from gui.watch.transport import Transport
from gui.widgets.basics import Button
from gui.widgets.layouts import column, row_or_column, sized

INVITATION = Text(
    "The policy does not know what each of these pays. Press Run to watch it look for the best, or click one to pull it yourself."
)
REPLAY_SECONDS = 15


class WatchScreen(Screen):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.playback = Playback(self, Trial(bundled("five-slots")), navigator.settings.pulls_per_second)
        self.run_view = RunView(self.playback, INVITATION)
        self.sidebar = Sidebar(MOST_RACERS, Text("Add rival"), Text("Click to put it on the levers."))
        self.history: History = History(self._resize)
        self._make_actions()
        self.transport = self._make_transport()
        self.setLayout(row_or_column(self.sidebar, (column((self.run_view, 1), self.transport), 1)))
        self.sidebar.hide_when_presenting()

        self.sidebar.machine.edit_button.clicked.connect(navigator.type_levers)
        self.sidebar.machine.replaced.connect(self._replace)
        self.sidebar.machine.edited.connect(self._resize)
        self.sidebar.policies.edited.connect(self._edit_policies)
        self.run_view.shown.connect(self.transport.show_snapshot)
        self.run_view.estimates.draggable = True
        self.run_view.estimates.mean_dragged.connect(self._set_mean)
        self.run_view.stage.nudged.connect(self._nudge_mean)
        self.run_view.stage.picked.connect(self._pull)
        self.playback.changed.connect(self._show_state)
        self._show_state()

    @property
    def trial(self) -> Trial:
        return self.playback.trial

    def open(self, trial: Trial, position: int = 0) -> None:
        self.playback.set_running(False)
        self.playback.load(trial, position)

    def replay(self, trial: Trial) -> None:
        """From the start, at a pace that shows the whole run in a quarter of a minute or less."""
        self.open(trial)
        self.playback.set_speed(next(speed for speed in SPEEDS if speed * REPLAY_SECONDS >= trial.length))
        self.playback.set_running(True)

    def take_policy(self, policy: Policy, new: bool) -> None:
        from engine.policy_library import entered, updated

        scenario = (entered if new else updated)(self.trial.scenario, policy)
        joined = len(scenario.entries) > len(self.trial.scenario.entries)
        self._edit_policies(scenario, 0 if joined else self.trial.lead)
        self.sidebar.policies.refresh()

    def plot_cards(self) -> Sequence[ChartCard]:
        return self.run_view.cards

    def leave(self) -> None:
        self.playback.set_running(False)
        self.navigator.settings.pulls_per_second = min(self.playback.speed, 1e9)

    def _make_actions(self) -> None:
        playback = self.playback
        self.run_action = make_action(
            self, Text("Run or pause"), lambda: playback.set_running(not playback.running), "Space"
        )
        self.step_action = make_action(
            self, Text("Step forward"), lambda: playback.step(1), "Right", "PgDown", repeats=True
        )
        self.back_action = make_action(
            self, Text("Step back"), lambda: playback.step(-1), "Left", "PgUp", repeats=True
        )
        self.reset_action = make_action(self, Text("Reset"), self._reset, "Home", "R")
        self.reveal_action = make_action(self, Text("Reveal the truth"), self._reveal, "T", checkable=True)
        self.freeze_action = make_action(self, Text("Freeze and test"), self._freeze, "F", checkable=True)
        self.compare_action = make_action(
            self,
            Text("Compare in many runs"),
            lambda: self.navigator.compare(self.trial, marked=not self.trial.by_hand),
            "C",
        )
        self.menu_actions = [
            self.run_action,
            self.step_action,
            self.back_action,
            make_action(self, Text("Go to the end"), lambda: playback.seek(self.trial.length), "End"),
            self.reset_action,
            make_action(self, Text("Faster"), lambda: self._shift_speed(1), "+", "="),
            make_action(self, Text("Slower"), lambda: self._shift_speed(-1), "-"),
            make_action(self, Text("New machine"), self.sidebar.machine.renew, "N"),
            self.reveal_action,
            self.freeze_action,
            self.compare_action,
        ]
        self.file_actions = [
            make_export(
                self,
                Text("Save run…"),
                "run.toml",
                Text("Saved runs"),
                lambda path: in_one_step(save_run, path, self.trial, playback.position),
                "Ctrl+S",
            ),
            make_export(
                self,
                Text("Save scenario…"),
                "scenario.toml",
                Text("Scenarios"),
                lambda path: in_one_step(save_scenario, path, self.trial.scenario),
                "Ctrl+Shift+S",
            ),
            make_export(
                self, Text("Export pulls as CSV…"), "pulls.csv", Text("CSV tables"), self._writing_pulls
            ),
        ]

    def _make_transport(self) -> Transport:
        self.run_button = Button(role="primary", tip=Text("Run or pause")).stand_for(self.run_action)
        sized(self.run_button, width=112)
        self.reveal_button = Button(
            Text("Reveal"),
            symbol="eye",
            tip=Text("Show the true means. You can then drag them in the Estimates plot."),
        )
        self.freeze_button = Button(
            Text("Freeze"),
            symbol="freeze",
            tip=Text("Stop exploring and learning, and test what has been learnt."),
        )
        buttons = [
            Button(symbol="reset", role="quiet", tip=Text("Reset")).stand_for(self.reset_action),
            Button(symbol="back", role="quiet", tip=Text("Step back")).stand_for(self.back_action),
            self.run_button,
            Button(symbol="step", role="quiet", tip=Text("Step forward")).stand_for(self.step_action),
        ]
        extras = [
            self.reveal_button.stand_for(self.reveal_action),
            self.freeze_button.stand_for(self.freeze_action),
        ]
        self.compare_button = Button(
            Text("Compare"),
            symbol="chart",
            tip=Text("One run proves nothing: see thousands, with this one marked."),
        )
        return Transport(
            self.playback, buttons, [*extras, self.compare_button.stand_for(self.compare_action)]
        )

    def _show_state(self) -> None:
        self.run_button.set_text(
            *((Text("Pause"), "pause") if self.playback.running else (Text("Run"), "play"))
        )
        self.freeze_action.setChecked(self.trial.frozen_after is not None)
        self.history.track(self.trial.scenario)
        self.sidebar.machine.show_run(self.trial.run)
        self.sidebar.show_scenario(self.trial.scenario, self.trial.lead)

    def _replace(self, scenario: Scenario) -> None:
        same_racers = scenario.entries == self.trial.scenario.entries
        self.open(Trial(scenario, lead=self.trial.lead if same_racers else 0))

    def _resize(self, scenario: Scenario) -> None:
        self.playback.edit(self.trial.with_scenario(scenario))

    def _edit_policies(self, scenario: Scenario, selected: int) -> None:
        self.playback.edit(replace(self.trial, scenario=scenario, lead=selected))

    def _reset(self) -> None:
        """Back to the first pull, without the freeze, the dragged means and the pulls by hand."""
        scenario = self.trial.scenario
        self.open(
            replace(
                self.trial,
                scenario=replace(scenario, machine=scenario.machine.undragged()),
                frozen_after=None,
                by_hand=(),
            )
        )

    def _pull(self, lever: int) -> None:
        self.playback.set_running(False)
        with refusals_shown():
            self.playback.step_into(*self.trial.with_pull(lever, self.playback.position))

    def _shift_speed(self, by: int) -> None:
        self.playback.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.playback.speed) + by))])

    def _reveal(self) -> None:
        self.run_view.reveal(self.reveal_action.isChecked())

    def _freeze(self) -> None:
        position = min(self.playback.position, self.trial.scenario.pulls)
        if self.trial.frozen_after is not None:
            self.playback.edit(replace(self.trial, frozen_after=None))
        elif position == 0:
            self.freeze_action.setChecked(False)
            NOTICES.tell(_("Nothing has been learnt yet. Run the policy first, then freeze it."))
        else:
            self.playback.edit(replace(self.trial, frozen_after=position))
            self.playback.set_running(True)

    def _set_mean(self, lever: int, mean: float) -> None:
        with refusals_shown():
            self.playback.edit(self.trial.with_mean(lever, mean, self.playback.position))

    def _nudge_mean(self, lever: int, direction: int) -> None:
        if self.run_view.revealed and (shown := self.playback.snapshot) and shown.trial is self.trial:
            self._set_mean(
                lever, self.trial.scenario.machine.nudged(float(shown.means[-1, lever]), direction)
            )

    def _writing_pulls(self, path: Path) -> Work:
        from engine.one_run.pull_log import export_pulls

        return export_pulls(path, self.trial, self.playback.position)

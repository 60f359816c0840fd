"""The machine and the policies on one scrolling card."""

from engine.scenarios.scenario import Scenario
from gui.panels.machine_panel import MachinePanel
from gui.panels.policy_list import PolicyList
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.widgets.basics import Words
from gui.widgets.layouts import STRETCH, UNLIMITED, Card, Plan, column, grid, holder, scrolling, sized


class Sidebar(Card):
    def __init__(self, most_policies: int, add_words: Words, select_tip: Words) -> None:
        super().__init__()
        self.machine, self.policies = MachinePanel(), PolicyList(most_policies, add_words, select_tip)
        parts = [holder(column(part, STRETCH, gap=0)) for part in (self.machine, self.policies)]
        panels = grid(parts, Plan("a/b", (1,), (0, 1)), Plan("ab", (1, 1), (1,)), gap=12, margin=(10, 2))
        self.setLayout(column(scrolling(panels), margin=(2, 6)))
        sized(self, width=268, lying_only=True)
        on_appearance_change(
            self,
            lambda: self.setFixedHeight(APPEARANCE.px(214)) if APPEARANCE.upright else self._free_height(),
        )
        self._shown: tuple[Scenario, int] | None = None

    def _free_height(self) -> None:
        self.setMinimumHeight(0)
        self.setMaximumHeight(UNLIMITED)

    def show_scenario(self, scenario: Scenario, selected: int) -> None:
        if self._shown != (scenario, selected):
            self._shown = scenario, selected
            self.machine.show_scenario(scenario)
            self.policies.show_scenario(scenario, selected)

    def hide_when_presenting(self) -> None:
        on_appearance_change(self, lambda: self.setVisible(APPEARANCE.settings_shown))

"""The machine and the policies on one scrolling card."""

from engine.scenarios.scenario import Scenario
from gui.panels.machine_panel import MachinePanel
from gui.panels.policy_list import PolicyList
from gui.style.look import LOOK, follow
from gui.widgets.basics import Words
from gui.widgets.layouts import STRETCH, Card, column, scrolling, sized


class Sidebar(Card):
    def __init__(self, most_policies: int, add_words: Words, select_tip: Words) -> None:
        super().__init__()
        self.machine, self.policies = MachinePanel(), PolicyList(most_policies, add_words, select_tip)
        content = scrolling(column(self.machine, self.policies, STRETCH, gap=12, margin=(10, 2)))
        self.setLayout(column(content, margin=(2, 6)))
        sized(self, width=268)
        self._shown: tuple[Scenario, int] | None = None

    def show_scenario(self, scenario: Scenario, selected: int) -> None:
        if self._shown != (scenario, selected):
            self._shown = scenario, selected
            self.machine.show_scenario(scenario)
            self.policies.show_scenario(scenario, selected)

    def hide_when_presenting(self) -> None:
        follow(self, lambda: self.setVisible(LOOK.settings_shown))

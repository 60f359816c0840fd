"""The policies of a scenario. The selected one is open, with its idea, formula and controls."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.policies import POLICIES
from engine.policies.priors import PRIOR_KEYS, Priors
from engine.policy import BY_SEGMENT, Entry, Policy
from engine.scenarios.scenario import Scenario
from engine.text import Text
from gui.notices import refusals_shown
from gui.panels.parameter_row import NumberRow, SwitchRow
from gui.panels.prior_chart import PriorChart
from gui.panels.source_view import SourceView
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, write
from gui.style.painting import SMOOTH, rounded
from gui.widgets.basics import Button, Label, Tile, Words, plain_tip
from gui.widgets.faces import policy_pens
from gui.widgets.inputs import Chooser
from gui.widgets.layouts import STRETCH, column, empty, holder, row, sized

SHORT_LIST = 5
FORMULA_TIP = Text(
    "Q is a lever's estimate, N its pulls so far, t the number of this pull and K the number of levers."
)


class PolicyRow(Tile):
    """A policy's line style and name."""

    picked = Signal(int)

    def __init__(self, index: int) -> None:
        super().__init__()
        self._index = index
        self.entries: Sequence[Entry] = ()  # its own and those above it
        self.clicked.connect(self._pick)
        sized(self, height=28)

    def _pick(self) -> None:
        self.picked.emit(self._index)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box = APPEARANCE.theme, self.rect().toRectF()
        with QPainter(self) as painter:
            painter.setRenderHint(SMOOTH)
            if self.hasFocus():
                rounded(painter, box, APPEARANCE.px(8), theme.text)
            if self.isChecked() or self.underMouse() or self.hasFocus():
                inset = 2 * self.hasFocus()
                rounded(
                    painter,
                    box.adjusted(inset, inset, -inset, -inset),
                    APPEARANCE.px(8),
                    theme.hover if self.isChecked() else theme.raised,
                )
            painter.setPen(policy_pens(self.entries)[-1])
            painter.drawLine(
                QPointF(APPEARANCE.px(8), box.center().y()), QPointF(APPEARANCE.px(32), box.center().y())
            )
            write(
                painter,
                box.adjusted(APPEARANCE.px(40), 0, -APPEARANCE.px(4), 0),
                self.text(),
                APPEARANCE.font(14),
                theme.text,
                LEFT,
            )


class PolicyList(QWidget):
    edited = Signal(object, int)  # the scenario, and the policy to select in it

    def __init__(self, most: int, add_words: Words, select_tip: Words) -> None:
        super().__init__()
        self._most, self._select_tip = most, select_tip
        self._scenario: Scenario | None = None
        self._selected = 0
        self._policy: Policy | None = None
        self.rows: list[PolicyRow] = []
        self.controls: dict[str, NumberRow | SwitchRow] = {}
        self.add_button = Button(add_words, self._add, "add", "quiet")
        self.remove_button = Button("", self._remove, "close", "quiet", Text("Remove this policy"))
        self.source_button = Button("", self._show_source, "code", "quiet", Text("Show its source code"))
        self.chooser = Chooser(Text("Policy"), Text("The rule that picks the next lever."))
        self.chooser.chosen.connect(self._choose)
        self._idea, self.formula = (
            Label(role="muted", wrap=True),
            Label(role="formula", wrap=True, tip=FORMULA_TIP),
        )
        self.formula.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.by_segment, self.priors = SwitchRow(BY_SEGMENT), PriorChart()
        self.by_segment.edited.connect(self._set_parameter)
        self.priors.dragged.connect(self._set_priors)
        self._more = Label(role="muted", wrap=True)
        self._row_list, self._control_list = column(gap=2), column(gap=4)
        heading = row(Label(Text("Policies"), "heading"), STRETCH, self.add_button)
        tools = row((self.chooser, 1), self.source_button, self.remove_button, gap=2)
        self._editor = holder(
            column(
                tools,
                self._idea,
                self.formula,
                self.by_segment,
                self.priors,
                self._control_list,
                gap=6,
                margin=(0, 4),
            )
        )
        self._row_list.addWidget(self._editor)
        self.setLayout(column(heading, self._row_list, self._more, gap=6))
        on_appearance_change(self, self.refresh)

    def show_scenario(self, scenario: Scenario, selected: int) -> None:
        self._scenario, self._selected = scenario, selected
        self.refresh()

    def refresh(self) -> None:
        if not (scenario := self._scenario):
            return
        labels, entry = scenario.labels()[: self._most], scenario.entries[self._selected]
        self._row_list.removeWidget(self._editor)
        while len(self.rows) < len(labels):
            self.rows.append(new := PolicyRow(len(self.rows)))
            new.picked.connect(self._select)
            self._row_list.insertWidget(len(self.rows) - 1, new)
            self.setTabOrder(self.rows[-2] if len(self.rows) > 1 else self.add_button, new)
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(labels))
            if index < len(labels):
                each.entries = scenario.entries[: index + 1]
                each.update()
                each.setText(labels[index])
                each.setToolTip(plain_tip(f"{labels[index]}\n{self._select_tip}"))
                each.setChecked(index == self._selected)
        # In a long list the controls would be out of sight below it.
        self._row_list.insertWidget(self._selected + 1 if len(labels) > SHORT_LIST else -1, self._editor)
        hidden = len(scenario.entries) - len(labels)
        self._more.set_text(Text("{count} more do not fit in a race, but are kept.", count=hidden))
        self._more.setVisible(hidden > 0)
        self.add_button.setEnabled(len(scenario.entries) < self._most)
        self.remove_button.setVisible(len(scenario.entries) > 1)
        self.chooser.offer([option_for(policy, scenario) for policy in POLICIES.values()], entry.policy.id)
        if entry.policy is not self._policy:
            self._open(entry.policy)
        told, priors = scenario.told, Priors.of(entry, scenario.told)
        for parameter, value in zip(entry.policy.parameters, entry.values(told).values(), strict=True):
            self.controls[parameter.name].show_value(value, told)
            self.controls[parameter.name].setVisible(not parameter.refusal(told))
            if isinstance(control := self.controls[parameter.name], NumberRow):
                control.slider.setHidden(
                    bool(priors) and parameter.name in PRIOR_KEYS
                )  # the curves take its place
        self.by_segment.show_value(entry.by_segment, told)
        self.by_segment.setVisible(bool(told.segments))
        self.priors.setVisible(bool(priors))
        if priors:
            self.priors.show_priors(priors)

    def _open(self, policy: Policy) -> None:
        self._policy, self.controls = policy, {}
        for label, words in ((self._idea, policy.idea), (self.formula, policy.formula)):
            label.set_text(words)
            label.setVisible(bool(words))
        empty(self._control_list)
        for parameter in policy.parameters:
            control = SwitchRow(parameter) if parameter.kind == "switch" else NumberRow(parameter)
            control.edited.connect(self._set_parameter)
            self.controls[parameter.name] = control
            self._control_list.addWidget(control)

    def _put(self, index: int, entry: Entry | None) -> None:
        assert self._scenario
        scenario = self._scenario.with_entry(index, entry)
        self.edited.emit(scenario, min(index, len(scenario.entries) - 1))

    def _select(self, index: int) -> None:
        self.edited.emit(self._scenario, index)
        self.refresh()

    def _add(self) -> None:
        assert self._scenario
        self._put(len(self._scenario.entries), self._scenario.newcomer())

    def _remove(self) -> None:
        self._put(self._selected, None)

    def _choose(self, policy_id: str) -> None:
        if POLICIES[policy_id] is not self._policy:
            self._put(self._selected, Entry(POLICIES[policy_id]))

    def _set_parameter(self, name: str, value: object) -> None:
        assert self._scenario
        entry = self._scenario.entries[self._selected]
        if self.sender() in (self.controls.get(name), self.by_segment):  # not a control on its way out
            with refusals_shown():
                self._put(self._selected, entry.setting(name, value))

    def _set_priors(self, priors: Priors) -> None:
        assert self._scenario
        with refusals_shown():
            self._put(self._selected, priors.given_to(self._scenario.entries[self._selected]))

    def _show_source(self) -> None:
        assert self._policy
        SourceView(self, self._policy).show()


def option_for(policy: Policy, scenario: Scenario) -> tuple[str, Words, Words, bool]:
    reason = scenario.misfit(Entry(policy))
    unfit = Text("{policy} does not fit this machine: {reason}.", policy=policy.name, reason=reason)
    return policy.id, policy.name, unfit if reason else policy.idea, reason is None

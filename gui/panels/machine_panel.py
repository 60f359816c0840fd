"""Which machine, how large, how long, and with what luck."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QVBoxLayout, QWidget

from engine.scenarios.bundled import BUNDLED, bundled, title_of
from engine.scenarios.machine import MOST_LEVERS, MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.scenarios.stories import STORIES
from engine.text import Text, _
from gui.notices import NOTICES, refusals_shown
from gui.widgets.basics import Button, Label, Words
from gui.widgets.inputs import Chooser, Counter, NumberField
from gui.widgets.layouts import STRETCH, column, row

SEED_TIP = Text("The same seed always gives the same machine and the same luck.")


def captioned(words: Words, widget: QWidget) -> QVBoxLayout:
    return column(Label(words, "muted"), widget, gap=2)


class MachinePanel(QWidget):
    replaced = Signal(object)  # a scenario to start afresh
    edited = Signal(object)  # the same one, in another length or story

    def __init__(self) -> None:
        super().__init__()
        self._scenario: Scenario | None = None
        self.chooser = Chooser(Text("Machine"))
        self.levers = Counter(2, MOST_LEVERS, Text("Levers"))
        self.pulls = Counter(1, MOST_PULLS, Text("Pulls"), Text("The length of a run."))
        self.seed = NumberField(Text("Seed"), SEED_TIP, whole=True)
        self.new_button = Button(
            Text("New machine"),
            self.renew,
            "dice",
            "quiet",
            Text("Draw a fresh seed: new luck, and new means unless they are fixed."),
        )
        self.story = Chooser(Text("Story"))
        self.story.chosen.connect(self._set_story)
        self._seed_caption = Label(Text("Seed"), "muted", wrap=True)
        self.chooser.chosen.connect(self._choose)
        self.levers.valueChanged.connect(self._set_levers)
        self.pulls.valueChanged.connect(self._set_pulls)
        self.seed.entered.connect(self._set_seed)
        self.numbers = row(
            (captioned(Text("Levers"), self.levers), 2), (captioned(Text("Pulls"), self.pulls), 3), gap=6
        )
        self.seed_row = row(
            (column(self._seed_caption, self.seed, gap=2), 9),
            (captioned(Text("Story"), self.story), 11),
            gap=6,
        )
        self.edit_button = Button(symbol="edit", role="quiet", tip=Text("Edit the machine…"))
        self.choice_row = row((self.chooser, 1), self.edit_button, gap=2)
        heading = row(Label(Text("Machine"), "heading"), STRETCH, self.new_button)
        self.setLayout(column(heading, self.choice_row, self.numbers, self.seed_row, gap=6))

    def show_scenario(self, scenario: Scenario) -> None:
        self._scenario = scenario
        offer_machines(self.chooser, scenario)
        offer_stories(self.story, scenario)
        self.levers.show_value(scenario.machine.levers)
        self.pulls.show_value(scenario.pulls)
        self.seed.setText(str(scenario.seed))

    def show_run(self, run: int) -> None:
        self._seed_caption.set_text(Text("Seed, run {number:,}", number=run + 1) if run else Text("Seed"))

    def renew(self) -> None:
        assert self._scenario
        self.replaced.emit(self._scenario.with_fresh_seed())

    def _choose(self, name: str | None) -> None:
        if name:
            self.replaced.emit(bundled(name))

    def _set_levers(self, levers: int) -> None:
        before = self._scenario
        self._change(lambda old: self.replaced.emit(old.with_machine(old.machine.with_levers(levers))))
        assert before and self._scenario
        mention_undo(before, self._scenario)

    def _set_pulls(self, pulls: int) -> None:
        self._change(lambda old: self.edited.emit(old.with_number("pulls", pulls)))

    def _set_story(self, story: str) -> None:
        self._change(lambda old: self.edited.emit(replace(old, machine=old.machine.with_story(story))))

    def _set_seed(self, seed: object) -> None:
        self._change(lambda old: self.replaced.emit(old.with_number("seed", seed)))

    def _change(self, attempt: Callable[[Scenario], None]) -> None:
        assert self._scenario
        with refusals_shown():
            attempt(self._scenario)
        self.show_scenario(self._scenario)  # after a refusal, this puts the old value back


def mention_undo(before: Scenario, after: Scenario) -> None:
    """Another number of levers has no room for the names, means and changes of the old ones."""
    old = before.machine
    if after.machine != old and (old.means or old.names or old.change):
        keys = QKeySequence(QKeySequence.StandardKey.Undo).toString(QKeySequence.SequenceFormat.NativeText)
        NOTICES.tell(_("The levers are now drawn at random. {keys} brings the old ones back.", keys=keys))


def offer_stories(chooser: Chooser, scenario: Scenario) -> None:
    chooser.offer([(key, story.name) for key, story in STORIES.items()], scenario.machine.story)


def offer_machines(chooser: Chooser, scenario: Scenario, offered: Mapping[str, Words] = BUNDLED) -> None:
    current = next(
        (name for name in offered if name in BUNDLED and BUNDLED[name].message == scenario.title), None
    )
    chooser.offer([*([] if current else [(None, title_of(scenario))]), *offered.items()], current)

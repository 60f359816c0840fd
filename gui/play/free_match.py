"""A match of one's own choosing: the machine, the opponents and the leaderboard."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.play.cast import character_of
from engine.play.match import MOST_OPPONENTS, MOST_TURNS, match_scenario
from engine.play.setup import for_a_match, resized
from engine.scenarios.bundled import BUNDLED, PLAYABLE, bundled
from engine.scenarios.machine import MOST_LEVERS
from engine.scenarios.scenario import Scenario
from engine.text import Text, listed
from gui.history import History
from gui.notices import refusals_shown
from gui.panels.leaderboard import Leaderboard
from gui.panels.machine_panel import captioned, mention_undo, offer_machines, offer_stories
from gui.play.opponents import Gallery
from gui.style.appearance import on_appearance_change
from gui.style.lettering import RIGHT
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser, Counter, Switch
from gui.widgets.layouts import STRETCH, Card, Plan, column, grid, row, scrolling, sized

FROM_WATCH = "the machine in Watch"
MACHINES = {name: BUNDLED[name] for name in PLAYABLE} | {FROM_WATCH: Text("The machine in Watch")}


class FreeMatch(QWidget):
    def __init__(self, watched: Callable[[], Scenario]) -> None:
        super().__init__()
        self._watched = watched
        self.scenario = bundled("quick-match")
        self.history = History(self.offer)
        self.play_button = Button(Text("Play"), symbol="play", role="primary")
        self.machine, self.story = Chooser(Text("Machine")), Chooser(Text("Story"))
        self.levers, self.pulls = (
            Counter(2, MOST_LEVERS, Text("Levers")),
            Counter(1, MOST_TURNS, Text("Pulls")),
        )
        self.best_of_three = Switch(Text("Best of three"))
        self.practice = Switch(
            Text("Practice"), Text("Everything shows and hints are on. It stays off the leaderboard.")
        )
        self.gallery, self.leaderboard = Gallery(), Leaderboard()
        self._picked = Label(wrap=True)  # their cards may be scrolled out of sight
        self._picked.setAlignment(RIGHT)
        on_appearance_change(self, self._name_picked)
        self.play_button.setProperty("tall", True)
        self.options = column(
            Label(Text("Beat the robots"), "title"),
            Label(Text("Everyone gets the same luck. Only the choices differ."), wrap=True),
            self.play_button,
            captioned(Text("Machine"), self.machine),
            row((captioned(Text("Levers"), self.levers), 1), (captioned(Text("Pulls"), self.pulls), 1)),
            captioned(Text("Story"), self.story),
            row(self.best_of_three, STRETCH, self.practice),
            STRETCH,
            gap=10,
            margin=(14, 10),
        )
        sized(options := Card(column(scrolling(self.options), margin=2)), width=290)
        sized(self.leaderboard, width=290, lying_only=True)
        heading = row(
            Label(Text("Opponents"), "heading"),
            Label(Text("The weakest come first. Choose one to three."), "muted"),
            (self._picked, 1),
        )
        gallery = Card(column(heading, (scrolling(column((self.gallery, 100), STRETCH)), 1), margin=12))
        parts = options, gallery, self.leaderboard
        self.setLayout(grid(parts, Plan("abc", (0, 1, 0), (1,)), Plan("ac/bb", (0, 1), (6, 5))))

        self.machine.chosen.connect(self._choose_machine)
        self.story.chosen.connect(
            lambda story: self._edit(lambda old: replace(old, machine=old.machine.with_story(story)))
        )
        self.levers.valueChanged.connect(self._set_levers)
        self.pulls.valueChanged.connect(lambda pulls: self._edit(lambda old: resized(old, turns=pulls)))
        self.gallery.chosen.connect(lambda entries: self._edit(lambda old: replace(old, entries=entries)))

    def offer(self, scenario: Scenario) -> None:
        told = match_scenario(scenario).told
        self.scenario = scenario = replace(scenario, entries=scenario.entries[:MOST_OPPONENTS])
        self.history.track(scenario)
        offer_machines(self.machine, scenario, MACHINES)
        offer_stories(self.story, scenario)
        self.levers.show_value(told.levers)
        self.pulls.show_value(told.choices)
        self.gallery.show_choice(told, scenario.entries)
        self.leaderboard.show_board(scenario)
        self._name_picked()

    def _name_picked(self) -> None:
        self._picked.set_text(listed(str(character_of(entry).name) for entry in self.scenario.entries))

    def _set_levers(self, levers: int) -> None:
        before = self.scenario
        self._edit(lambda old: resized(old, levers=levers))
        mention_undo(before, self.scenario)

    def _choose_machine(self, name: str | None) -> None:
        if name:
            self._edit(lambda old: for_a_match(self._watched() if name == FROM_WATCH else bundled(name)))

    def _edit(self, change: Callable[[Scenario], Scenario]) -> None:
        with refusals_shown():
            self.offer(change(self.scenario))
            return
        self.offer(self.scenario)

"""Before any file of a folder is run: what they play, and whether to run them at all."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.scenarios.bundled import title_of
from engine.scenarios.scenario import Scenario, fresh_seed
from engine.text import Text, _
from engine.tournament import USUAL_SECONDS, WARNING
from engine.tournament.entrants import Entrant, entrants_in
from engine.tournament.marking import assignment
from gui.panels.machine_panel import captioned
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser, Counter
from gui.widgets.layouts import STRETCH, column, fit_dialog, row

Mark = Callable[[Path, Sequence[Entrant], Sequence[Scenario], int], object]


class HomeworkDialog(QDialog):
    def __init__(self, window: QWidget, watched: Scenario, mark: Mark, folder: Path) -> None:
        entrants = entrants_in(folder)
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Mark homework"))
        self.subject = Chooser(Text("What they play"))
        in_watch = Text("{machine}, as in Watch", machine=title_of(watched))
        self.subject.offer([(False, Text("The ready assignment: three scenarios")), (True, in_watch)], False)
        self.seed = Counter(
            0, 2**31 - 1, Text("Seed"), Text("Keep it to yourself. The same seed gives the same marks.")
        )
        self.seed.setGroupSeparatorShown(False)
        self.seed.setValue(fresh_seed())
        self.seconds = Counter(1, 86_400, Text("Seconds for each file"))
        self.seconds.setValue(USUAL_SECONDS)

        def run() -> None:
            seed = self.seed.value()
            scenarios = [replace(watched, seed=seed)] if self.subject.value else assignment(seed=seed)
            self.accept()
            mark(folder, entrants, scenarios, self.seconds.value())

        self.run_button, cancel = (
            Button(Text("Run the files"), run, "play", "primary"),
            Button(Text("Cancel"), self.reject),
        )
        cancel.setDefault(True)
        self.setLayout(
            column(
                Label(Text("Mark homework"), "title"),
                Label(
                    Text("Entries in “{folder}”: {entries:,}.", folder=folder.name, entries=len(entrants)),
                    "lead",
                    wrap=True,
                ),
                captioned(Text("What they play"), self.subject),
                row(
                    captioned(Text("Seed"), self.seed), captioned(Text("Seconds for each file"), self.seconds)
                ),
                (Label(WARNING, "story", wrap=True), 1),
                row(STRETCH, cancel, self.run_button),
                gap=12,
                margin=20,
            )
        )
        styled(self)
        fit_dialog(self, 560, 380)
        self.open()

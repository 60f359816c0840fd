"""“An even split or a bandit?” for the machine on screen."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from engine.many_runs.split import SIDES, SPLIT_FIGURES, Split, with_usual_runs
from engine.scenarios.bundled import title_of
from engine.scenarios.scenario import Scenario
from engine.scenarios.stories import STORIES
from engine.text import Text, _
from gui.live.experiment_worker import ExperimentWorker
from gui.style.appearance import APPEARANCE
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label
from gui.widgets.figures import Figure, Figures
from gui.widgets.layouts import Card, column, fit_dialog, row, row_or_column, sized
from gui.widgets.status import Status

TIPS = (
    Text("The mean regret: what always choosing the best would have gained, less what this gains."),
    Text("How often the option that looks best at the end really is the best."),
)
IDEAS = (
    Text("Every option gets the same share to the end, as in a classic A/B test."),
    Text("Whatever is doing well gets a growing share."),
)


def side_card(name: Text, idea: Text, figures: Figures) -> Card:
    idea_label = Label(idea, "muted", wrap=True)
    idea_label.setAlignment(Qt.AlignmentFlag.AlignTop)
    sized(idea_label, height=40)  # so that the figures of both sides stand level
    return Card(column(Label(name, "lead"), idea_label, (figures, 1), margin=16))


class SplitDialog(QDialog):
    """Kept by the window and used again, since its work may outlast a closing."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        styled(self)
        self.worker, self.status = ExperimentWorker(self), Status()
        self.sides = (Figures(width=290), Figures(width=290))
        self._setting, self.premise = Label(wrap=True), Label(wrap=True)
        cards = [(side_card(*side), 1) for side in zip(SIDES, IDEAS, self.sides, strict=True)]
        footer = row((self.status, 1), Button(Text("Close"), self.accept))
        self.setLayout(
            column(
                Label(Text("An even split or a bandit?"), "title"),
                self._setting,
                (row_or_column(*cards), 1),
                self.premise,
                footer,
                gap=12,
                margin=16,
            )
        )
        self.worker.progressed.connect(self._show_progress)
        self.finished.connect(self.worker.cancel)

    def ask_about(self, scenario: Scenario) -> None:
        self.setWindowTitle(_("An even split or a bandit?"))
        noun = STORIES[scenario.machine.story].pulls
        self._setting.set_text(
            Text("{machine} · {noun}: {pulls:,}", machine=title_of(scenario), noun=noun, pulls=scenario.pulls)
        )
        for figures in self.sides:
            figures.show_figures([])
        self.premise.set_text("")
        self.worker.progress = None  # or the last machine's figures would show first
        self.worker.split(with_usual_runs(scenario))
        fit_dialog(self, 720, 720 if APPEARANCE.upright else 460)
        self.open()

    def _show_progress(self) -> None:
        if not (progress := self.worker.progress):
            return
        self.status.set_text(
            *((progress.findings.heading(),) if progress.finished else (progress.outlook, progress.share))
        )
        split: Split = progress.findings
        self.premise.set_text(split.premise())
        for side, result in zip(self.sides, split.results, strict=True):
            if result:
                figures = zip(SPLIT_FIGURES, split.figures(result), TIPS, strict=True)
                side.show_figures([Figure(str(name), *words, tip) for name, words, tip in figures])

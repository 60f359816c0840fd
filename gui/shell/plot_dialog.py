"""Which plot to export, how large, and as what."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from engine.cli.arguments import PLOT_CENTIMETRES
from engine.text import Text, _
from gui.jobs import Work
from gui.notices import NOTICES
from gui.panels.machine_panel import captioned
from gui.plots.card import ChartCard
from gui.plots.export import USUAL_SIZE, Centimetres, exporting, image_of, on_paper
from gui.shell.frame import Frame
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Chooser, Counter, Switch
from gui.widgets.layouts import STRETCH, column, fit_dialog, row

KINDS = {"pdf": Text("PDF documents"), "svg": Text("SVG pictures"), "png": Text("PNG pictures")}


class PlotDialog(QDialog):
    """It stays with the window, so that the next plot gets the same size."""

    def __init__(self, window: Frame) -> None:
        super().__init__(window)
        self._window = window
        self.plot, self.kind = Chooser(Text("Plot")), Chooser(Text("Format"))
        self.kind.offer([(kind, kind.upper()) for kind in KINDS], "pdf")
        names = Text("Width in cm"), Text("Height in cm")
        self.sides = [Counter(*PLOT_CENTIMETRES, name) for name in names]
        for side, usual in zip(self.sides, USUAL_SIZE, strict=True):
            side.setValue(usual)
        self.light, self.titled = Switch(Text("Light, for print")), Switch(Text("With its title"))
        self.light.setChecked(True)
        self.copy_button = Button(Text("Copy"), self._copy)
        self.save_button = Button(Text("Save…"), self._save, role="primary")
        self.save_button.setDefault(True)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setLayout(
            column(
                Label(Text("Export a plot"), "title"),
                captioned(Text("Plot"), self.plot),
                row(*map(captioned, names, self.sides, strict=True), captioned(Text("Format"), self.kind)),
                row(self.light, self.titled, STRETCH, gap=20),
                STRETCH,
                row(STRETCH, Button(Text("Cancel"), self.reject), self.copy_button, self.save_button),
                gap=12,
                margin=20,
            )
        )

    def ask_about(self, cards: Sequence[ChartCard]) -> None:
        self._cards = cards
        self.plot.offer([(place, card.title.text()) for place, card in enumerate(cards)], 0)
        self.setWindowTitle(_("Export a plot"))
        styled(self)
        fit_dialog(self, 480, 290)
        self.open()

    def _chosen(self) -> tuple[ChartCard, Centimetres, str]:
        card, (width, height) = self._cards[self.plot.value], self.sides
        return card, (width.value(), height.value()), card.title.text() * self.titled.isChecked()

    def _copy(self) -> None:
        self.accept()
        with on_paper(self.light.isChecked()):
            QGuiApplication.clipboard().setImage(image_of(*self._chosen()))
        NOTICES.tell(_("The plot is on the clipboard."))

    def _save(self) -> None:
        self.accept()
        self._window.save_as(f"plot.{self.kind.value}", KINDS[self.kind.value], self._writing)

    def _writing(self, path: Path) -> Work:
        with on_paper(self.light.isChecked()):
            return exporting(*self._chosen(), path)

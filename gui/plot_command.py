"""`leverlab compare --plot`: the window's own plot, with no display."""

import os
from argparse import Namespace

from engine.cli import compare
from engine.cli.arguments import PLOTS
from engine.many_runs.comparison import Comparison
from engine.many_runs.study import Study
from engine.text import InputError, _
from engine.work import outcome
from gui.launch import require_display


def main(arguments: Namespace) -> int:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    require_display()
    from PySide6.QtWidgets import QApplication

    from gui.live.results import Results
    from gui.plots.export import USUAL_SIZE, exporting, maker_for, on_paper, pixels_of

    maker_for(arguments.plot)  # refuses a wrong name before the work
    shown, size = arguments.plot_of or "regret", arguments.plot_size or USUAL_SIZE
    if arguments.sweep is not None and shown in ("levers", "runs"):
        raise InputError(_("A study can plot regret, reward or best."))

    def plot(findings: Comparison | Study) -> None:
        _application = QApplication.instance() or QApplication([])
        with on_paper():
            results = Results()
            results.swarms.resize(pixels_of(size))  # its height decides how many policies it shows
            results.measure.show_index(0 if shown == "runs" else PLOTS.index(shown))
            results.show_findings(findings)
            card = results.swarm_card if shown == "runs" else results.curve_card
            outcome(exporting(card, size, card.title.text() * (shown == "levers"), arguments.plot))

    return compare.main(arguments, plot)

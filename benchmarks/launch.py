"""From starting Python to the first painted window, against a bare pyqtgraph window."""

import compileall
import os
import re
import statistics
import subprocess
import sys
import tempfile
from time import perf_counter

from engine.paths import ROOT

# Leaves as soon as the event loop is idle after a window's first paint.
LEAVE_WHEN_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
class Leaver(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
"""
BARE = """
import pyqtgraph as pg
app = pg.mkQApp()
window = pg.plot([1, 2, 3])
window.viewport().installEventFilter(Leaver(window))
app.exec()
"""
OURS = """
import main, sys
sys.argv = ["leverlab", "watch"]
from PySide6.QtWidgets import QApplication
def run(usual=QApplication.exec):
    for window in QApplication.topLevelWidgets():
        if hasattr(window, "screens"):
            window.current.run_view.race.viewport().installEventFilter(Leaver(window))
    return usual()
QApplication.exec = run
main.main()
"""


def seconds(program: str, folder: str) -> float:
    environment = os.environ | {"LEVERLAB_CACHE": folder, "LEVERLAB_DATA": folder}
    began = perf_counter()
    subprocess.run(
        [sys.executable, "-c", LEAVE_WHEN_PAINTED + program], check=True, cwd=ROOT, env=environment
    )
    return perf_counter() - began


def main() -> None:
    compileall.compile_dir(ROOT, quiet=2, rx=re.compile(r"\.venv"))  # as pip does when it installs
    times: dict[str, list[float]] = {"bare pyqtgraph": [], "first launch": [], "later launch": []}
    for _ in range(9):
        with tempfile.TemporaryDirectory() as folder:
            for program, measured in zip((BARE, OURS, OURS), times.values(), strict=True):
                measured.append(seconds(program, folder))
    bare = statistics.median(times["bare pyqtgraph"])
    for name, measured in times.items():
        print(
            f"{name:16}{statistics.median(measured):.3f} s   {statistics.median(measured) / bare:.2f} times"
        )


if __name__ == "__main__":
    main()

"""The real window, driven from inside, with a stopwatch on every frame."""

import atexit
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEventLoop, QObject, QTimer

from engine.native.store import KERNELS
from engine.paths import ROOT
from engine.policies import POLICIES
from gui import application
from gui.clock import CLOCK
from gui.shell.screen_specs import WATCH
from gui.shell.window import Window

LEVERLAB = [sys.executable, str(ROOT / "main.py")]


def scratch_folder() -> str:
    folder = tempfile.mkdtemp(prefix="leverlab-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def open_window(width: int = 1920, height: int = 1080, settle: float = 1.2) -> Window:
    os.environ["LEVERLAB_DATA"] = scratch_folder()
    for folder in ("engine", "gui"):
        compileall.compile_dir(ROOT / folder, quiet=2)  # as pip does when it installs
    window = application.start()
    window.go_to(WATCH)
    window.showNormal()
    window.resize(width, height)
    application.show(window)
    sys.excepthook = sys.__excepthook__
    wait(settle)
    return window


def compile_everything() -> None:
    for kernel in KERNELS.request_all(POLICIES.values()):
        kernel.result()


def wait(seconds: float, until: Callable[[], object] = lambda: False) -> None:
    if until():
        return
    loop, timer, end = QEventLoop(), QTimer(interval=1), perf_counter() + seconds
    timer.timeout.connect(lambda: loop.quit() if perf_counter() >= end or until() else None)
    timer.start()
    loop.exec()
    timer.stop()


def seconds_for(action: Callable[[], object], until: Callable[[], object] = lambda: True) -> float:
    began = perf_counter()
    action()
    wait(120, until)
    if not until():
        raise TimeoutError("it never finished")
    return perf_counter() - began


def command_seconds(*words: object, repeats: int = 3, cache: str = "") -> float:
    times, places = [], {"LEVERLAB_CACHE": cache, "LEVERLAB_DATA": scratch_folder()} if cache else {}
    for _ in range(repeats):
        began = perf_counter()
        subprocess.run(
            [*LEVERLAB, *map(str, words)], check=True, capture_output=True, env=os.environ | places
        )
        times.append(perf_counter() - began)
    return min(times)


class Frames(QObject):
    """The gaps between ticks of the animation clock. Painting runs on the same thread, so it counts."""

    def __enter__(self) -> Frames:
        self.gaps: list[float] = []
        CLOCK.wake()
        wait(0.02)  # so that the first gap does not include whatever came before
        CLOCK.tick.connect(self._note)
        CLOCK.wake()
        return self

    def _note(self, elapsed: float) -> None:
        self.gaps.append(1000 * elapsed)
        CLOCK.wake()

    def __exit__(self, *_error: object) -> None:
        CLOCK.tick.disconnect(self._note)

    @property
    def worst(self) -> float:
        return max(self.gaps, default=0.0)

    def __str__(self) -> str:
        within = np.mean(np.array(self.gaps) <= 20)
        return f"{within:7.1%} of {len(self.gaps):4} frames within 20 ms, worst {self.worst:4.0f} ms"

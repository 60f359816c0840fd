"""Checks what can be checked without Qt, then opens the window."""

import gc
import sys
from argparse import Namespace

from engine.scenario_file import bundled, locate, open_file
from engine.text import InputError, _
from gui.system_libraries import missing_packages, window_system


def require_display() -> None:
    if sys.platform == "linux" and not window_system():
        raise InputError(_("There is no display to open a window on. “leverlab compare” needs none."))
    if packages := missing_packages(x11=window_system() == "xcb"):
        command = f"sudo apt install {' '.join(packages)}"
        raise InputError(
            _("Qt needs system libraries that are missing. On Debian or Ubuntu: {command}", command=command)
        )


def main(arguments: Namespace) -> int:
    opened = open_file(locate(arguments.file)) if arguments.file else None
    require_display()
    gc.disable()  # nothing that is imported is garbage
    from gui import application

    window = application.start()
    screen = window.go_to(arguments.command)
    if arguments.command == "play":
        screen.open(opened.trial.scenario if opened else bundled("quick-match"))
    elif opened:
        screen.open(opened.trial, opened.position)
    return application.run(window)

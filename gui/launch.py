"""Checks what can be checked without Qt, then opens the window."""

import gc
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.classroom.challenge import Challenge, looks_like_challenge, read_challenge
from engine.cli.own import own_policies, with_policies
from engine.course import Course
from engine.documents import Document, read_document
from engine.files import blaming
from engine.ladder.level import Level
from engine.lessons.lesson import Lesson
from engine.play.match import match_scenario
from engine.play.setup import playable
from engine.policy import Policy
from engine.scenarios.bundled import BUNDLED, BUNDLED_FOLDER, locate
from engine.scenarios.file import Opened
from engine.sheets import SUFFIXES
from engine.text import InputError, _
from gui.shell.screen_specs import PLAY, TABS, WATCH, WELCOME
from gui.system_libraries import missing_packages, window_system

if TYPE_CHECKING:
    from gui.shell.window import Window


def require_display() -> None:
    if sys.platform == "linux" and not window_system():
        raise InputError(_("There is no display to open a window on. “leverlab compare” needs none."))
    if packages := missing_packages(x11=window_system() == "xcb"):
        command = f"sudo apt install {' '.join(packages)}"
        raise InputError(
            _("Qt needs system libraries that are missing. On Debian or Ubuntu: {command}", command=command)
        )


def document_for(name: str) -> Document:
    """A file, a bundled scenario or a class code."""
    if looks_like_challenge(name) and name not in BUNDLED and not Path(name).exists():
        return read_challenge(name)
    return read_document(locate(name))


def first_step(arguments: Namespace, own: list[Policy]) -> Callable[[Window], object]:
    """Reads what was asked for now, so that bad input ends the command before a window opens."""
    if arguments.command == "room":
        from gui.shell.room_command import opening_a_room

        return opening_a_room(arguments, document_for(arguments.file) if arguments.file else None)
    playing = arguments.command == "play"
    name = arguments.file or str(BUNDLED_FOLDER / ("quick-match.toml" if playing else "five-slots.toml"))
    if Path(name).suffix.lower() in SUFFIXES and Path(name).is_file():

        def import_sheet(window: Window) -> None:
            window.choose_tab(TABS.index(PLAY if playing else WATCH))
            # A dialog belongs to a window that is already on screen.
            window.when_shown(lambda: window.opening.open_path(Path(name)))

        return import_sheet
    document = document_for(name)
    if isinstance(document, Challenge | Level | Course) or (isinstance(document, Lesson) and not playing):
        return lambda window: window.opening.show_document(document)
    trial = document.trial.with_scenario(with_policies(document.trial.scenario, own))
    if playing:
        with blaming(name):
            match_scenario(scenario := playable(trial.scenario))
        return lambda window: window.play(scenario)
    return lambda window: window.watch(trial, document.position if isinstance(document, Opened) else 0)


def main(arguments: Namespace) -> int:
    gc.disable()  # nothing that is imported is garbage
    own = own_policies(arguments)
    step = first_step(arguments, own)
    require_display()
    from gui import application

    window = application.start()
    window.go_to(WELCOME) if arguments.bare and not window.settings.welcomed else step(window)
    for policy in own:
        window.opening.own_policies.adopt(policy)
    return application.run(window)

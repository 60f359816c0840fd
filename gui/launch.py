"""Checks what can be checked without Qt, then opens the window."""

import gc
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.classroom import CHALLENGE_SUFFIX
from engine.cli.own import own_policies, with_policies
from engine.files import blaming
from engine.policy import Policy
from engine.scenarios.bundled import BUNDLED, BUNDLED_FOLDER, locate
from engine.scenarios.file import open_file
from engine.sheets import SUFFIXES
from engine.text import InputError, _
from gui.shell.places import LEARN, PLAY, WATCH
from gui.system_libraries import missing_packages, window_system

if TYPE_CHECKING:
    from engine.classroom.challenge import Challenge
    from gui.shell.window import Window


def require_display() -> None:
    if sys.platform == "linux" and not window_system():
        raise InputError(_("There is no display to open a window on. “leverlab compare” needs none."))
    if packages := missing_packages(x11=window_system() == "xcb"):
        command = f"sudo apt install {' '.join(packages)}"
        raise InputError(
            _("Qt needs system libraries that are missing. On Debian or Ubuntu: {command}", command=command)
        )


def challenge_in(name: str) -> "Challenge | None":
    from engine.classroom.challenge import looks_like_challenge, open_challenge, read_challenge

    if Path(name).suffix.lower() == CHALLENGE_SUFFIX:
        return open_challenge(Path(name))
    return (
        read_challenge(name)
        if looks_like_challenge(name) and name not in BUNDLED and not Path(name).exists()
        else None
    )


def first_step(arguments: Namespace, own: list[Policy]) -> Callable[["Window"], object]:
    """Reads what was asked for now, so that bad input ends the command before a window opens."""
    name, playing = arguments.file, arguments.command == "play"
    if name and (challenge := challenge_in(name)):
        return lambda window: window.go_to(PLAY).join(challenge)
    if name and Path(name).suffix.lower() in SUFFIXES and Path(name).is_file():

        def import_sheet(window: "Window") -> None:
            window.go_to(PLAY) if playing else window.go_to(WATCH)
            window.opening.open_path(Path(name))

        return import_sheet
    opened = open_file(
        path := locate(name)
        if name
        else BUNDLED_FOLDER / ("quick-match.toml" if playing else "five-slots.toml")
    )
    trial = opened.trial.with_scenario(with_policies(opened.trial.scenario, own))
    if playing:
        from engine.play.match import match_scenario

        with blaming(path):
            match_scenario(trial.scenario)
        return lambda window: window.play(trial.scenario)
    if opened.is_lesson:
        from engine.lessons.lesson import open_lesson

        lesson = open_lesson(path)
        return lambda window: window.go_to(LEARN).open(lesson)
    return lambda window: window.watch(trial, opened.position)


def main(arguments: Namespace) -> int:
    gc.disable()  # nothing that is imported is garbage
    own = own_policies(arguments)
    step = first_step(arguments, own)
    require_display()
    from gui import application

    window = application.start()
    step(window)
    for policy in own:
        window.opening.own_policies.adopt(policy)
    return application.run(window)

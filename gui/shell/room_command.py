"""`leverlab room`"""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.classroom.challenge import Challenge, level_challenge, new_challenge
from engine.course import Course
from engine.documents import Document
from engine.ladder.level import Level
from engine.play.setup import playable
from engine.room import USUAL_PORT
from engine.room.briefing import require_fit
from engine.room.host import checked_address
from engine.room.journal import last_room
from engine.text import InputError, _
from gui.shell.screen_specs import CLASS

if TYPE_CHECKING:
    from gui.shell.window import Window


def challenge_for(document: Document) -> Challenge:
    if isinstance(document, Challenge):
        return document
    if isinstance(document, Course):
        raise InputError(
            _("A room opens on a scenario or a level. Open the course from its window, in Learn.")
        )
    if isinstance(document, Level):
        return level_challenge(document)
    return new_challenge(playable(document.trial.scenario))


def opening_a_room(arguments: Namespace, document: Document | None) -> Callable[[Window], object]:
    """Refuses bad input now, before there is a window."""
    address = arguments.address and checked_address(arguments.address)
    if challenge := document and challenge_for(document):
        require_fit(challenge)

    def open_room(window: Window) -> None:
        from PySide6.QtWidgets import QApplication

        from gui.room.networks import networks

        def print_link() -> None:
            if window.room.status.link:
                print(window.room.status.link, flush=True)
                window.room.changed.disconnect(print_link)

        def give_up(error: BaseException) -> None:
            print(f"leverlab: {error}", file=sys.stderr)
            QApplication.exit(2)

        screen = window.go_to(CLASS)
        if challenge and not (last_room() and screen.session.is_playing_like(challenge)):
            screen.reopen(challenge)
        window.room.changed.connect(print_link)
        port = USUAL_PORT if arguments.port is None else arguments.port
        window.room.open(address or networks()[0].address, port, afresh=False, on_failure=give_up)

    return open_room

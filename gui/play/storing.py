"""Games, scores and awards, on the disk's own thread."""

from collections.abc import Callable
from functools import partial

from engine.ladder.awards import Award, load_awards
from engine.play import scores
from engine.play.database import DamagedScoresError
from engine.sessions.game import forget_game, keep_game
from engine.sessions.shelf import ToStore
from gui.notices import NOTICES, refusals_shown


def in_sound_file(write: Callable[[], object]) -> None:
    try:
        write()
    except DamagedScoresError as damage:
        NOTICES.report(damage)
        write()


def stored_awards() -> list[Award]:
    with refusals_shown():
        return load_awards()
    return []


def store(item: ToStore) -> None:
    if item.game:
        keep_game(item.game)
    if item.score:
        in_sound_file(partial(scores.save, item.score))
    if not item.game:
        forget_game(item.game_id)

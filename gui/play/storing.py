"""Writes a game and its score, on the disk's own thread."""

from engine.play import scores
from engine.play.scores import DamagedScoresError
from engine.sessions.game import forget_game, keep_game
from engine.sessions.shelf import ToStore
from gui.notices import NOTICES


def store(item: ToStore) -> None:
    if item.game:
        keep_game(item.game)
    if item.score:
        try:
            scores.save(item.score)
        except DamagedScoresError as damage:
            NOTICES.report(damage)
            scores.save(item.score)
    if not item.game:
        forget_game(item.game_id)

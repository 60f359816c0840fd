"""What Play keeps: scores, a match that is under way, and every game of a class round."""

from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal

from engine.classroom.challenge import Challenge
from engine.play import scores
from engine.play.game import Game, KeptGame, forget_game, keep_game, kept_games
from engine.play.scores import DamagedScoresError, Saved
from gui.disk import Keeper
from gui.notices import NOTICES


class Shelf(QObject):
    scored = Signal(str)  # the id of the match whose score has been saved

    def __init__(self, owner: QObject, keeper: Keeper) -> None:
        super().__init__(owner)
        self._keeper = keeper

    @cached_property
    def _games(self) -> dict[str, KeptGame]:
        return {kept.id: kept for kept in kept_games()}

    @property
    def unfinished(self) -> KeptGame | None:
        return next((kept for kept in reversed(self._games.values()) if kept.turns_left), None)

    @property
    def results(self) -> list[KeptGame]:
        """Of class rounds, the newest first."""
        return [kept for kept in reversed(self._games.values()) if kept.challenge and not kept.turns_left]

    def latest_of(self, challenge: Challenge) -> KeptGame | None:
        return next(
            (kept for kept in reversed(self._games.values()) if kept.challenge == challenge.symbols), None
        )

    def put(self, game: Game, resumable: bool) -> None:
        """After each pull, and when its player gives a name."""
        match = game.match
        if match.turns_left and not (resumable and match.choices):
            return
        # An ordinary match that was left half done gives way to the next. A class round never does.
        for old in [kept for kept in self._games.values() if not kept.challenge and kept.id != game.id]:
            if resumable and not game.challenge:
                del self._games[old.id]
                self._keeper.keep(old.id, partial(forget_game, old.id))
        self._games.pop(game.id, None)
        kept = game.kept() if match.turns_left or game.challenge else None
        self._games |= {game.id: kept} if kept else {}
        score = None if match.turns_left or match.practice else scores.saved_from(match, game.name, game.id)
        announce = partial(self.scored.emit, game.id) if score else None
        self._keeper.keep(game.id, partial(write, game.id, kept, score), announce)


def write(game_id: str, kept: KeptGame | None, score: Saved | None) -> None:
    if kept:
        keep_game(kept)
    if score:
        try:
            scores.save(score)
        except DamagedScoresError as damage:
            NOTICES.report(damage)
            scores.save(score)
    if not kept:
        forget_game(game_id)

"""What Play keeps: scores, a match that is under way, and every game of a class round."""

from functools import cached_property
from typing import NamedTuple

from engine.classroom.challenge import Challenge
from engine.play import scores
from engine.play.scores import Saved
from engine.sessions.game import Game, KeptGame, kept_games


class ToStore(NamedTuple):
    game_id: str
    game: KeptGame | None  # None removes its file
    score: Saved | None = None


class Shelf:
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

    def put(self, game: Game, resumable: bool) -> list[ToStore]:
        """After each pull, and when its player gives a name. The caller does the writing."""
        match = game.match
        if match.turns_left and not (resumable and match.choices):
            return []
        # An ordinary match that was left half done gives way to the next. A class round never does.
        ordinary = [kept.id for kept in self._games.values() if not kept.challenge and kept.id != game.id]
        dropped = ordinary if resumable and not game.challenge else []
        for game_id in (*dropped, game.id):
            self._games.pop(game_id, None)
        kept = game.kept() if match.turns_left or game.challenge else None
        self._games |= {game.id: kept} if kept else {}
        score = None if match.turns_left or match.practice else scores.saved_from(match, game.name, game.id)
        return [*(ToStore(game_id, None) for game_id in dropped), ToStore(game.id, kept, score)]

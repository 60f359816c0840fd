"""What Play keeps: scores, a match that is under way, the latest daily game, and every game of a class round."""

from datetime import date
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

    def daily(self, day: date) -> KeptGame | None:
        return next((kept for kept in self._games.values() if kept.day == day), None)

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
        if not game.over and not (resumable and len(match.choices) > len(match.opening)):
            return []
        # A game that was left half done gives way to the next of its kind. A class round never does.
        alike = [
            kept.id
            for kept in self._games.values()
            if not kept.challenge and kept.id != game.id and bool(kept.day) == bool(game.day)
        ]
        dropped = alike if resumable and not game.challenge else []
        for game_id in (*dropped, game.id):
            self._games.pop(game_id, None)
        kept = game.kept() if not game.over or game.challenge or game.day else None
        self._games |= {game.id: kept} if kept else {}
        score = scores.saved_from(match, game.name, game.id) if game.over and game.ranked else None
        return [*(ToStore(game_id, None) for game_id in dropped), ToStore(game.id, kept, score)]

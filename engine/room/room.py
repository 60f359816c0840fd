"""The state of a room, and its rules. It knows nothing of HTTP."""

import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass

from engine.classroom.challenge import read_challenge
from engine.classroom.result_code import result_code
from engine.classroom.symbols import symbols_in
from engine.room import MOST_PLAYERS
from engine.room.game import PhoneGame, RoomRound
from engine.room.journal import Event, Joined, Journal, Left, Named, Pulled, Voted
from engine.room.messages import (
    Asking,
    Command,
    Naming,
    Person,
    Placed,
    Playing,
    Question,
    Removed,
    Renamed,
    Reviewed,
    Status,
)
from engine.room.names import free_name


@dataclass
class Player:
    id: str
    name: str
    locked: bool = False
    removed: bool = False


class Room:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.by_token: dict[str, Player] = {}
        self.players: dict[str, Player] = {}  # by id, in the order of joining
        self.round: RoomRound | None = None
        self.under_way = self.typed_names = False
        self.question: Question | None = None
        self.placed = Placed("", {}, 0)
        self.votes: dict[str, dict[str, int]] = defaultdict(dict)
        self._pulls: dict[tuple[str, str], list[int]] = defaultdict(list)  # by round and player
        self._games: dict[str, PhoneGame] = {}
        self._codes: dict[tuple[str, str], str] = {}  # by player and name, for this round
        self._earlier_results: dict[str, dict[str, str]] = {}  # the app may not have heard the last of them
        for event in journal.earlier:
            if isinstance(event, Joined) or event.player in self.players:
                self._apply(event)

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players.values() if not player.removed]

    def join(self, token: str) -> Player | None:
        """None if the room is full."""
        if token not in self.by_token and len(self.present) < MOST_PLAYERS:
            self._record(Joined(secrets.token_hex(6), token, self._free_name("")))
        return self.by_token.get(token)

    def game_of(self, player: Player) -> PhoneGame | None:
        if self.round and player.id not in self._games:
            game = self._games[player.id] = PhoneGame(self.round, player.id)
            for seat in self._pulls.pop((self.round.id, player.id), ()):
                if game.allows(seat):  # the journal may be damaged
                    game.pull(seat)
                    self._pulls[self.round.id, player.id].append(seat)
        return self._games.get(player.id)

    def pull(self, player: Player, round_id: str, turn: int, seat: int) -> bool:
        """It counts only as the player's very next pull, so that asking twice does no harm."""
        game = self.game_of(player)
        if not (game and self.under_way and (round_id, turn) == (game.round.id, game.turn)):
            return False
        if not game.allows(seat):
            return False
        self._record(Pulled(player.id, round_id, seat))
        game.pull(seat)
        return True

    def vote(self, player: Player, question_id: str, answer: int) -> None:
        asked = self.question
        if asked and asked.open and asked.id == question_id and 0 <= answer < len(asked.words["en"]) - 1:
            self._record(Voted(player.id, question_id, answer))

    def rename(self, player: Player, wish: str) -> None:
        if not player.locked:
            self._record(Named(player.id, self._free_name(wish if self.typed_names else "", but=player)))

    def obey(self, command: Command) -> None:
        player = self.players.get(getattr(command, "player", ""))
        match command:
            case Playing():
                self.under_way = command.under_way
                if command.challenge != (self.round.challenge.symbols if self.round else ""):
                    self._earlier_results, secret = self._results(), self.journal.opened.secret
                    self.round = (
                        RoomRound(read_challenge(command.challenge), secret) if command.challenge else None
                    )
                    self._games, self._codes = {}, {}
            case Asking():
                self.question = command.question
            case Naming():
                self.typed_names = command.typed
            case Placed():
                self.placed = command
            case Reviewed() if player and (game := self.game_of(player)) and game.over:
                if command.challenge == game.round.challenge.symbols:
                    game.take_review(command)
            case Renamed() if player and not (player.locked and command.name in ("", player.name)):
                self._record(Named(player.id, self._free_name(command.name, but=player), locked=True))
            case Removed() if player and not player.removed:
                self._record(Left(player.id))

    def status(self) -> Status:
        played, asked = self.round, self.question
        done = (
            {
                key[1]: len(seats) / played.free_pulls
                for key, seats in self._pulls.items()
                if key[0] == played.id
            }
            if played
            else {}
        )
        votes = (
            Counter(
                answer for voter, answer in self.votes[asked.id].items() if not self.players[voter].removed
            )
            if asked
            else Counter()
        )
        return Status(
            people=[Person(player.id, player.name, done.get(player.id, 0.0)) for player in self.present],
            results=self._earlier_results | self._results(),
            removed=[player.id for player in self.players.values() if player.removed],
            question=asked.id if asked else "",
            votes=[votes[answer] for answer in range(len(asked.words["en"]) - 1)] if asked else [],
            fault=self.journal.fault,
        )

    def _results(self) -> dict[str, dict[str, str]]:
        if not (played := self.round):
            return {}
        results = {}
        for player in self.present:
            all_made = len(self._pulls.get((played.id, player.id), ())) >= played.free_pulls
            if all_made and (game := self.game_of(player)) and game.over:
                if (key := (player.id, player.name)) not in self._codes:
                    self._codes[key] = symbols_in(result_code(played.challenge, player.name, game.choices))
                results[player.id] = self._codes[key]
        return {played.challenge.symbols: results}

    def _free_name(self, wish: str, but: Player | None = None) -> str:
        return free_name(wish, (player.name for player in self.players.values() if player is not but))

    def _record(self, event: Event) -> None:
        self.journal.write(event)
        self._apply(event)

    def _apply(self, event: Event) -> None:
        match event:
            case Joined():
                self.players[event.player] = self.by_token[event.token] = Player(event.player, event.name)
            case Named():
                self.players[event.player].name, self.players[event.player].locked = event.name, event.locked
            case Left():
                self.players[event.player].removed = True
            case Pulled():
                self._pulls[event.round, event.player].append(event.seat)
            case Voted():
                self.votes[event.question][event.player] = event.answer

"""The presenter's side of a class round: the results so far, kept on disk."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.result_code import TAG, VERSION, Attempt, attempt_in, sightings
from engine.files import blaming, write_whole
from engine.histogram import Histogram, histogram_of
from engine.kernel import state as at
from engine.native import SOLO
from engine.native.store import KERNELS
from engine.paths import data_folder
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenario import Scenario
from engine.simulator import Simulator
from engine.text import InputError, Text, _, figure

Reason = Literal["typo", "newer", "other round", "repeat", "duplicate"]
REASONS: dict[Reason, Text] = {
    "typo": Text("Mistyped or cut short"),
    "newer": Text("From a newer Leverlab"),
    "other round": Text("From another round"),
    "repeat": Text("A second attempt; the first counts"),
    "duplicate": Text("Already counted"),
}
MOST_FLAGS = 1000


class Flag(msgspec.Struct, frozen=True):
    reason: Reason
    who: str  # a name, or the words around a code that cannot be read
    line: int


class Stored(msgspec.Struct, frozen=True):
    format: Literal[1]
    challenge: str
    started: str
    results: tuple[str, ...] = ()
    flags: tuple[Flag, ...] = ()  # from the latest paste


@dataclass(frozen=True)
class Scored:
    attempt: Attempt
    score: float
    regret: float


def played_out(scenario: Scenario, entry: Entry) -> tuple[float, float]:
    """The score and the regret."""
    simulator = Simulator(scenario, entry, SOLO, KERNELS.ready(entry.policy, SOLO))
    simulator.advance(0, scenario.pulls)
    return float(simulator.state.runs[at.EARNED, 0]), float(simulator.state.runs[at.REGRET, 0])


@dataclass(frozen=True)
class Round:
    stored: Stored
    challenge: Challenge
    players: tuple[Scored, ...]  # the best first
    opponents: tuple[float, ...]  # their scores

    @cached_property
    def histogram(self) -> Histogram | None:
        scores = np.array([player.score for player in self.players])
        return histogram_of(scores, *self.opponents, bins=24) if self.players else None

    def places(self) -> list[int]:
        """Equal scores share a place."""
        scores = [round(player.score, 9) for player in self.players]
        first = {score: place for place, score in reversed(list(enumerate(scores, 1)))}
        return [first[score] for score in scores]

    def score_words(self, score: float) -> str:
        return figure(score, 0 if self.challenge.scenario.machine.win_lose else 1)

    def readable_table(self) -> list[list[str]]:
        return [["#", _("Name"), _("Score"), _("Regret")]] + [
            [
                str(place),
                player.attempt.name or _("No name"),
                self.score_words(player.score),
                figure(player.regret, 1),
            ]
            for place, player in zip(self.places(), self.players, strict=True)
        ]

    def csv_rows(self) -> list[Sequence[object]]:
        turns = self.challenge.scenario.told.choices
        return [("place", "player", "score", "regret", "pulls", "choices")] + [
            (
                place,
                each.attempt.name,
                each.score,
                each.regret,
                turns,
                " ".join(str(lever + 1) for lever in each.attempt.choices),
            )
            for place, each in zip(self.places(), self.players, strict=True)
        ]


def rounds_folder() -> Path:
    return data_folder() / "rounds"


def saved_rounds() -> list[Path]:
    """The newest first. The names begin with the time."""
    return sorted(rounds_folder().glob("*.json"), reverse=True)


def round_name(path: Path) -> str:
    """Its date and time, and the last group of its code."""
    return f"{path.stem[:16].replace('.', ':')}  {path.stem[-4:]}"


def begin_round(challenge: Challenge) -> tuple[Path, Stored]:
    now = datetime.now()
    stored = Stored(1, challenge.symbols, now.isoformat(" ", "minutes"))
    return rounds_folder() / f"{now:%Y-%m-%d %H.%M.%S.%f} {challenge.tag}.json", stored


def load_round(path: Path) -> Stored:
    with blaming(path):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=Stored)
            challenge = read_challenge(stored.challenge)
            for symbols in stored.results:
                attempt_in(challenge, symbols)
        except (ValueError, RecursionError, msgspec.MsgspecError):
            raise InputError(
                _("This round is damaged, or from a newer Leverlab. It is left as it is.")
            ) from None
    return stored


def save_round(path: Path, stored: Stored) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, msgspec.json.format(msgspec.json.encode(stored)))


def taking_in(path: Path, stored: Stored, text: str) -> Generator[tuple[Path, Stored] | None, None, None]:
    """Yields the round with the text's codes in it, or None if the text has none."""
    with suppress(InputError):  # another window may have added to it
        results = tuple(dict.fromkeys(load_round(path).results + stored.results))
        stored = msgspec.structs.replace(stored, results=results)
    after = collect(stored, text)
    yield (path, after) if after.results != stored.results or after.flags else None


def collect(stored: Stored, text: str) -> Stored:
    """Add the good codes in the text, and flag each of the others."""
    challenge, results, flags = read_challenge(stored.challenge), dict.fromkeys(stored.results), []
    names = {attempt_in(challenge, symbols).name.casefold() for symbols in results}
    for seen in sightings(text):
        reason: Reason | None = None
        who = seen.context
        if not seen.symbols:
            reason = "typo"
        elif seen.symbols[3] != VERSION:
            reason = "newer"
        elif seen.symbols[TAG] != challenge.tag:
            reason = "other round"
        else:
            try:
                who = attempt_in(challenge, seen.symbols).name
                reason = (
                    "duplicate"
                    if seen.symbols in results
                    else "repeat"
                    if who and who.casefold() in names
                    else None
                )
            except ValueError:
                reason = "typo"
        if reason:
            flags.append(Flag(reason, who, seen.line))
        else:
            results[seen.symbols] = None
            names.add(who.casefold())
    flags.sort(key=lambda flag: list(REASONS).index(flag.reason))
    return msgspec.structs.replace(stored, results=tuple(results), flags=tuple(flags[:MOST_FLAGS]))


def scoring(stored: Stored) -> Generator[Round | None, None, None]:
    """Replays every result. Yields None while it works."""
    challenge = read_challenge(stored.challenge)
    scenario, person, players = challenge.scenario, Entry(POLICIES["random"]), []
    for symbols in stored.results:
        attempt = attempt_in(challenge, symbols)
        players.append(Scored(attempt, *played_out(scenario, replace(person, script=attempt.choices))))
        yield None
    opponents = tuple(played_out(scenario, entry)[0] for entry in scenario.entries)
    yield Round(stored, challenge, tuple(sorted(players, key=lambda player: -player.score)), opponents)

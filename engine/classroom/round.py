"""How a class did: every result replayed and ranked."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.result_code import Attempt, attempt_in
from engine.classroom.round_file import Stored
from engine.kernel import state as at
from engine.many_runs.histogram import Histogram, histogram_of
from engine.native import SOLO
from engine.native.store import KERNELS
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.scenario import Scenario
from engine.simulator import Simulator
from engine.text import _, figure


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

    def readable_table(self) -> list[list[str]]:
        return [["#", _("Name"), _("Score"), _("Regret")]] + [
            [
                str(place),
                player.attempt.name or _("No name"),
                self.challenge.scenario.machine.score_words(player.score),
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

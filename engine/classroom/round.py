"""How a class did: every result replayed and ranked."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.result_code import Attempt, attempt_in, shown_code
from engine.classroom.round_file import Stored
from engine.many_runs.histogram import Histogram, histogram_of
from engine.readable import Readable
from engine.report import Appendix, Pictures, page_of
from engine.scenarios.bundled import title_of
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator
from engine.text import _, figure, listed


@dataclass(frozen=True)
class Scored:
    attempt: Attempt
    score: float
    regret: float


def played_out(simulator: Simulator) -> tuple[float, float]:
    """The score and the regret."""
    simulator.step(0, simulator.scenario.pulls)
    return float(simulator.now.earned), float(simulator.now.regret)


def scores_of(scenario: Scenario) -> tuple[float, ...]:
    """What each of its policies scores."""
    return tuple(played_out(Simulator(scenario, entry))[0] for entry in scenario.entries)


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

    @cached_property
    def places(self) -> list[int]:
        """Equal scores share a place."""
        scores = [round(player.score, 9) for player in self.players]
        first = {score: place for place, score in reversed(list(enumerate(scores, 1)))}
        return [first[score] for score in scores]

    def readable_table(self) -> Readable:
        def row_at(index: int) -> list[str]:
            player, words = self.players[index], self.challenge.scenario.machine.score_words
            name = player.attempt.name or _("No name")
            return [str(self.places[index]), name, words(player.score), figure(player.regret, 1)]

        return Readable(["#", _("Name"), _("Score"), _("Regret")], len(self.players), row_at, names=1)

    def report(self, pictures: Pictures = ()) -> str:
        scenario = self.challenge.scenario
        robots = listed(
            f"{label} {scenario.machine.score_words(score)}"
            for label, score in zip(scenario.labels(), self.opponents, strict=True)
        )
        heading = _(
            "Class round of {started}. Players: {players:,}. The robots scored: {robots}.",
            started=self.stored.started,
            players=len(self.players),
            robots=robots,
        )
        appendix = Appendix(
            _("Codes"),
            _(
                "Copy these lines and paste them into Class in Leverlab to open this round again, with every player."
            ),
            "\n".join([self.challenge.code, *map(shown_code, self.stored.results)]),
        )
        return page_of(str(title_of(scenario)), heading, self.readable_table(), pictures, appendix)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        turns = self.challenge.scenario.told.choices
        yield "place", "player", "score", "regret", "pulls", "choices"
        for place, each in zip(self.places, self.players, strict=True):
            choices = " ".join(str(lever + 1) for lever in each.attempt.choices)
            yield place, each.attempt.name, each.score, each.regret, turns, choices


def scoring(stored: Stored) -> Generator[Round | None, None, None]:
    """Replays every result. Yields None while it works."""
    challenge = read_challenge(stored.challenge)
    scenario, players = challenge.scenario, []
    person = Simulator(scenario, None)
    for symbols in stored.results:
        attempt = attempt_in(challenge, symbols)
        person.choose(0, *attempt.choices)
        players.append(Scored(attempt, *played_out(person)))
        yield None
    yield Round(
        stored, challenge, tuple(sorted(players, key=lambda player: -player.score)), scores_of(scenario)
    )

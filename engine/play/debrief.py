"""After a match: where the person's score stands, and what happens in a much longer game."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.many_runs.batch import Batch
from engine.many_runs.histogram import Histogram, histogram_of
from engine.many_runs.pool import run_batches
from engine.native import WIDE
from engine.native.store import KERNELS
from engine.one_run.race import Race
from engine.one_run.snapshot import Snapshot
from engine.play.likeness import STYLES, Likeness, likeness_of, shadows
from engine.play.match import Match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.review import reviewing
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.simulation.building import SAME_LUCK, SAME_MACHINE
from engine.simulation.sizes import needs_extras

GAMES = 10_000
LONG_TURNS, LONG_GAMES = 5000, 320


@dataclass(frozen=True)
class Place:
    """The person's score among one opponent's games on this very machine and luck. Only its own dice differ."""

    games: int
    beaten: float  # the share of those games with a lower score
    tied: float
    scores: Histogram


@dataclass(frozen=True)
class Debrief:
    places: tuple[Place | None, ...]  # None until an opponent's first games are in
    likeness: Likeness | None


def preparing(scenario: Scenario) -> Generator[float]:
    """Ask for what the debrief will need, while the person is still playing."""
    yield from reviewing.preparing(scenario)
    for policy in (*(entry.policy for entry in scenario.entries), *(POLICIES[name] for name in STYLES)):
        KERNELS.request(policy, scenario.machine.family, WIDE, needs_extras(scenario, Entry(policy)))


def debrief(match: Match) -> Generator[Debrief]:
    scenario = replace(match.scenario, runs=GAMES)
    games = [Batch(scenario, entry, SAME_LUCK, following=match.opening) for entry in scenario.entries]
    styles = shadows(scenario, match.choices)
    with closing(run_batches([*games, *styles], tolerant=True)) as steps:
        for _step in steps:
            yield Debrief(
                tuple(
                    place_among(batch.result.rewards, match.you.score) if batch.result else None
                    for batch in games
                ),
                likeness_of(styles, match.you.paid, len(match.opening))
                if all(batch.finished for batch in styles)
                else None,
            )


def place_among(scores: Floats, score: float) -> Place:
    tied = np.isclose(scores, score, rtol=1e-12, atol=0)
    return Place(
        len(scores), float(np.mean((scores < score) & ~tied)), float(tied.mean()), histogram_of(scores, score)
    )


@dataclass(frozen=True)
class LongGame:
    snapshot: Snapshot
    mean_regrets: tuple[float, ...] | None  # of each racer over many such games, once they are known


def long_scenario(match: Match) -> Scenario:
    """Greedy joins in: it is the one that a short match flatters."""
    scenario = match.scenario
    if all(entry.policy.id != "greedy" for entry in scenario.entries):
        scenario = scenario.with_entry(len(scenario.entries), Entry(POLICIES["greedy"]))
    turns = max(LONG_TURNS, 10 * match.turns)
    return replace(scenario.pinned(min(MOST_PULLS, turns * scenario.batch)), runs=LONG_GAMES)


def go_on(match: Match, frames: int) -> Generator[LongGame]:
    """The opponents carry on from where the match ended, in about this many steps."""
    scenario, race = long_scenario(match), Race()
    race.load(Trial(scenario, by_hand=tuple(enumerate(match.opening))))
    for target in np.geomspace(match.scenario.pulls, scenario.pulls, frames).round().astype(int).tolist():
        while True:
            snapshot = race.approach(target, seconds=0.005)
            yield LongGame(snapshot, None)
            if snapshot.position == target:
                break
    batches = [Batch(scenario, entry, SAME_MACHINE, following=match.opening) for entry in scenario.entries]
    with closing(run_batches(batches)) as steps:
        for _step in steps:
            yield LongGame(snapshot, None)
    yield LongGame(snapshot, tuple(float(batch.result.regret.mean) for batch in batches if batch.result))

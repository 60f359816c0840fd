"""How hard each opponent is at this length, measured on fresh machines and never on the hidden one."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import inf
from statistics import NormalDist

import numpy as np

from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.parameter import Told
from engine.play.match import PAR
from engine.policies import POLICIES
from engine.policy import Entry
from engine.rewards import FAMILIES
from engine.scenarios.machine import Machine
from engine.scenarios.machine_table import Segment
from engine.scenarios.scenario import Scenario
from engine.text import Text

EFFORT = 8_000_000  # lever-pulls for each opponent
# By how much it gains over pulling at random, as a share of what Thompson sampling gains.
LEVELS = (
    (-1e9, Text("Very easy")),
    (0.35, Text("Easy")),
    (0.75, Text("Medium")),
    (0.95, Text("Hard")),
    (1.08, Text("Very hard")),
)


@dataclass(frozen=True)
class Strength:
    gain: float  # as in LEVELS
    mean_score: float
    games: int

    @property
    def level(self) -> int:
        """From 1 to 5."""
        return max(1, sum(self.gain >= least for least, _words in LEVELS))

    @property
    def words(self) -> Text:
        return LEVELS[self.level - 1][1]


def typical_machine(told: Told) -> Machine:
    if (family := told.family).win_lose:
        return Machine(family.id, arms=told.levers, draw="uniform", scale=min(1.0, 10 / told.batch))
    if family.takes_prize or family.resamples:  # only their noise is told
        family = FAMILIES["gaussian"]
    sd = told.noise if family.takes_sd else 1.0
    if told.features:
        return Machine(family.id, arms=told.levers, draw="normal", features=told.features, sd=sd)
    if family.lowest == -inf:
        centre, width = told.usual_means or (0.0, told.spread)
        return Machine(family.id, arms=told.levers, draw="normal", shift=centre, scale=width, sd=sd)
    centre, width = told.usual_means or (family.lowest + told.spread / 2, told.spread)
    return Machine(family.id, arms=told.levers, draw="uniform", shift=centre - width / 2, scale=width, sd=sd)


def with_kinds(machine: Machine, segments: int) -> Machine:
    """Each kind of visitor has means as the machine would draw them."""
    if not segments:
        return machine
    shares = np.random.default_rng(1).random((segments, machine.levers))
    draws = np.vectorize(NormalDist().inv_cdf)(shares) if machine.draw == "normal" else shares
    rows = (machine.shift + machine.scale * draws).tolist()
    kinds = tuple(Segment(str(kind), 1 / segments, tuple(means)) for kind, means in enumerate(rows))
    return Machine(machine.reward, sd=machine.sd, segment=kinds)


def measure(told: Told, entries: Sequence[Entry]) -> Generator[list[Strength | None]]:
    """Yields each entry's strength, or None for those not measured yet."""
    games = max(32, min(4000, EFFORT // (told.pulls * (told.levers + 10))))
    scenario = Scenario(
        with_kinds(typical_machine(told), told.segments),
        (),
        told.pulls,
        seed=1,
        runs=games,
        batch=told.batch,
        lateness=told.lateness,
    )
    chance, par, *batches = (Batch(scenario, entry) for entry in (Entry(POLICIES["random"]), PAR, *entries))

    def strength(batch: Batch) -> Strength | None:
        if not (
            chance.result
            and par.result
            and batch.result
            and chance.finished
            and par.finished
            and batch.finished
        ):
            return None
        gain, par_gain = (
            float(chance.result.regret.mean - each.regret.mean) for each in (batch.result, par.result)
        )
        # Where even Thompson gains next to nothing, so does a little luck.
        yardstick = max(par_gain, 0.25 * float(chance.result.regret.mean), 1e-9)
        return Strength(gain / yardstick, float(batch.result.reward.mean), games)

    with closing(run_batches([chance, par, *batches], threads=1, tolerant=True)) as steps:
        for _step in steps:
            yield [strength(batch) for batch in batches]

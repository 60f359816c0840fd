"""What a machine's measured means leave open, given how many trials each rests on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.rewards.family import Evidence
from engine.scenarios.machine import Machine

DRAWN_MEANS = 2_000_000  # to estimate the favourite's chance


def plausible_means(machine: Machine, runs: int, seed: Sequence[int]) -> Floats:
    """[run, lever]: draws from what the trials leave plausible."""
    means, trials = np.array(machine.means), np.array(machine.trials, float)
    seen = Evidence(trials, means * trials, means, np.array(machine.noise))
    return machine.family.plausible_means(seen, np.random.default_rng(seed), runs)


@dataclass(frozen=True)
class Favourite:
    lever: int
    chance: float  # that it truly is the best


def favourite_of(machine: Machine) -> Favourite | None:
    """The lever that the trials make likeliest to be the best."""
    if not machine.trials:
        return None
    truths = plausible_means(machine, DRAWN_MEANS // max(10, machine.levers), seed=[0])
    best = truths == truths.max(axis=1, keepdims=True)
    chances = best.mean(axis=0)
    return Favourite(int(chances.argmax()), float(chances.max()))

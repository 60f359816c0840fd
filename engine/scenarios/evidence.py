"""What a machine's measured means leave open, given how many trials each rests on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.scenarios.machine import Machine

DRAWN_MEANS = 2_000_000  # to estimate the favourite's chance


def plausible_means(machine: Machine, runs: int, seed: Sequence[int]) -> Floats:
    """[run, lever]: draws from Beta(1 + wins, 1 + losses), or from Student's t around each mean."""
    luck, shape = np.random.default_rng(seed), (runs, machine.levers)
    means, trials = np.array(machine.means), np.array(machine.trials, float)
    if machine.win_lose:
        return luck.beta(1 + means * trials, 1 + (1 - means) * trials, shape)
    # With fewer degrees of freedom the draws would have no spread to average over.
    return np.asarray(
        means + machine.noise / np.sqrt(trials) * luck.standard_t(np.maximum(3, trials - 1), shape)
    )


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

"""Lai and Robbins (1985): in the long run, no policy that works on every machine has less regret."""

import numpy as np

from engine.arrays import Floats
from engine.scenarios.machine import Machine


def lai_robbins_line(machine: Machine, pulls: Floats) -> Floats | None:
    constant = lai_robbins_constant(machine) if machine.is_steady(int(pulls[-1])) else None
    return None if constant is None else constant * np.log(pulls)


def lai_robbins_constant(machine: Machine) -> float | None:
    """Regret grows at least like this times ln t. None unless the means are fixed."""
    if not machine.means:
        return None
    best = max(machine.means)
    worse = [(mean, sd) for mean, sd in zip(machine.means, machine.noise, strict=True) if mean < best]
    divergence = machine.family.divergence
    return float(sum((best - mean) / max(divergence(mean, best, sd), 1e-300) for mean, sd in worse)) or None

"""The truth as it comes out after a match."""

import numpy as np

from engine.arrays import Floats
from gui.levers.motion import eased
from gui.levers.scene import Truth

REVEAL_SECONDS = 2.0


def truth_so_far(means: Floats, progress: float) -> Truth:
    """From the worst lever to the best, each counts up to its true mean."""
    if progress == 1:
        return Truth.of(means)
    starts = 0.7 * means.argsort().argsort() / len(means)
    counted = [
        mean * eased(progress, start, start + 0.3) if progress > start else np.nan
        for mean, start in zip(means, starts, strict=True)
    ]
    return Truth(np.array(counted), np.zeros(len(means), bool))

"""The truth as it comes out after a match."""

import numpy as np

from engine.play.match import Match
from gui.levers.motion import eased
from gui.levers.scene import Truth


def truth_so_far(match: Match, progress: float) -> Truth:
    """From the worst lever to the best, each counts up to its true mean."""
    means = match.means
    if progress == 1:
        return Truth(means, np.isin(np.arange(len(means)), match.best))
    starts = 0.7 * means.argsort().argsort() / len(means)
    counted = [
        mean * eased(progress, start, start + 0.3) if progress > start else np.nan
        for mean, start in zip(means, starts, strict=True)
    ]
    return Truth(np.array(counted), np.zeros(len(means), bool))

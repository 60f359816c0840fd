"""Amounts that no Gaussian would give, such as revenue that is mostly zeros, are kept as they were observed."""

import numpy as np

from engine.arrays import Floats, Places

FEWEST = 30  # observations; fewer say too little about their shape
MOST_KEPT = 20_000  # amounts, over all levers
SKEW, KURTOSIS = 1.0, 1.5  # beyond these a fit is poor, if that is also beyond chance
CHANCE = 4  # standard errors


def observed_unless_gaussian(
    owners: Places, sizes: Floats, amounts: Floats, levers: int
) -> list[tuple[Floats, Floats]]:
    """For each lever, its amounts and how often each came. Empty if a Gaussian fits them all."""
    tallies = []
    for rows in np.split(
        np.argsort(owners, kind="stable"), np.bincount(owners, minlength=levers).cumsum()[:-1]
    ):
        distinct, places = np.unique(amounts[rows], return_inverse=True)
        tallies.append((distinct, np.bincount(places, sizes[rows]).astype(float)))
    if not any(fits_poorly(*tally) for tally in tallies):
        return []
    return [condensed(*tally, MOST_KEPT // levers) for tally in tallies]


def fits_poorly(amounts: Floats, counts: Floats) -> bool:
    total, offsets = counts.sum(), amounts - np.average(amounts, weights=counts)
    variance = np.average(offsets**2, weights=counts)
    if total < FEWEST or not variance:
        return False
    skew, kurtosis = (np.average((offsets / np.sqrt(variance)) ** power, weights=counts) for power in (3, 4))
    error = CHANCE * np.sqrt(6 / total)
    return bool(abs(skew) > max(SKEW, error) or abs(kurtosis - 3) > max(KURTOSIS, 2 * error))


def condensed(amounts: Floats, counts: Floats, most: int) -> tuple[Floats, Floats]:
    """Neighbours give way to their average, which keeps the mean. An amount far from the rest stays alone."""
    amounts, counts = amounts[counts > 0], counts[counts > 0]
    if len(amounts) <= most:
        return amounts, counts
    along = np.arange(len(amounts)) / len(amounts) + (amounts - amounts[0]) / (amounts[-1] - amounts[0])
    _edges, groups = np.unique((along * (most - 1) / 2).astype(int), return_inverse=True)
    totals = np.bincount(groups, counts).astype(float)
    return np.bincount(groups, counts * amounts) / totals, totals

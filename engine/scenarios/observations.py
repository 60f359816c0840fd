"""The observations of a machine, laid out so that the step loop can draw one at once."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats


class Outcomes(NamedTuple):
    rows: Floats  # (amount, the share of payouts up to it), rising, lever after lever
    first: NDArray[np.int32]  # each lever's first row, and last the end
    guide: NDArray[np.int32]  # for evenly spaced shares, the first row that can hold them
    means: tuple[float, ...]
    sds: tuple[float, ...]


@lru_cache(maxsize=8)
def outcomes_of(observations: Sequence[Sequence[float]], counts: Sequence[Sequence[float]]) -> Outcomes:
    """The order of the observations, and whether equal ones are counted together, make no difference."""
    rows, first, guide, means, sds = [np.zeros((0, 2))], [0], [np.zeros(0, int)], [], []
    for lever, observed in enumerate(observations):
        amounts, places = np.unique(observed, return_inverse=True)
        weights = np.bincount(places, counts[lever] if counts else None)
        amounts, weights = amounts[weights > 0], weights[weights > 0]
        shares = (sums := weights.cumsum()) / sums[-1]
        rows.append(np.column_stack((amounts, shares)))
        guide.append(first[-1] + np.searchsorted(shares, np.arange(len(shares)) / len(shares)))
        first.append(first[-1] + len(shares))
        means.append(mean := fsum(amounts * weights) / float(sums[-1]))
        sds.append(sqrt(fsum((amounts - mean) ** 2 * weights) / sums[-1]))
    return Outcomes(
        np.concatenate(rows),
        np.array(first, np.int32),
        np.concatenate(guide).astype(np.int32),
        tuple(means),
        tuple(sds),
    )

"""How a set of scores or regrets is spread."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats


@dataclass(frozen=True)
class Histogram:
    edges: Floats
    shares: Floats


def histogram_of(values: Floats, *also_covering: float, bins: int = 40) -> Histogram:
    """Whole numbers get bins of whole numbers, or some bins would hold more values than their neighbours."""
    low, high = float(min((values.min(), *also_covering))), float(max((values.max(), *also_covering)))
    if high - low < 1e-9 * max(1.0, abs(high)) or (values == values.round()).all():
        width = max(1, math.ceil((high - low + 1) / bins))
        edges = np.arange(low - 0.5, high + width, width)
    else:
        edges = np.linspace(low, high, bins + 1)
    return Histogram(edges, np.histogram(values, edges)[0] / len(values))

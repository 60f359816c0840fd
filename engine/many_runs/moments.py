"""Means and spreads that can be merged, and stay exact when the values are far from zero."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats

Z_95 = 1.959963984540054
# Regret has a long tail, which a small sample mostly misses: at 20 runs a “95%” interval can cover 83%.
FEWEST_FOR_AN_INTERVAL = 200


@dataclass(frozen=True)
class Moments:
    count: int
    mean: Floats
    squares: Floats  # the sum of squared distances from the mean

    @classmethod
    def of(cls, values: Floats) -> Moments:
        """Along the last axis."""
        mean = values.mean(axis=-1)
        return cls(values.shape[-1], mean, np.square(values - mean[..., None]).sum(axis=-1))

    @classmethod
    def around(cls, count: int, origin: Floats, sums: Floats, squares: Floats) -> Moments:
        """From sums of distances to an origin near the mean, and of their squares."""
        return cls(count, origin + sums / count, np.maximum(0.0, squares - sums * sums / count))

    def __add__(self, other: Moments) -> Moments:
        count, gap = self.count + other.count, other.mean - self.mean
        squares = self.squares + other.squares + gap * gap * (self.count * other.count / count)
        return Moments(count, self.mean + gap * (other.count / count), squares)

    def part(self, index: int) -> Moments:
        """One quantity of several, by its place on the last axis."""
        return Moments(self.count, self.mean[..., index], self.squares[..., index])

    @property
    def sd(self) -> Floats:
        """0 for a single run, which has no spread to measure."""
        return np.asarray(np.sqrt(self.squares / max(1, self.count - 1)))

    @property
    def se(self) -> Floats:
        return self.sd / math.sqrt(self.count)

    @property
    def margin(self) -> Floats:
        """Half the width of the 95% interval for the mean; 0 where there are too few runs to give one."""
        return (student_95(self.count - 1) if self.count >= FEWEST_FOR_AN_INTERVAL else 0.0) * self.se


def student_95(freedom: int) -> float:
    """The two-sided 95% point of Student's t, by Fisher's expansion. It needs 5 degrees of freedom."""
    z = Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))

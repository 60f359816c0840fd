"""Chance as a pure function: the same seed, run, stream and place always give the same number.

That is why the nth pull of a lever pays every player the same, why one run of a batch can be
replayed alone, and why threads change nothing. Saved runs depend on these exact numbers.
"""

from math import sqrt

import numpy as np

from engine.kernel.maths import log, polynomial

# The independent streams of one run. The first two make the machine, the next three are its luck,
# and the rest belong to the player.
DEAL, DRIFT, PAYOUT, VISIT, WAIT, COIN, PICK, DICE = range(8)
STREAM_NUMBERS = (0, 1, 2, 6, 7, 3, 4, 5)
STREAMS = 8
MOST_LEVERS = 1024  # that have luck of their own

# SplitMix64 (Steele, Lea and Flood, 2014)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
MIX_1, MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
ONE_BITS = np.uint64(0x3FF0000000000000)

# The inverse of the normal distribution (Acklam, 2003); relative error below 1.2e-9.
TAIL = 0.02425
CENTRE_TOP = (
    *(-3.969683028665376e01, 2.209460984245205e02, -2.759285104469687e02),
    *(1.383577518672690e02, -3.066479806614716e01, 2.506628277459239e00),
)
CENTRE_BOTTOM = (
    *(-5.447609879822406e01, 1.615858368580409e02, -1.556989798598866e02),
    *(6.680131188771972e01, -1.328068155288572e01, 1.0),
)
TAIL_TOP = (
    *(-7.784894002430293e-03, -3.223964580411365e-01, -2.400758277161838e00),
    *(-2.549732539343734e00, 4.374664141464968e00, 2.938163982698783e00),
)
TAIL_BOTTOM = (7.784695709041462e-03, 3.224671290700398e-01, 2.445134137142996, 3.754408661907416, 1.0)


def bits_at(key: np.uint64, place: int) -> np.uint64:
    """64 random bits: the number at `place` in the stream that `key` names."""
    bits = key + np.uint64(place) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * MIX_1
    bits = (bits ^ (bits >> np.uint64(27))) * MIX_2
    return bits ^ (bits >> np.uint64(31))


def stream_key(seed: np.uint64, run: int, stream: int) -> np.uint64:
    return bits_at(bits_at(bits_at(seed, 1), run + 1), STREAM_NUMBERS[stream] + 1)


def place_of(count: int, lever: int) -> int:
    """A place of its own for every lever at every count."""
    return count * MOST_LEVERS + lever


def uniform_at(key: np.uint64, place: int) -> float:
    return as_uniform(bits_at(key, place))


def as_uniform(bits: np.uint64) -> float:
    """Uniform between 0 and 1, and never either."""
    one_to_two: float = np.uint64(bits >> np.uint64(12) | ONE_BITS).view(np.float64)
    return one_to_two - (1.0 - 2.0**-53)


def in_tail(share: float) -> bool:
    return min(share, 1.0 - share) < TAIL


def normal_quantile(share: float) -> float:
    """The value below which this share of a standard normal distribution lies."""
    top, bottom = tail_fraction(share) if in_tail(share) else central_fraction(share)
    return top / bottom


def central_fraction(share: float) -> tuple[float, float]:
    offset = share - 0.5
    square = offset * offset
    return offset * polynomial(square, CENTRE_TOP), polynomial(square, CENTRE_BOTTOM)


def tail_fraction(share: float) -> tuple[float, float]:
    depth = sqrt(-2.0 * log(min(share, 1.0 - share)))
    top = polynomial(depth, TAIL_TOP)
    return top if share < 0.5 else -top, polynomial(depth, TAIL_BOTTOM)

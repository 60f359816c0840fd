"""A bound on a random draw, from the same dice, that needs no logarithm and no loop."""

from math import sqrt
from typing import NamedTuple

import numpy as np

from engine.kernel.dice import Dice, uniform

SINGLE = np.float32  # twice as many fit a vector, and the bounds have room for its rounding
ONE, NONE = SINGLE(1.0), SINGLE(0.0)


class Bounds(NamedTuple):
    """On the outcome of one `attempt_gamma`, if that is accepted."""

    lowest: np.float32
    highest: np.float32
    sure: bool  # to be accepted


def beta_ceiling(dice: Dice, a: float, b: float) -> float:
    """At least `beta(dice, a, b)`. The third attempt goes to whichever of the first two is refused."""
    x, y = gamma_bounds(dice, a), gamma_bounds(dice, b)
    spare = gamma_bounds(dice, b if x.sure else a)
    highest = x.highest if x.sure else max(x.highest, spare.highest)
    lowest = y.lowest if y.sure else min(y.lowest, spare.lowest)
    settled = (x.sure & y.sure) | ((x.sure | y.sure) & spare.sure)
    return float(highest / (highest + lowest)) * 1.00001 if settled & (min(a, b) >= 1.0) else 1.0


def gamma_bounds(dice: Dice, shape: float) -> Bounds:
    d, share = SINGLE(shape - 1.0 / 3.0), uniform(dice)
    square = largest_square(SINGLE(4.0 * share * (1.0 - share))) / (SINGLE(9.0) * d)
    swing = SINGLE(sqrt(square))
    down, up = max(NONE, ONE - swing) if share < 0.5 else ONE, ONE if share < 0.5 else ONE + swing
    sure = SINGLE(1.0 - uniform(dice)) * down > SINGLE(0.75) * d * square * square
    return Bounds(d * down * down * down, d * up * up * up, bool(sure))


def largest_square(spread: np.float32) -> np.float32:
    """Of the normal quantile z of u, given 4u(1 − u).

    With L = −ln(4u(1 − u)), z²/L rises from π/2 towards 2, and ever more slowly. A number's bits bound its logarithm.
    """
    depth = SINGLE(np.int32(0x3F800008 - SINGLE(spread).view(np.int32))) * SINGLE(0.69315 / 2**23)
    return depth * (SINGLE(1.571) + SINGLE(0.038) * depth)

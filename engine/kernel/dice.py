"""Random numbers for policies: `uniform(lever.dice)`, `normal(lever.dice)`, `beta(lever.dice, a, b)`."""

from math import inf, nan, sqrt
from typing import NamedTuple

import numpy as np

from engine.kernel.luck import as_uniform, bits_at, normal_quantile
from engine.kernel.maths import exp, log

ROLLS = 1 << 20  # numbers set aside for one lever at one pull


class Dice(NamedTuple):
    """One lever's random numbers for one pull.

    A retry loop cannot be vectorised, so `hurried` dice give up instead, and set their count of rolls
    to NaN. The step loop then scores that lever again with patient dice, which roll the same numbers.
    """

    key: np.uint64
    place: int
    hurried: bool
    rolls: list[float]  # from `counter`


def counter() -> list[float]:
    """One number that can be changed. In machine code it lasts as long as the function that asks for it."""
    return [0.0]


def uniform(dice: Dice) -> float:
    """A number between 0 and 1."""
    return as_uniform(roll(dice))


def roll(dice: Dice) -> np.uint64:
    rolls = dice.rolls[0]
    dice.rolls[0] = rolls + 1.0
    return bits_at(dice.key, dice.place * ROLLS + int(rolls if rolls >= 0.0 else 0.0))


def normal(dice: Dice) -> float:
    """A draw from the normal distribution with mean 0 and standard deviation 1."""
    return normal_quantile(uniform(dice))


def beta(dice: Dice, a: float, b: float) -> float:
    """A draw from Beta(a, b), as the share of one of two Gamma draws (Marsaglia and Tsang, 2000)."""
    first, second = attempt_gamma(dice, a), attempt_gamma(dice, b)
    if dice.hurried:
        sure = surely_accepted(first) & surely_accepted(second) & (min(a, b) >= 1.0)
        dice.rolls[0] = dice.rolls[0] if sure else nan
        x, y = outcome(first), outcome(second)
    else:
        x, y = settled_gamma(dice, a, first), settled_gamma(dice, b, second)
    return x / (x + y)


def gamma(dice: Dice, shape: float) -> float:
    """A draw from the Gamma distribution with that shape and a scale of 1."""
    attempt = attempt_gamma(dice, shape)
    if dice.hurried:
        dice.rolls[0] = dice.rolls[0] if surely_accepted(attempt) & (shape >= 1.0) else nan
        return outcome(attempt)
    return settled_gamma(dice, shape, attempt)


class Attempt(NamedTuple):
    d: float
    y: float
    u: float


def attempt_gamma(dice: Dice, shape: float) -> Attempt:
    d = (shape if shape >= 1.0 else shape + 1.0) - 1.0 / 3.0
    return Attempt(d, normal(dice) / sqrt(9.0 * d), uniform(dice))


def settled_gamma(dice: Dice, shape: float, attempt: Attempt) -> float:
    if not 0.0 < shape < inf:
        return nan
    while not (surely_accepted(attempt) or accepted(attempt)):
        attempt = attempt_gamma(dice, shape)
    return outcome(attempt) if shape >= 1.0 else outcome(attempt) * exp(log(uniform(dice)) / shape)


def outcome(attempt: Attempt) -> float:
    return attempt.d * cube(1.0 + attempt.y)


def accepted(attempt: Attempt) -> bool:
    d, y, u = attempt
    return y > -1.0 and log(u) < 3.0 * d * (log(1.0 + y) - y + y * y / 2.0 - cube(y) / 3.0)


def surely_accepted(attempt: Attempt) -> bool:
    """A bound on `accepted` from the remainder of the series for ln(1 + y); it needs no log."""
    d, y, u = attempt
    return (1.0 - u) * min(1.0, 1.0 + y) > 0.75 * d * y * cube(y)


def cube(x: float) -> float:
    return x * x * x

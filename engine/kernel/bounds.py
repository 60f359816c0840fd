"""Quick bounds on scores: the lowest and the highest that each can be. One that is not a number rules nothing out.

Bounds on a draw roll the same dice as it does. The compiler may round this file's arithmetic as suits
the processor, so every bound has room for that.
"""

from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from engine.kernel.dice import Dice, roll
from engine.kernel.view import Bounds, Given, Lever, Turn

SINGLE = np.float32  # twice as many fit a vector
NONE, THIRD, ONE, ENDLESS = map(SINGLE, (0.0, 1.0 / 3.0, 1.0, inf))
ROUNDING = SINGLE(2e-6)
Range = tuple[np.float32, np.float32]

# Fits of z / (2u − 1) to the depth −log₂(4u(1 − u)), where z is the normal quantile of u, and their errors in z
ROUGH_FIT, ROUGH_ERROR = tuple(map(SINGLE, (-3.74404e-3, 0.2657126, 1.206101))), SINGLE(0.015)
CLOSE_FIT = tuple(map(SINGLE, (3.596808e-5, -1.048473e-3, 6.146218e-3, 0.2310017, 1.2523185)))
CLOSE_ERROR = SINGLE(0.004)
LARGEST_NORMAL = SINGLE(8.3)  # that any roll gives


def doubt_after(pulls: float) -> float:
    return float(inverse_root(SINGLE(pulls)))


def ucb_bounds(lever: Lever, turn: Turn, given: Given) -> Bounds:
    scale = given.c * sqrt(log(turn.t))
    least, most = scale * (1.0 - float(ROUNDING)), scale * (1.0 + float(ROUNDING))
    return lever.estimate + least * lever.doubt, lever.estimate + most * lever.doubt


def thompson_bounds(lever: Lever, turn: Turn, given: Given) -> Bounds:
    if turn.family.win_lose:
        wins, losses = lever.total, lever.pulls - lever.total
        return beta_bounds(lever.dice, given.prior_wins + wins, given.prior_losses + losses)
    return turn.family.draw_bounds(lever)


def gaussian_draw_bounds(lever: Lever) -> Bounds:
    (z, error, known), spread = close_quantile(rough_uniform(lever.dice)), lever.noise * lever.doubt
    low, high = lever.estimate + spread * float(z - error), lever.estimate + spread * float(z + error)
    return (low, high) if known & (lever.pulls > 0.0) else (-inf, inf)


class Attempt(NamedTuple):
    """What can be said of one `attempt_gamma`, whose outcome is d (1 + y)³."""

    down: np.float32  # 1 + y lies between these two, if the attempt is accepted
    up: np.float32
    known: bool  # whether that holds
    sure: bool  # to be accepted
    most: np.float32  # that 1 + y can be in any attempt


def beta_bounds(dice: Dice, a: float, b: float) -> Bounds:
    """Patient dice also follow the third attempt, which goes to whichever of the first two is refused."""
    first, second = SINGLE(a) - THIRD, SINGLE(b) - THIRD
    x, y = bound_attempt(dice, first), bound_attempt(dice, second)
    if dice.hurried:
        (x_down, x_up), (y_down, y_up) = alone(x), alone(y)
    else:
        spare = bound_attempt(dice, second if x.sure else first)
        (x_down, x_up), (y_down, y_up) = with_spare(x, spare, True), with_spare(y, spare, x.sure)
    low = share_of(first * cubed(x_down), second * cubed(y_up)) * (ONE - ROUNDING)
    high = share_of(first * cubed(x_up), second * cubed(y_down)) * (ONE + ROUNDING)
    usual = min(a, b) >= 1.0
    return float(low if usual else NONE), float(high if usual else ONE)


def alone(attempt: Attempt) -> Range:
    return (attempt.down, attempt.up) if attempt.sure else (NONE, attempt.most)


def with_spare(attempt: Attempt, spare: Attempt, its_turn: bool) -> Range:
    if its_turn & (not attempt.sure) & attempt.known & spare.sure:
        return min(attempt.down, spare.down), max(attempt.up, spare.up)
    return alone(attempt)


def bound_attempt(dice: Dice, d: np.float32) -> Attempt:
    """It is accepted if −ln u > ¾ d y⁴ r, where r lies between 1 / (1 + 0.8y) and (1 + 0.2y) / (1 + y).

    And −ln u lies between 2(1 − u) / (1 + u) and (1 − u) / √u.
    """
    share, u, swing = rough_uniform(dice), rough_uniform(dice), inverse_root(SINGLE(9.0) * d)
    z, z_error, known = rough_quantile(share) if dice.hurried else close_quantile(share)
    y, error = z * swing, z_error * swing + ROUNDING
    down, up = ONE + y - error, ONE + y + error
    most = SINGLE(0.75) * d * squared(squared(abs(y) + error))
    if dice.hurried:
        sure = (ONE - ROUNDING - u) * min(down, ONE) > most
    else:
        down = max(NONE, down)
        sure = (ONE - ROUNDING - u) * down > most * (ONE + u) * (SINGLE(0.4) + SINGLE(0.1) * down)
        least = SINGLE(0.75) * d * squared(squared(max(NONE, abs(y) - error)))
        room = (ONE + ROUNDING - u) * (SINGLE(0.2) + SINGLE(0.8) * up)
        if (up < NONE) | (squared(room) < u * squared(least)):
            down, up = ENDLESS, NONE  # refused
    return Attempt(down, up, known, bool(sure & known), ONE + ROUNDING + LARGEST_NORMAL * swing)


def rough_quantile(share: np.float32) -> tuple[np.float32, np.float32, bool]:
    """The normal quantile, its largest error, and whether that holds, as it does but in the far tails."""
    offset, depth, _part = offset_and_depth(share)
    a, b, c = ROUGH_FIT
    return offset * ((a * depth + b) * depth + c), ROUGH_ERROR, bool(depth < SINGLE(10.0))


def close_quantile(share: np.float32) -> tuple[np.float32, np.float32, bool]:
    offset, depth, part = offset_and_depth(share)
    depth -= SINGLE(0.3466) * part * (ONE - part)
    a, b, c, d, e = CLOSE_FIT
    z = offset * ((((a * depth + b) * depth + c) * depth + d) * depth + e)
    return z, CLOSE_ERROR, bool(depth < SINGLE(12.0))


def offset_and_depth(share: np.float32) -> tuple[np.float32, np.float32, np.float32]:
    """A number's bits are nearly its logarithm. The last result, their fraction, serves to correct that."""
    offset, unit = SINGLE(2.0) * share - ONE, SINGLE(2.0**-23)
    bits = SINGLE(ONE - offset * offset).view(np.int32)
    return offset, SINGLE(127.0) - SINGLE(bits) * unit, SINGLE(np.int32(bits & 0x7FFFFF)) * unit


def rough_uniform(dice: Dice) -> np.float32:
    return SINGLE(np.int32(roll(dice) >> np.uint64(40))) * SINGLE(2.0**-24)


def inverse_root(x: np.float32) -> np.float32:
    return ONE / SINGLE(sqrt(abs(x)))  # without the abs, the compiler may call the C library


def share_of(x: np.float32, y: np.float32) -> np.float32:
    return x / (x + y)


def squared(x: np.float32) -> np.float32:
    return x * x


def cubed(x: np.float32) -> np.float32:
    return x * x * x

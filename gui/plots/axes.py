"""Round ranges and ticks."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    log: bool = False
    shares: bool = False  # it is marked in per cent

    def words(self, value: float) -> str:
        """To about a hundredth of its length."""
        scale = 100 if self.shares else 1
        step = scale * (self.high - self.low) / 100
        return (
            f"{scale * value:z,.{max(0, -math.floor(math.log10(step)))}f}".replace("-", "−")
            + "%" * self.shares
        )

    def between(self, low: float, high: float, tight: bool = False) -> Axis:
        """A part of it."""
        if self.shares:
            return in_per_cent(number_axis(self.name, 100 * low, 100 * high))
        if self.log and high > 5 * low:
            return log_axis(self.name, low, high)
        return replace(
            number_axis(self.name, low, high, whole=tight and high - low > 2, tight=tight), log=self.log
        )

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis these values lie, from 0 to 1."""
        values = np.asarray(values, float)
        if self.log:
            return np.asarray(
                np.log(np.maximum(values, self.low) / self.low) / math.log(self.high / self.low)
            )
        return np.asarray((values - self.low) / (self.high - self.low))

    def value(self, share: float) -> float:
        return float(
            self.low * (self.high / self.low) ** share
            if self.log
            else self.low + share * (self.high - self.low)
        )

    def suits(self, other: Axis) -> bool:
        """Whether this axis could stay in place of the other without wasting half its length."""
        roomy = self.low <= other.low and other.high <= self.high
        return roomy and self.name == other.name and other.high - other.low > 0.55 * (self.high - self.low)


def finite_range(*arrays: ArrayLike | None) -> tuple[float, float]:
    values = np.concatenate([np.ravel(array) for array in arrays if array is not None] or [np.zeros(0)])
    values = values[np.isfinite(values)]
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)


def round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9))


def number_axis(
    name: str, low: float, high: float, ticks: int = 5, whole: bool = False, tight: bool = False
) -> Axis:
    """From a round number to a round number, unless `tight`."""
    if high - low <= 1e-9 * max(1.0, abs(high)):
        high = low + max(1.0, abs(low) * 1e-3)
    step = max(round_step((high - low) / ticks), 1.0 if whole else 0.0)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    if not tight:
        low, high = first * step, last * step
    marks = [n * step for n in range(first, last + 1) if low - step * 1e-6 <= n * step <= high + step * 1e-6]
    return Axis(name, low, high, tuple((mark, tick_words(mark, step)) for mark in marks))


def share_axis(name: str, high: float = 1.0) -> Axis:
    return in_per_cent(number_axis(name, 0, 100 * high, ticks=5 if high < 1 else 2))


def in_per_cent(axis: Axis) -> Axis:
    ticks = tuple((mark / 100, f"{words}%") for mark, words in axis.ticks)
    return Axis(axis.name, axis.low / 100, axis.high / 100, ticks, shares=True)


def log_axis(name: str, low: float, high: float) -> Axis:
    high = max(high, 2 * low)
    powers = [10.0**n for n in range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)]
    factors = (1,) if high / low > 300 else (1, 3) if high / low > 30 else (1, 2, 5)
    marks = [
        factor * power for power in powers for factor in factors if low <= factor * power <= high * 1.0001
    ]
    return Axis(name, low, high, tuple((mark, tick_words(mark, mark)) for mark in marks), log=True)


def tick_words(mark: float, step: float) -> str:
    for unit, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if step >= unit / 5 and abs(mark) >= unit and step >= 1000:
            return f"{mark / unit:,.10g}{suffix}".replace("-", "−")
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    return f"{mark:z,.{decimals}f}".replace("-", "−") if mark else "0"

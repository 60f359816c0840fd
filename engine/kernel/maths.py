"""Logarithm and exponential from plain arithmetic.

The C library's versions stop a loop from being vectorised, and differ in the last digit from one
platform to the next. These do neither.
"""

from math import inf, nan

import numpy as np

LN2 = 0.6931471805599453
LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10  # their sum is ln 2 to 85 bits
ROOT_HALF_BITS = 0x3FE6A09E667F3BCD
ROUNDER = 1.5 * 2.0**52  # adding it leaves the nearest whole number in the lowest bits
ATANH_SERIES = tuple(2.0 / n for n in range(19, 0, -2))
EXP_SERIES = tuple(float(1 / np.prod(np.arange(1.0, n + 1))) for n in range(12, -1, -1))


def polynomial(x: float, coefficients: tuple[float, ...]) -> float:
    """Horner's rule, highest power first."""
    value = coefficients[0]
    for index in range(1, len(coefficients)):
        value = value * x + coefficients[index]
    return value


def whole(x: float) -> int:
    """`int(x)`, for an x below two billion. Without AVX-512, only this narrower conversion can be vectorised."""
    return int(np.int32(x))


def log(x: float) -> float:
    """The natural logarithm of a finite number, to 15 digits from 1e-307 up."""
    bits = np.float64(x).view(np.int64)
    exponent = (bits - ROOT_HALF_BITS) >> 52
    mantissa = np.int64(bits - (exponent << 52)).view(np.float64)
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    value: float = float(np.int32(exponent)) * LN2 + ratio * polynomial(ratio * ratio, ATANH_SERIES)
    return value if x > 0.0 else -inf if x == 0.0 else nan


def exp(x: float) -> float:
    """e to the power x, to 15 digits; 0 below -700 and infinite above 700."""
    rounded = np.float64(x * (1.0 / LN2) + ROUNDER)
    twos = rounded - ROUNDER
    power_of_two = np.int64((rounded.view(np.int64) + 1023) << 52).view(np.float64)
    value: float = polynomial(x - twos * LN2_HIGH - twos * LN2_LOW, EXP_SERIES) * power_of_two
    return 0.0 if x < -700.0 else inf if x > 700.0 else value

"""Upper quantiles of the Beta and Gamma distributions, by Newton's method on the logarithm of their tails.

For whole counts each tail is a binomial or a Poisson sum. On the scales used here the logarithm is
concave, so the method converges from any start.
"""

from math import sqrt

from engine.kernel.luck import normal_quantile
from engine.kernel.maths import exp, log

PRECISION, MOST_STEPS = 1e-4, 60  # the error is about the square of the last step
NEGLIGIBLE = 1e-11


def log_gamma(x: float) -> float:
    """Stirling's series, after stepping up by six."""
    y = x + 6.0
    series = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * y * y)) / (y * y)) / (y * y)) / y
    steps = x * (x + 1.0) * (x + 2.0) * (x + 3.0) * (x + 4.0) * (x + 5.0)
    return (y - 0.5) * log(y) - y + 0.9189385332046728 + series - log(steps)


def falling_sum(a: float, b: float, more: float, odds: float) -> float:
    """1 + (a − 1) / ((b + more) odds) + …: a tail, as a multiple of its first term."""
    term = total = 1.0
    while a > 1.0 and term > NEGLIGIBLE * total:
        a, b = a - 1.0, b + more
        term *= a / (b * odds)
        total += term
    return total


def beta_quantile(a: float, b: float, tail: float) -> float:
    """The rate that Beta(a, b) exceeds with this chance. It is sought as y = ln(x / (1 − x))."""
    scale = sqrt(1.0 / a + 1.0 / b)
    y = log(a / b) - scale * normal_quantile(tail)
    constant = log_gamma(a + b) - log_gamma(a) - log_gamma(b + 1.0) - log(tail)
    for _step in range(MOST_STEPS):
        odds = exp(y)
        x, total = odds / (1.0 + odds), falling_sum(a, b, 1.0, odds)
        excess = constant + (a - 1.0) * y - (a + b - 1.0) * log(1.0 + odds) + log(total)
        step = excess * total / (b * x)
        y += min(step, 3.0 * scale)
        if abs(step) < PRECISION * scale:
            break
    return 1.0 / (1.0 + exp(-y))


def gamma_quantile(shape: float, tail: float) -> float:
    """The value that Gamma(shape) exceeds with this chance. It is sought as y = ln x."""
    scale = 1.0 / sqrt(shape)
    y, constant = log(shape) - scale * normal_quantile(tail), -log_gamma(shape) - log(tail)
    for _step in range(MOST_STEPS):
        x = exp(y)
        total = falling_sum(shape, 1.0, 0.0, x)
        step = (constant + (shape - 1.0) * y - x + log(total)) * total / x
        y += min(step, 3.0 * scale)
        if abs(step) < PRECISION * scale:
            break
    return exp(y)


def lower_gamma_quantile(shape: float, tail: float) -> float:
    """The value that Gamma(shape) falls below with this chance."""
    scale = 1.0 / sqrt(shape)
    y, constant = log(shape) + scale * normal_quantile(tail), -log_gamma(shape + 1.0) - log(tail)
    for _step in range(MOST_STEPS):
        x, count, term, total = exp(y), shape, 1.0, 1.0
        while term > NEGLIGIBLE * total:
            count += 1.0
            term *= x / count
            total += term
        step = (constant + shape * y - x + log(total)) * total / shape
        y -= max(step, -3.0 * scale)
        if abs(step) < PRECISION * scale:
            break
    return exp(y)

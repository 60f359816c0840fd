"""The Kullback-Leibler divergence between two win rates, and its inverse."""

from math import sqrt

from engine.kernel.maths import exp, log


def x_log_y(x: float, y: float) -> float:
    return x * log(y) if x > 0.0 else 0.0


def entropy(p: float) -> float:
    return -x_log_y(p, p) - x_log_y(1.0 - p, 1.0 - p)


def kl(p: float, q: float) -> float:
    return -entropy(p) - x_log_y(p, q) - x_log_y(1.0 - p, 1.0 - q)


def largest_rate_within(p: float, divergence: float) -> float:
    """The largest q with kl(p, q) ≤ divergence, to within 1e-8."""
    d, target = divergence, divergence + entropy(p)
    # In y = −ln(1 − q) the divergence is convex, so Newton's method from above never overshoots.
    above = p + min(sqrt(d / 2.0), sqrt(2.0 * d * (1.0 - p)), d + sqrt(d * d + 2.0 * p * d))
    y = min(-log(max(1.0 - above, 1e-300)), target / max(1.0 - p, 1e-300))
    # A fixed number of steps, since a loop here would keep the loop over lanes from being vectorised.
    y = newton_step(p, target, newton_step(p, target, newton_step(p, target, y)))
    return 1.0 - exp(-y) if (p < 1.0) & (d > 0.0) else p


def newton_step(p: float, target: float, y: float) -> float:
    q = 1.0 - exp(-y)
    return y - ((1.0 - p) * y - p * log(q) - target) * q / max(q - p, 1e-300)

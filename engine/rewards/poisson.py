"""Poisson: a pull pays a count, such as the orders of an hour."""

from math import inf, sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.dice import gamma
from engine.kernel.luck import normal_quantile
from engine.kernel.maths import exp, log
from engine.kernel.quantiles import gamma_quantile
from engine.kernel.view import Lever
from engine.rewards.family import BELIEF_POINTS, Beliefs, Evidence, Family, roughly
from engine.text import Text

LARGEST_COUNTED = 200.0  # mean; beyond it a series gives the count


def payout(share: float, mean: float, sd: float) -> float:
    """The count below which this share of the distribution lies."""
    if mean > LARGEST_COUNTED:
        z, root = normal_quantile(share), sqrt(mean)
        return float(int(mean + root * z + (z * z + 2.0) / 6.0 - z * (z * z + 2.0) / (72.0 * root)))
    count, step, chance = 0.0, 0.0, exp(-mean)
    while share > 0.0 and (step < mean or chance > 1e-17):
        for _step in range(8):  # a fixed number at a time, because the processor cannot guess where it ends
            share, step = share - chance, step + 1.0
            count, chance = count + (share > 0.0), chance * (mean / step)
    return count


def posterior_draw(lever: Lever) -> float:
    """Under a flat prior, the mean has a Gamma distribution with shape 1 + total and rate N."""
    if lever.pulls == 0:
        return inf
    return gamma(lever.dice, 1 + lever.total) / lever.pulls


def posterior_centre(lever: Lever) -> float:
    return lever.estimate


def posterior_quantile(lever: Lever, tail: float) -> float:
    if lever.pulls == 0:
        return inf
    return gamma_quantile(1 + lever.total, tail) / lever.pulls


def divergence(mean: float, other: float, sd: float) -> float:
    if mean <= 0.0:
        return other
    return other - mean - mean * log(other / mean)


def largest_mean_within(lever: Lever, most: float) -> float:
    """The divergence is convex in q, so Newton's method from above never overshoots."""
    p = lever.estimate
    q = p + most + sqrt(most * most + 2.0 * p * most)
    return newton_step(p, most, newton_step(p, most, newton_step(p, most, newton_step(p, most, q))))


def newton_step(p: float, most: float, q: float) -> float:
    return q - (divergence(p, q, 0.0) - most) * q / (q - p) if q > p else q


def beliefs(seen: Evidence) -> Beliefs:
    pulls, shape = np.where(seen.pulls > 0, seen.pulls, np.nan)[:, None], 1 + seen.totals
    reach = 4 * np.sqrt(shape)
    x = np.linspace(np.maximum(1e-9, shape - reach), shape + reach, BELIEF_POINTS, axis=1)
    log_density = seen.totals[:, None] * np.log(x) - x
    return Beliefs(x / pulls, np.exp(log_density - log_density.max(axis=1, keepdims=True)))


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    return np.asarray(luck.gamma(1 + seen.totals, size=(runs, len(seen.pulls))) / seen.pulls)


FAMILY = Family(
    id="poisson",
    name=Text("Counts (Poisson)"),
    idea=Text("Each pull pays a whole number: 0, 1, 2 and so on."),
    title=Text("{levers:,} Poisson levers"),
    lowest=0.0,
    told_noise=lambda largest, _noise: sqrt(roughly(largest)),
    payout=payout,
    posterior_draw=posterior_draw,
    posterior_centre=posterior_centre,
    posterior_quantile=posterior_quantile,
    largest_mean_within=largest_mean_within,
    divergence=divergence,
    beliefs=beliefs,
    belief_name=lambda seen, lever: f"Gamma({1 + seen.totals[lever]:.0f}) / {seen.pulls[lever]:.0f}",
    plausible_means=plausible_means,
)

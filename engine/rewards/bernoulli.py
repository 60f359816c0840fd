"""Win or lose: a pull pays 1 with the lever's mean as its chance, and otherwise 0."""

import numpy as np

from engine.arrays import Floats
from engine.kernel.dice import beta
from engine.kernel.divergence import kl, largest_rate_within
from engine.kernel.quantiles import beta_quantile
from engine.kernel.view import Lever
from engine.rewards.family import BELIEF_POINTS, Beliefs, Evidence, Family
from engine.text import Text


def payout(share: float, mean: float, sd: float) -> float:
    return 1.0 if share < mean else 0.0


def posterior_draw(lever: Lever) -> float:
    wins, losses = lever.total, lever.pulls - lever.total
    return beta(lever.dice, 1 + wins, 1 + losses)


def posterior_centre(lever: Lever) -> float:
    """Laplace's rule: the mean of Beta(1 + wins, 1 + losses)."""
    return (1 + lever.total) / (2 + lever.pulls)


def largest_mean_within(lever: Lever, divergence: float) -> float:
    return largest_rate_within(lever.estimate, divergence)


def posterior_quantile(lever: Lever, tail: float) -> float:
    return beta_quantile(1 + lever.total, 1 + lever.pulls - lever.total, tail)


def divergence(mean: float, other: float, sd: float) -> float:
    return kl(mean, other)


def shapes(seen: Evidence) -> tuple[Floats, Floats]:
    return 1 + seen.totals, 1 + seen.pulls - seen.totals


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    rates, trials = seen.estimates, seen.pulls
    return luck.beta(1 + rates * trials, 1 + (1 - rates) * trials, (runs, len(trials)))


def beta_beliefs(a: Floats, b: Floats) -> Beliefs:
    mean = a / (a + b)
    reach = 4 * np.sqrt(mean * (1 - mean) / (a + b + 1))
    low, high = np.maximum(mean - reach, 1e-9), np.minimum(mean + reach, 1 - 1e-9)
    means = np.linspace(low, high, BELIEF_POINTS, axis=1)
    log_density = (a - 1)[:, None] * np.log(means) + (b - 1)[:, None] * np.log1p(-means)
    return Beliefs(means, np.exp(log_density - log_density.max(axis=1, keepdims=True)))


FAMILY = Family(
    id="bernoulli",
    name=Text("Win/lose"),
    idea=Text("Each pull pays 1 or 0."),
    title=Text("{levers:,} win/lose levers"),
    lowest=0.0,
    highest=1.0,
    win_lose=True,
    payout=payout,
    posterior_draw=posterior_draw,
    posterior_centre=posterior_centre,
    largest_mean_within=largest_mean_within,
    posterior_quantile=posterior_quantile,
    divergence=divergence,
    beliefs=lambda seen: beta_beliefs(*shapes(seen)),
    belief_name=lambda seen, lever: "Beta({:.0f}, {:.0f})".format(*(each[lever] for each in shapes(seen))),
    plausible_means=plausible_means,
)

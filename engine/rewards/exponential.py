"""Exponential: a pull pays an amount above 0, mostly small and now and then large, like a waiting time."""

from math import inf, sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.dice import gamma
from engine.kernel.maths import exp, log
from engine.kernel.quantiles import lower_gamma_quantile
from engine.kernel.view import Lever
from engine.rewards.family import BELIEF_POINTS, Beliefs, Evidence, Family, roughly
from engine.text import Text, figure


def payout(share: float, mean: float, sd: float) -> float:
    return -mean * log(share)


def posterior_draw(lever: Lever) -> float:
    """Under Jeffreys' prior, 1 / mean has a Gamma distribution with shape N and rate `total`."""
    if lever.pulls == 0:
        return inf
    return lever.total / gamma(lever.dice, lever.pulls)


def posterior_centre(lever: Lever) -> float:
    return lever.estimate


def largest_mean_within(lever: Lever, divergence: float) -> float:
    """With y = ln(q / Q), KL is y + exp(−y) − 1. That is convex, so Newton's method from above never overshoots."""
    y = divergence + min(1.0, sqrt(2.0 * divergence))
    y = newton_step(newton_step(newton_step(y, divergence), divergence), divergence)
    return lever.estimate * exp(y)


def newton_step(y: float, divergence: float) -> float:
    slope = 1.0 - exp(-y)
    return y - (y - slope - divergence) / max(slope, 1e-300)


def posterior_quantile(lever: Lever, tail: float) -> float:
    if lever.pulls == 0:
        return inf
    return lever.total / lower_gamma_quantile(lever.pulls, tail)


def divergence(mean: float, other: float, sd: float) -> float:
    if mean == other:
        return 0.0
    return mean / other - 1.0 - log(mean / other) if min(mean, other) > 0 else inf


def beliefs(seen: Evidence) -> Beliefs:
    pulls = np.where(seen.pulls > 0, seen.pulls, np.nan)[:, None]
    y = np.linspace(-2.5, 2.5, BELIEF_POINTS) / np.sqrt(pulls + 1)
    log_density = -(pulls + 1) * y - pulls * np.exp(-y)
    density = np.exp(log_density - log_density.max(axis=1, keepdims=True))
    return Beliefs(seen.estimates[:, None] * np.exp(y), density)


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    trials = np.maximum(3, seen.pulls)  # with fewer, the draws would have no spread to average
    return np.asarray(seen.estimates * trials / luck.gamma(trials, size=(runs, len(trials))))


FAMILY = Family(
    id="exponential",
    name=Text("Exponential"),
    idea=Text("Each pull pays an amount above 0: mostly small, and now and then large."),
    title=Text("{levers:,} exponential levers"),
    lowest=0.0,
    # A lever's sd equals its mean, so players are told only the nearest power of ten.
    told_noise=lambda largest, _noise: roughly(largest),
    posterior_quantile=posterior_quantile,
    payout=payout,
    posterior_draw=posterior_draw,
    posterior_centre=posterior_centre,
    largest_mean_within=largest_mean_within,
    divergence=divergence,
    beliefs=beliefs,
    belief_name=lambda seen, lever: f"{figure(seen.totals[lever])} / Gamma({seen.pulls[lever]:.0f})",
    plausible_means=plausible_means,
)

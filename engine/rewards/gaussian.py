"""Gaussian: a pull pays the lever's mean, plus normal noise of a known size."""

from math import inf, sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.bounds import gaussian_draw_bounds
from engine.kernel.dice import normal
from engine.kernel.luck import central_fraction, normal_quantile
from engine.kernel.view import Lever
from engine.rewards.family import BELIEF_POINTS, Beliefs, Evidence, Family
from engine.text import Text, distribution, figure


def payout(share: float, mean: float, sd: float) -> float:
    return mean + sd * normal_quantile(share)


def central_payout(share: float, mean: float, sd: float) -> float:
    top, bottom = central_fraction(share)
    return mean + sd * (top / bottom)


def posterior_draw(lever: Lever) -> float:
    if lever.pulls == 0:
        return inf
    return lever.estimate + lever.noise / sqrt(lever.pulls) * normal(lever.dice)


def posterior_centre(lever: Lever) -> float:
    return lever.estimate


def largest_mean_within(lever: Lever, divergence: float) -> float:
    return lever.estimate + lever.noise * sqrt(2 * divergence)  # here KL = (q − Q)² / (2 sd²)


def posterior_quantile(lever: Lever, tail: float) -> float:
    if lever.pulls == 0:
        return inf
    return lever.estimate - lever.noise / sqrt(lever.pulls) * normal_quantile(tail)


def divergence(mean: float, other: float, sd: float) -> float:
    distance = (other - mean) / sd if sd else 0.0 if other == mean else inf
    return distance * distance / 2


def doubts(seen: Evidence) -> Floats:
    return np.asarray(seen.noise / np.sqrt(np.where(seen.pulls > 0, seen.pulls, np.nan)))


def normal_beliefs(mean: Floats, sd: Floats) -> Beliefs:
    z = np.linspace(-3, 3, BELIEF_POINTS)
    return Beliefs(mean[:, None] + sd[:, None] * z, np.tile(np.exp(-z * z / 2), (len(mean), 1)))


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    """Student's t, as the sd was measured too. With under 3 degrees of freedom it would have no spread to average."""
    draws = luck.standard_t(np.maximum(3, seen.pulls - 1), (runs, len(seen.pulls)))
    return np.asarray(seen.estimates + doubts(seen) * draws)


FAMILY = Family(
    id="gaussian",
    name=Text("Gaussian"),
    idea=Text("Each pull pays an amount near the lever's mean."),
    title=Text("{levers:,} Gaussian levers"),
    takes_sd=True,
    payout=payout,
    has_tails=True,
    central_payout=central_payout,
    posterior_draw=posterior_draw,
    draw_bounds=gaussian_draw_bounds,
    posterior_centre=posterior_centre,
    largest_mean_within=largest_mean_within,
    posterior_quantile=posterior_quantile,
    divergence=divergence,
    beliefs=lambda seen: normal_beliefs(seen.estimates, doubts(seen)),
    belief_name=lambda seen, lever: distribution(
        "Normal", figure(seen.estimates[lever]), f"{figure(doubts(seen)[lever])}²"
    ),
    plausible_means=plausible_means,
)

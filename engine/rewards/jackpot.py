"""Jackpot: a pull pays the lever's prize, or nothing. It is a win/lose lever, measured in prizes."""

from math import sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.dice import beta
from engine.kernel.divergence import kl, largest_rate_within
from engine.kernel.quantiles import beta_quantile
from engine.kernel.view import Lever
from engine.rewards import bernoulli
from engine.rewards.family import Beliefs, Evidence, Family, roughly
from engine.text import Text, short


def payout(share: float, mean: float, prize: float) -> float:
    return prize if share < mean / prize else 0.0


def wins_of(lever: Lever) -> float:
    return max(0.0, min(lever.pulls, lever.total / lever.noise))


def posterior_draw(lever: Lever) -> float:
    return lever.noise * beta(lever.dice, 1 + wins_of(lever), 1 + (lever.pulls - wins_of(lever)))


def posterior_centre(lever: Lever) -> float:
    return lever.noise * (1 + wins_of(lever)) / (2 + lever.pulls)


def posterior_quantile(lever: Lever, tail: float) -> float:
    return lever.noise * beta_quantile(1 + wins_of(lever), 1 + (lever.pulls - wins_of(lever)), tail)


def largest_mean_within(lever: Lever, most: float) -> float:
    return lever.noise * largest_rate_within(max(0.0, min(1.0, lever.estimate / lever.noise)), most)


def divergence(mean: float, other: float, prize: float) -> float:
    return kl(min(1.0, mean / prize), min(1.0, other / prize))


def in_prizes(seen: Evidence) -> Evidence:
    return seen._replace(totals=seen.totals / seen.noise, estimates=seen.estimates / seen.noise)


def beliefs(seen: Evidence) -> Beliefs:
    rates, density = bernoulli.FAMILY.beliefs(in_prizes(seen))
    return Beliefs(rates * seen.noise[:, None], density)


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    return seen.noise * bernoulli.plausible_means(in_prizes(seen), luck, runs)


FAMILY = Family(
    id="jackpot",
    name=Text("Jackpot"),
    idea=Text("Each pull pays the lever's prize, or nothing."),
    title=Text("{levers:,} jackpot levers"),
    lowest=0.0,
    takes_prize=True,
    told_noise=lambda largest, prize: sqrt(prize * min(prize / 4, roughly(largest))),
    payout=payout,
    posterior_draw=posterior_draw,
    posterior_centre=posterior_centre,
    posterior_quantile=posterior_quantile,
    largest_mean_within=largest_mean_within,
    divergence=divergence,
    beliefs=beliefs,
    belief_name=lambda seen, lever: (
        f"{short(seen.noise[lever])} × {bernoulli.FAMILY.belief_name(in_prizes(seen), lever)}"
    ),
    plausible_means=plausible_means,
)

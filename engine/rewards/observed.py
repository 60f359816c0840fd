"""Observed: a pull pays one of the lever's own observations, drawn at random. Nobody is told the noise.

A run of zeros would measure no noise at all. So each lever is credited with one more reward, as large as
the largest that any has paid, after Riou and Honda (2020). Its mean is then taken to be normal.
"""

from math import inf, sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.dice import normal
from engine.kernel.luck import normal_quantile
from engine.kernel.view import Lever
from engine.rewards import gaussian
from engine.rewards.family import Beliefs, Evidence, Family, roughly
from engine.text import Text, distribution, figure


def centre_of(pulls: float, total: float, largest: float) -> float:
    return (total + largest) / (pulls + 1)


def noise_of(pulls: float, total: float, squares: float, largest: float) -> float:
    centre = centre_of(pulls, total, largest)
    return sqrt(max(0.0, (squares + largest * largest) / (pulls + 1) - centre * centre))


def noise(lever: Lever) -> float:
    return noise_of(lever.pulls, lever.total, lever.squares, lever.largest)


def above_centre(lever: Lever, errors: float) -> float:
    centre = centre_of(lever.pulls, lever.total, lever.largest)
    return centre + errors * noise(lever) / sqrt(lever.pulls + 1) if lever.pulls > 0 else inf


def posterior_draw(lever: Lever) -> float:
    return above_centre(lever, normal(lever.dice))


def posterior_centre(lever: Lever) -> float:
    return lever.estimate


def posterior_quantile(lever: Lever, tail: float) -> float:
    return above_centre(lever, -normal_quantile(tail))


def largest_mean_within(lever: Lever, most: float) -> float:
    return above_centre(lever, sqrt(2 * most * (lever.pulls + 1)))


def curves(seen: Evidence) -> tuple[Floats, Floats]:
    """Each lever's centre and doubt."""
    pulls = np.where(seen.pulls > 0, seen.pulls, np.nan)
    sds = [noise_of(*lever, seen.largest) for lever in zip(pulls, seen.totals, seen.squares, strict=True)]
    return (seen.totals + seen.largest) / (pulls + 1), sds / np.sqrt(pulls + 1)


def beliefs(seen: Evidence) -> Beliefs:
    return gaussian.normal_beliefs(*curves(seen))


def plausible_means(seen: Evidence, luck: np.random.Generator, runs: int) -> Floats:
    """A mean that rests on a few large amounts is skewed, as a Gamma distribution is."""
    if (seen.estimates <= 0).any() or not seen.noise.all():
        return gaussian.plausible_means(seen, luck, runs)
    shape = seen.pulls * (seen.estimates / seen.noise) ** 2
    return np.asarray(seen.estimates * luck.gamma(shape, size=(runs, len(shape))) / shape)


def belief_name(seen: Evidence, lever: int) -> str:
    centre, doubt = (figure(each[lever]) for each in curves(seen))
    return distribution("Normal", centre, f"{doubt}²")


FAMILY = Family(
    id="observed",
    name=Text("Observed"),
    idea=Text("Each pull pays one of the lever's observations, drawn at random."),
    title=Text("{levers:,} observed levers"),
    resamples=True,
    told_noise=lambda _largest, sd: roughly(sd),
    noise=noise,
    posterior_draw=posterior_draw,
    posterior_centre=posterior_centre,
    posterior_quantile=posterior_quantile,
    largest_mean_within=largest_mean_within,
    divergence=gaussian.divergence,
    beliefs=beliefs,
    belief_name=belief_name,
    plausible_means=plausible_means,
)

"""A game as its player knows it before some pull. The hidden means are not in it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np
from msgspec.structs import replace

from engine.arrays import Floats
from engine.scenarios.machine import Machine

QUANTILES = 1024  # of each lever's mean
GRID = 2048
SURE = 1e-6  # of the spread: a doubt this small stands for none


@dataclass(frozen=True, eq=False)
class Position:
    told: Machine  # its means are drawn, and one pull of it is one choice of the player's
    turns: int  # in the whole game
    counts: Floats
    totals: Floats

    @property
    def left(self) -> int:
        return self.turns - int(self.counts.sum())

    @cached_property
    def records(self) -> list[tuple[float, float, float]]:
        """Levers with equal records are worth the same."""
        return list(zip(self.counts.tolist(), self.totals.tolist(), self.told.noise, strict=True))

    def reordered(self, levers: list[int]) -> Position:
        told = (
            self.told
            if self.told.win_lose
            else replace(self.told, sd=tuple(self.told.noise[k] for k in levers))
        )
        return Position(told, self.turns, self.counts[levers], self.totals[levers])

    @cached_property
    def plausible(self) -> Floats:
        """[lever, quantile]: means that are all equally likely, given the lever's record."""
        told = self.told
        return np.array(
            [quantiles(told.win_lose, told.draw, told.shift, told.scale, *each) for each in self.records]
        )

    @property
    def best_mean(self) -> float:
        """What the best lever can be expected to pay, whichever it is."""
        order = self.plausible.argsort(axis=None, kind="stable")
        rank = order % QUANTILES + 1.0  # of each mean among its own lever's
        # Passing a mean multiplies the chance that all levers lie below by rank / (rank - 1).
        below = np.cumprod(((rank - 1) / rank)[::-1])[::-1]
        return float(self.plausible.ravel()[order] @ np.diff(np.append(below, 1.0)))

    def machines(self, luck: np.random.Generator, blocks: int = 1) -> Floats:
        """[machine, lever]: in each block, every quantile of every lever comes once."""
        return luck.permuted(np.tile(self.plausible, blocks), axis=1).T

    def chances_of_being_best(self) -> Floats:
        machines = self.machines(np.random.default_rng(0), max(1, 200 // len(self.counts)))
        best = machines == machines.max(axis=1, keepdims=True)
        return np.asarray((best / best.sum(axis=1, keepdims=True)).mean(axis=0))


@lru_cache(maxsize=512)
def quantiles(
    win_lose: bool, draw: str, shift: float, scale: float, pulls: float, total: float, sd: float
) -> Floats:
    average = total / max(1, pulls)
    error = max(sd / sqrt(pulls), SURE * abs(scale), 1e-100) if pulls and not win_lose else np.inf
    if draw == "normal":
        weight = 1 / (1 + (error / scale) ** 2) if scale else 0.0
        centre, reach = shift + weight * (average - shift), 6 * abs(scale) * sqrt(1 - weight)
        low, high = centre - reach, centre + reach
    else:
        low, high = sorted((shift, shift + scale))
        nearest = min(high, max(low, average))
        low, high = max(low, nearest - 6 * error), min(high, nearest + 6 * error)
    shares = (np.arange(GRID) + 0.5) / GRID
    if draw == "normal":
        log_density = -((12 * shares - 6) ** 2) / 2
    elif win_lose:
        rates = np.clip(low + (high - low) * shares, 1e-12, 1 - 1e-12)
        log_density = total * np.log(rates) + (pulls - total) * np.log1p(-rates)
    else:
        log_density = -(((low + (high - low) * shares - average) / error) ** 2) / 2
    below = np.append(0, np.exp(log_density - log_density.max()).cumsum())
    wanted = (np.arange(QUANTILES) + 0.5) / QUANTILES * below[-1]
    return np.asarray(np.interp(wanted, below, np.linspace(low, high, GRID + 1)))


def position_in(machine: Machine, batch: int, turns: int, counts: Floats, totals: Floats) -> Position:
    """The prior is the machine's draw. Without one, any win rate is as likely as another.

    Amounts have no such range, so the means are taken to lie around the averages seen so far. Many
    win/lose pulls at once count as one Gaussian pull.
    """
    levers = machine.levers
    if machine.win_lose and batch == 1:
        told = Machine("bernoulli", arms=levers, draw="uniform", shift=machine.shift, scale=machine.scale)
        return Position(told, turns, counts, totals)
    rate = (1 + totals.sum()) / (2 + batch * counts.sum())
    noise = [sqrt(batch) * (sqrt(rate * (1 - rate)) if machine.win_lose else sd) for sd in machine.noise]
    shift, scale = batch * machine.shift, batch * machine.scale
    if not machine.draw:
        averages = np.sort(totals[counts > 0] / counts[counts > 0]) if counts.any() else np.zeros(1)
        shift, scale = float(averages.mean()), sqrt(max(noise) ** 2 + averages.var()) or 1.0
    told = Machine(
        "gaussian", arms=levers, draw=machine.draw or "normal", shift=shift, scale=scale, sd=tuple(noise)
    )
    return Position(told, turns, counts, totals)

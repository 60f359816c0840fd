"""Gittins indices of Beta(1 + wins, 1 + losses), by calibration against a lever of known pay."""

from functools import lru_cache
from math import ceil

import numpy as np

from engine.arrays import Floats

TABLE_PULLS = 200


@lru_cache(maxsize=8)
def gittins_table(discount: float, pulls: int = TABLE_PULLS, care: int = 1) -> Floats:
    """The index at [pulls, wins]: the sure pay for which one would just give the lever up for good.

    `care` multiplies the lookahead and the grid, to measure the error of the usual table.
    """
    lookahead = care * ceil(min(8 / (1 - discount), 250 + 1 / (1 - discount)))
    # A short-sighted index has sharp corners and needs a fine grid; a far-sighted one is smooth.
    pays = care * (1500 if discount < 0.96 else 600)
    pay = (1 - np.array([cosine(angle) for angle in np.linspace(0, np.pi, pays).tolist()])) / 2
    table = np.zeros((pulls + 1, pulls + 1))
    # worth[wins, pay]: what the option to go on pulling is worth, beyond taking the sure pay
    worth = np.maximum(0, win_chance(pulls + lookahead) - pay) / (1 - discount)
    for n in reversed(range(pulls + lookahead)):
        chance = win_chance(n)
        advantage = worth[1:] - worth[:-1]
        advantage *= chance
        advantage += worth[:-1]
        advantage *= discount
        advantage += chance
        advantage -= pay
        if n <= pulls:
            table[n, : n + 1] = zero_crossings(pay, advantage)
        worth = np.maximum(advantage, 0, out=advantage)
    return table


def cosine(angle: float) -> float:
    """By Taylor's series in whole numbers. A library's last digit varies by system, and class codes rely on it."""
    one = term = total = 1 << 160
    square = int(angle * 2**80) ** 2
    for n in range(1, 44, 2):
        term = -(term * square >> 160) // (n * (n + 1))
        total += term
    return total / one


def win_chance(pulls: int) -> Floats:
    return (np.arange(pulls + 1.0)[:, None] + 1) / (pulls + 2)


def zero_crossings(x: Floats, rows: Floats) -> Floats:
    """Where each falling row passes through zero."""
    after = np.maximum(1, (rows <= 0).argmax(axis=1))
    high, low = rows[np.arange(len(rows)), after - 1], rows[np.arange(len(rows)), after]
    return np.asarray(x[after - 1] + (x[after] - x[after - 1]) * high / (high - low))

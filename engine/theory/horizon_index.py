"""Gittins indices for a game with so many pulls left, by calibration against a lever of known pay.

Each table holds the bonus: how far the index lies above the lever's expected payout.
"""

from functools import lru_cache
from math import ceil, sqrt

import numpy as np

from engine.arrays import Floats
from engine.kernel.maths import log
from engine.theory.gittins_index import zero_crossings
from engine.theory.optimal_play import table_place

PAYS = 200
SINGLY, GROWTH = (
    32.0,
    1.06,
)  # the normal table has every count up to the first, then counts that grow by the second
PER_LOG = 1 / log(GROWTH)
OVERSHOOT = 0.5826  # sds of a step, by which a walk that is looked at only now and then passes a limit (Chernoff, 1965)


def rounded(table: Floats) -> Floats:
    """A library's last digit varies by system, and class codes rely on every choice."""
    return np.asarray(np.rint(table * 2**20) / 2**20)


@lru_cache(maxsize=8)
def win_lose_bonuses(horizon: int, mean: float, weight: float) -> Floats:
    """At `table_place(pulls + left - 1, pulls, wins)`. The prior counts as `weight` pulls with that mean."""
    reach = 8 * sqrt(mean * (1 - mean) / (weight + 1)) + 1e-9
    pay = np.linspace(max(0.0, mean - reach) - 1e-9, min(1.0, mean + reach) + 1e-9, PAYS)
    table = np.zeros(table_place(horizon, 0, 0))
    # worth[left, wins, pay]: what the option to go on pulling is worth, beyond taking the sure pay
    worth = np.zeros((1, horizon + 1, PAYS))
    for pulls in reversed(range(horizon)):
        chance = ((mean * weight + np.arange(pulls + 1.0)) / (weight + pulls))[:, None]
        advantage = worth[:, 1:] - worth[:, :-1]
        advantage *= chance
        advantage += worth[:, :-1]
        advantage += chance - pay
        rows = advantage.reshape(-1, PAYS)
        inside = (rows[:, 0] > 0) & (rows[:, -1] <= 0)
        indices = np.zeros(len(rows))
        indices[inside] = zero_crossings(pay, rows if inside.all() else rows[inside])
        for last, bonuses in enumerate(np.maximum(0, indices.reshape(-1, pulls + 1) - chance.T), pulls):
            table[table_place(last, pulls, 0) : table_place(last, pulls, pulls + 1)] = bonuses
        worth = np.concatenate((np.zeros_like(advantage[:1]), np.maximum(advantage, 0)))
    return rounded(table)


def place_of_count(count: float) -> float:
    return min(count, SINGLY) + log(max(count, SINGLY) / SINGLY) * PER_LOG


@lru_cache(maxsize=8)
def normal_bonuses(most: int) -> Floats:
    """At the places of [pulls, left], in sds of the lever's uncertain mean. Neither count is above `most`."""
    places = np.arange(ceil(place_of_count(2.2 * most)) + 2.0)
    counts = np.where(places <= SINGLY, places, SINGLY * GROWTH ** (places - SINGLY))
    lead = np.linspace(-6, 3, 181)  # of the lever's expected payout over the sure pay
    news = np.linspace(-5, 5, 31)
    likelihood = np.exp(-(news**2) / 2)
    likelihood /= likelihood.sum()
    width = ceil(place_of_count(most)) + 2
    table, worth = np.zeros((width, width)), np.zeros((1, len(lead)))  # worth[pulls at the end, lead]
    for place in reversed(range(len(counts) - 1)):
        pulls, later = max(counts[place], 1e-6), counts[place + 1 :]
        kept = sqrt(pulls / later[0])  # the share of the doubt that is left after the next look
        after = (lead[:, None] + sqrt(1 - kept**2) * news) / kept
        beyond = np.maximum(after - lead[-1], 0) @ likelihood
        expected = worth @ moves(after, lead, likelihood).T + (later - later[0])[:, None] * beyond
        advantage = (later[0] - pulls) * lead + kept * expected
        if place < width:
            unseen = OVERSHOOT * (sqrt(1 - kept**2) - sqrt(1 / (pulls + 1)))
            bonuses = unseen - zero_crossings(lead, -advantage)
            left = later - counts[place]
            table[place] = np.interp(
                counts[:width], np.append(1, left[left > 1]), np.append(0, bonuses[left > 1])
            )
        worth = np.vstack((np.zeros_like(lead), np.maximum(advantage, 0)))
    return rounded(table)


def moves(ends: Floats, grid: Floats, chances: Floats) -> Floats:
    """[from, to]: each row's ends, shared out between the two nearest points of the grid."""
    places = np.clip((ends - grid[0]) / (grid[1] - grid[0]), 0, len(grid) - 1.000001)
    below = places.astype(int) + len(grid) * np.arange(len(grid))[:, None]
    shares = np.stack((chances * (1 - places % 1), chances * (places % 1)))
    return np.asarray(
        np.bincount(np.stack((below, below + 1)).ravel(), shares.ravel(), len(grid) ** 2), float
    ).reshape(len(grid), -1)


def normal_bonus(table: Floats, pulls: float, left: float) -> float:
    """Looks a bonus up in `normal_bonuses`, laid flat behind its width."""
    width = table[0]
    row, column = min(place_of_count(pulls), width - 1.001), min(place_of_count(left), width - 1.0)
    at = 1 + int(row) * int(width) + int(column)
    bonus: float = table[at] + (row - int(row)) * (table[at + int(width)] - table[at])
    return bonus

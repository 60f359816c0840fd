"""Rows that only add others up. The figures decide; a row's name counts where they could be a coincidence.

`amounts` has a row for each row of the table, and a column for each figure that can be added.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Flags, Floats, Places

NAMELESS = -1
TOO_EXACT = 100  # a sum that would match by chance less than once in this many is a total


def rounding_of(values: Floats) -> float:
    """Half a unit of the last digit that the figures are written to."""
    values = values[np.isfinite(values)][:1000]
    digits = next((n for n in range(9) if np.allclose(values, values.round(n), rtol=0, atol=1e-12)), 9)
    return 0.5 * 10.0**-digits + 1e-12 if digits else 1e-9


def agree(amounts: Floats, sums: Floats, slack: Floats) -> Flags:
    return np.asarray((np.abs(amounts - sums) <= slack + 1e-12 * np.abs(sums)).all(axis=1))


def sum_by(owners: Places, values: Floats, count: int = 0) -> Floats:
    return np.asarray(np.bincount(owners, values, count), float)


def sums_by(owners: Places, amounts: Floats) -> Floats:
    return np.column_stack([sum_by(owners, column) for column in amounts.T])


def adds_up_the_rows_above(amounts: Floats, slack: Floats) -> Flags:
    """Some two or more of them, directly above it."""
    running = np.vstack([0 * amounts[:1], amounts.cumsum(axis=0)])
    filled = np.append(0, (amounts[:, 0] != 0).cumsum())
    starts = np.searchsorted(running[:, 0], running[:-1, 0] - amounts[:, 0] + slack[:, 0] + 1e-6, "right") - 1
    several: Flags = filled[:-1] - filled[starts] >= 2
    return several & agree(amounts, running[:-1] - running[starts], slack)


def totals_across_levers(amounts: Floats, slack: Floats, owners: Places, called: Flags) -> Flags:
    """`called` marks the rows that have no name, or are called a total."""
    owners = np.where(owners == NAMELESS, owners.max() + 1, owners)
    sums, rows = sums_by(owners, amounts), np.bincount(owners)
    grand = agree(sums, sums.sum(axis=0) - sums, sums_by(owners, slack)) & (np.count_nonzero(sums[:, 0]) > 2)
    grand &= (rows == 1) | (amounts.shape[1] > 1)
    if grand.any():
        return np.asarray(grand[owners])
    matches = (
        adds_up_the_rows_above(amounts, slack) | adds_up_the_rows_above(amounts[::-1], slack[::-1])[::-1]
    )
    exactness = np.bincount(owners, np.log1p(np.abs(amounts) / (1 + slack)).sum(axis=1))
    always = (np.bincount(owners, matches) == rows) & (exactness > np.log(TOO_EXACT * len(owners)))
    found: Flags = matches & (called | always[owners])
    if found.any() and not found.all():  # a grand total shows once the subtotals are gone
        rest = ~found
        found[rest] = totals_across_levers(amounts[rest], slack[rest], owners[rest], called[rest])
    return found


def totals_within_levers(
    amounts: Floats, slack: Floats, owners: Places, called: Callable[[int], bool]
) -> NDArray[np.intp]:
    """A lever's first or last row that adds up its others, if every lever has one or it is called a total."""
    sums, rows, found = sums_by(owners, amounts), np.bincount(owners), []
    for order in (slice(None), slice(None, None, -1)):
        ends = np.zeros(len(rows), np.intp)
        ends[owners[order]] = np.arange(len(owners))[order]
        ends = ends[rows > 0]
        matches = agree(amounts[ends], sums[rows > 0] - amounts[ends], slack[ends])
        exact = np.log1p(np.abs(amounts[ends])).sum() > np.log(TOO_EXACT)
        everywhere = exact and matches.all() and rows[rows > 0].min() > 2 and np.abs(amounts[ends]).min() > 1
        found += [end for end in ends[matches].tolist() if everywhere or called(end)]
    return np.array(found, np.intp)

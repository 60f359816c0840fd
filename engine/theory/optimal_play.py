"""The best possible play of two win/lose levers with uniform priors, by backward induction."""

from functools import lru_cache

import numpy as np

from engine.arrays import Floats

TIE = 1e-10


def table_place(pulls_so_far: int, pulls: int, wins: int) -> int:
    t = pulls_so_far
    return t * (t + 1) * (t + 2) // 6 + pulls * (pulls + 1) // 2 + wins


@lru_cache(maxsize=4)
def solve(horizon: int) -> tuple[float, Floats]:
    """The expected wins of best play, and its table.

    More wins on the other lever only ever make that one more attractive, so one number says it
    all: a lever is a best choice while the other's wins are below the entry at its `table_place`.
    """
    table = np.zeros(table_place(horizon, 0, 0))
    # later[n][wins, other's wins]: the wins still to come, when this lever has had n of the pulls
    later = [np.zeros((n + 1, horizon - n + 1)) for n in range(horizon + 1)]
    for t in reversed(range(horizon)):
        if_pulled = []
        for n in range(t + 1):
            chance, after = (np.arange(n + 1.0)[:, None] + 1) / (n + 2), later[n + 1]
            if_pulled.append(after[:-1] + chance * (1 + after[1:] - after[:-1]))
        later = [np.maximum(if_pulled[n], if_pulled[t - n].T) for n in range(t + 1)]
        for n in range(t + 1):
            start = table_place(t, n, 0)
            table[start : start + n + 1] = (if_pulled[n] >= later[n] - TIE).sum(axis=1)
    return float(later[0][0, 0]), table

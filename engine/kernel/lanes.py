"""A set of lanes as the bits of one number. Vector code finds the few that need more work, and only those get it."""

import numpy as np


def bit_if(wanted: bool, lane: int) -> int:
    return 1 << lane if wanted else 0


def first_of(lanes: int) -> int:
    return int(np.float64(lanes & -lanes).view(np.int64) >> 52) - 1023


def rest_of(lanes: int) -> int:
    return lanes & (lanes - 1)

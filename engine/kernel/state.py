"""The arrays that the step loop works on, and the names of their rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats

# State.cells[row, lever, lane]
MEAN = 0  # the hidden truth
PULLS = 1
WON = 2
EXPLORED = 3
LAST_PAID = 4
COUNT = 5  # COUNT to NOTE are the policy's memory, which may forget
TOTAL = 6
ESTIMATE = 7
NOTE = 8
SCORE = 9  # SCORE and CHANCE explain the latest choice
CHANCE = 10
EARLY_PULLS = 11  # PULLS as it stood before the closing stretch of the run
CELL_ROWS = 12

# State.runs[row, lane]: the latest pull
LEVER = 0
REWARD = 1
CHOSEN_MEAN = 2
EXPLORING = 3
ON_BEST = 4
# totals so far
REGRET = 5
EARNED = 6
BEST_PULLS = 7
TRACED_ROWS = 8
# working values
BEST_MEAN = 8
REMEMBERED = 9  # the sum of COUNT over the levers
EXPLORE_CHANCE = 10
COIN_TOSS = 11
TOP = 12
TIES = 13
CHOICE = 14  # the policy's pick, which a script overrules
WEIGHT = 15
LUCK = 16
MARKED_EARNED = 17
MARKED_BEST_PULLS = 18
NEXT_CHANGE = 19
LEFT = 20
NOW = 21  # the pull under way, for the report of a fault
SAMPLES = 22  # one row for each curve
RUN_ROWS = 26

# State.levers[row, lever]
START_MEAN, NOISE = range(2)

# Setup.draw
FIXED, UNIFORM, NORMAL = range(3)

# State.curves[mark, moment, curve]: sums over runs, taken around an origin to keep their digits
REGRET_CURVE, REWARD_CURVE, BEST_CURVE, AGREEMENT_CURVE = range(4)
CURVES = 4
ORIGIN, SUM, SQUARES = range(3)

# State.finals[row, run]
FINAL_REGRET, FINAL_REWARD, FINAL_ON_BEST, FINAL_STUCK, FINAL_NAMES_BEST = range(5)
FINAL_ROWS = 5


class Setup(NamedTuple):
    """The numbers that stay fixed through one call of the step loop."""

    win_lose: float
    draw: float
    shift: float
    scale: float
    drift: float
    initial: float
    horizon: float  # the length of the run, as the policy is told it
    batch: float  # one choice stands for this many pulls
    frozen_after: float
    last_pull: float  # the machine stays as it is after this one
    shared_streams: float  # this many streams of luck are those of `shared_run` in every run
    shared_run: float
    first_run: float
    runs_done: float  # of `runs`, by an earlier call
    runs: float
    start: float  # pulls already made
    stop: float


class State(NamedTuple):
    cells: Floats
    runs: Floats
    keys: NDArray[np.uint64]  # [stream, lane]
    seed: NDArray[np.uint64]
    recent_levers: NDArray[np.uint16]  # [pull in a ring, lane], for a memory with a window
    recent_rewards: Floats
    levers: Floats
    truths: Floats  # [run of this call, lever]: means dealt beforehand, or empty
    changes: Floats  # rows of (after, lever, mean) in order of time
    table: Floats  # whatever the policy worked out in advance
    script: Floats  # levers that a person chose, choice by choice
    marks: Floats  # the pulls at which the curves are sampled
    curves: Floats
    finals: Floats
    trace: Floats  # [pull, row of `runs`] for the first lane


def latest_lever(state: State, lane: int) -> int:
    """Said to be no less than 0, which spares the machine code a check for negative indices."""
    return int(state.runs[LEVER, lane]) & 1023

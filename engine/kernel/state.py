"""Everything that the step loop works on. The machine code's view of it is generated from these classes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats

__all__ = ["Floats"]  # policy files may import it from here

LANES = -1


class Shape(NamedTuple):
    width: int = 0  # of a row: a number, LANES, or 0 if the array has only one axis
    dtype: str = "float64"
    kept: bool = False  # whether a checkpoint holds it


ByLever = Annotated[Floats, Shape(LANES, kept=True)]  # [lever, lane]
ByLane = Annotated[Floats, Shape(kept=True)]
Numbers = Annotated[Floats, Shape()]
Step = Callable[["State", int], bool]  # takes the number of the pull; False reports a fault

FIXED, UNIFORM, NORMAL = range(3)  # how the means are dealt
CURVES = ("regret", "reward", "best_share", "agreement")
FINALS = ("regret", "reward", "best_at_end", "stuck", "names_best")
TRACED = ("lever", "reward", "mean", "exploring", "on_best", "regret", "earned", "best_pulls")
ByMark = Annotated[Floats, Shape(len(CURVES))]


@dataclass(slots=True)
class Setup:
    """What stays fixed through a run."""

    draw: int
    shift: float
    scale: float
    drift: float
    lowest: float  # of a mean
    highest: float
    win_lose: bool
    start_means: Numbers
    noise: Numbers
    truths: Numbers  # means dealt beforehand, run after run; or empty
    changes: Annotated[Floats, Shape(3)]  # rows of (after, lever, mean) in order of time
    horizon: int  # the length of the run, as the policy is told it
    batch: int  # one choice stands for this many pulls
    frozen_after: int
    last_pull: int  # the machine stays as it is after this one
    seed: Annotated[NDArray[np.uint64], Shape(dtype="uint64")]
    shared_streams: int  # this many streams of luck are those of `shared_run` in every run
    shared_run: int
    has_policy: bool
    softmax: bool
    first_estimate: float
    seen_counts: Numbers  # what the player knows at the start
    seen_totals: Numbers
    given: Numbers  # the policy's parameters
    choices: Numbers  # levers that a person chose, one for each choice. They overrule any policy


@dataclass(slots=True)
class World:
    """The truth and the running totals. None of it reaches a policy."""

    keys: Annotated[NDArray[np.uint64], Shape(LANES, "uint64")]  # [stream of luck, lane]
    mean: ByLever
    pulls: ByLever
    won: ByLever  # this and the next two only for a single run
    explored: ByLever
    last_paid: ByLever
    best_mean: ByLane
    chosen_mean: ByLane
    on_best: ByLane
    regret: ByLane
    best_pulls: ByLane
    next_change: ByLane


@dataclass(slots=True)
class Memory:
    """What the player has seen. A policy's `memory` may forget some of it."""

    levers: int
    lanes: int
    count: ByLever
    total: ByLever
    estimate: ByLever
    note: ByLever
    remembered: ByLane  # the sum of the counts
    last_lever: ByLane
    last_reward: ByLane
    earned: ByLane
    recent_levers: Annotated[NDArray[np.uint16], Shape(LANES, "uint16")]  # a ring, for a memory with a window
    recent_rewards: Annotated[Floats, Shape(LANES)]


@dataclass(slots=True)
class Choice:
    """How the latest choice came about."""

    score: ByLever
    chance: ByLever  # under softmax
    explore_chance: ByLane
    coin: ByLane
    top: ByLane
    ties: ByLane
    pick: ByLane  # the policy's own, which a person's choice overrules
    exploring: ByLane


@dataclass(slots=True)
class Scratch:
    """One value for each lane, which no later pull needs."""

    share: Numbers
    weight: Numbers
    weight_left: Numbers
    pulls_before: Numbers
    noise: Numbers
    now: Numbers  # the pull under way, for the report of a fault


@dataclass(slots=True)
class Tally:
    """Statistics that are gathered on the way. Those with empty arrays cost nothing."""

    marks: Numbers  # the pulls at which the curves are sampled
    origins: ByMark  # the sums are taken around the first run's values, to keep their digits
    sums: ByMark
    squares: ByMark
    samples: Annotated[Floats, Shape(LANES)]  # [curve, lane]
    marked_earned: Numbers
    marked_best_pulls: Numbers
    early_pulls: Annotated[Floats, Shape(LANES)]  # as they stood before the closing stretch of the run
    finals: Annotated[Floats, Shape(len(FINALS))]  # [run, figure]
    trace: Annotated[Floats, Shape(len(TRACED))]  # [pull, figure] of the first lane


@dataclass(slots=True)
class Steps:
    """The parts of a pull that belong to a policy or a family of rewards. Each is compiled by itself."""

    score: Step
    remember: Step
    believe: Step
    pay: Step


@dataclass(slots=True)
class State:
    levers: int
    lanes: int
    table: Floats  # whatever the policy worked out in advance
    setup: Setup
    world: World
    memory: Memory
    choice: Choice
    scratch: Scratch
    tally: Tally
    steps: Steps


def take(step: Step, state: State, t: int) -> bool:
    """In machine code, this calls the part that was compiled for it."""
    return step(state, t)

"""Everything that the step loop works on. The machine code's view of it is generated from these classes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.kernel.luck import STREAMS

__all__ = ["Floats"]  # policy files may import it from here

LANES = -1


class Shape(NamedTuple):
    width: int = 0  # of a row: a number, LANES, or 0 if the array has only one axis
    dtype: str = "float64"
    kept: bool = False  # whether a checkpoint holds it
    rows: str = ""  # the field of Sizes that counts them. Without one, it has a value for each lane


class Sizes(NamedTuple):
    """How many rows each array has. What a machine or a policy does not use takes no room."""

    levers: int
    notes: int = 0
    squares: int = 0
    features: int = 0
    weights: int = 0
    inputs: int = 0
    model: int = 0
    doubts: int = 0
    shelves: int = 0
    heard: int = 0
    window: int = 0
    letters: int = 0
    letter_chances: int = 0
    calendar: int = 0
    ceilings: int = 0
    groups: int = 0
    streams: int = STREAMS
    curves: int = 4
    pair: int = 2
    none: int = 0


def by_lane(rows: str, dtype: str = "float64", kept: bool = False) -> Shape:
    return Shape(LANES, dtype, kept, rows)


ByLever = Annotated[Floats, by_lane("levers", kept=True)]  # [lever, lane]
ByLane = Annotated[Floats, Shape(kept=True)]
Numbers = Annotated[Floats, Shape()]
Step = Callable[["State", int], bool]  # takes the number of the pull; False reports a fault

FIXED, UNIFORM, NORMAL, BETA = range(4)  # how the means are dealt
CURVES = ("regret", "reward", "best_share", "agreement")
FINALS = ("regret", "reward", "best_at_end", "stuck", "names_best", "late_reward")
TRACED = (
    "lever",
    "reward",
    "mean",
    "exploring",
    "on_best",
    "regret",
    "earned",
    "best_pulls",
    "segment",
    "due",
)
ByMark = Annotated[Floats, Shape(len(CURVES), rows="none")]
Optional = Annotated[Floats, Shape(rows="none")]  # empty until somebody asks for it
Wholes = Annotated[NDArray[np.int32], Shape(dtype="int32")]


@dataclass(slots=True)
class Setup:
    """What stays fixed through a run."""

    draw: int
    shape: Numbers  # of a Beta draw
    shift: float
    scale: float
    drift: float
    lowest: float  # of a mean
    highest: float
    capped_by_prize: bool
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
    uneven_noise: bool
    has_policy: bool
    softmax: bool
    first_estimate: float
    seen_counts: Numbers  # what the player knows at the start
    seen_totals: Numbers
    given: Numbers  # the policy's parameters
    choices: Numbers  # levers that a person chose, one for each choice. They overrule any policy
    last_part_after: int  # the late reward is that of the pulls after this one

    # What an "observed" lever pays, lever after lever
    outcomes: Annotated[Floats, Shape(2)]  # rows of (amount, the share of payouts up to it)
    first_outcome: Wholes  # of each lever
    guide: Wholes  # for evenly spaced shares, the first outcome that can hold them
    outcome_means: Numbers
    outcomes_scale: bool  # another mean multiplies the amounts. Otherwise it is added to them

    with_extras: bool  # whether any of the following is in use
    shares: Numbers  # of the segments
    visitor_means: Numbers  # [segment, lever], or the weights [lever, feature]
    apart: bool  # the policy has a memory for each segment
    linear: bool  # its memory is a regression
    late: bool
    delay: int
    log_waiting: float  # of the chance that a random wait goes on; 0 if waits are fixed
    longest_wait: int
    update_every: int


@dataclass(slots=True)
class World:
    """The truth and the running totals. None of it reaches a policy."""

    keys: Annotated[NDArray[np.uint64], by_lane("streams", "uint64")]  # [stream of luck, lane]
    mean: ByLever  # for the visitor who comes next
    pulls: ByLever
    won: ByLever  # this and the next two only for a single run, and only rewards that have been heard of
    explored: ByLever
    last_paid: ByLever
    lever: ByLane  # of the latest pull
    reward: ByLane
    earned: ByLane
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
    keeps_doubts: bool  # for a policy's bounds
    in_step: bool  # every lane has one memory, which hears of each pull at once
    noise: Numbers
    dice: Annotated[NDArray[np.uint64], Shape(dtype="uint64")]
    count: ByLever
    total: ByLever
    estimate: ByLever
    note: Annotated[Floats, by_lane("notes", kept=True)]  # [note × lever, lane]
    squares: Annotated[Floats, by_lane("squares", kept=True)]  # where the noise has to be measured
    largest: ByLane  # and the largest reward there
    remembered: ByLane  # the sum of the counts
    fresh: ByLane  # 1 where the next two are news to take in
    last_lever: ByLane
    last_reward: ByLane
    earned: ByLane
    # These are kept up only if the memory is not `in_step`.
    segment: ByLane  # whose memory this is
    pulls: ByLane  # that were made for that segment
    horizon: ByLane  # and how many to expect
    heard: ByLane
    # A ring for each segment, for a memory with a window
    ring: int
    recent_levers: Annotated[NDArray[np.uint16], by_lane("window", "uint16")]
    recent_rewards: Annotated[Floats, by_lane("window")]
    # The visitor's features, or a single 1; and a regression on them
    inputs: Annotated[Floats, by_lane("inputs", kept=True)]
    model: Annotated[Floats, by_lane("model", kept=True)]
    doubt: Annotated[Floats, by_lane("doubts", kept=True)]
    product: Annotated[Floats, by_lane("inputs")]


@dataclass(slots=True)
class Visitors:
    segment: ByLane  # of the one who comes next
    served: ByLane  # and of the latest
    features: Annotated[Floats, by_lane("features", kept=True)]
    weights: Annotated[Floats, by_lane("weights", kept=True)]  # [lever × feature, lane]
    shelves: Annotated[Floats, by_lane("shelves", kept=True)]  # each segment's memory
    pull: Numbers  # whose visitor is sought
    wanted: Numbers  # the segment whose memory is needed
    # A single run's rewards that have been heard of: [segment × lever, lane]
    pulls: Annotated[Floats, by_lane("heard", kept=True)]
    won: Annotated[Floats, by_lane("heard", kept=True)]


@dataclass(slots=True)
class Post:
    """Rewards on their way. A ring of letters holds each pull's; a calendar chains those that are due together."""

    lever: Annotated[NDArray[np.uint16], by_lane("letters", "uint16")]
    reward: Annotated[Floats, by_lane("letters")]
    taken_after: Annotated[NDArray[np.int32], by_lane("letters", "int32")]  # only for a single run
    chances: Annotated[Floats, by_lane("letter_chances")]  # that every lever had, for a policy with notes
    opened_chances: Annotated[Floats, by_lane("levers")]
    due: Numbers  # of the latest pull
    first: Annotated[
        NDArray[np.int32], by_lane("calendar", "int32")
    ]  # pulls, by the one that they are due after
    last: Annotated[NDArray[np.int32], by_lane("calendar", "int32")]
    following: Annotated[NDArray[np.int32], by_lane("calendar", "int32")]  # by the pull before in its chain
    opening: Wholes
    planned: Wholes  # the calendar is as it stands after this pull


@dataclass(slots=True)
class Choice:
    """How the latest choice came about."""

    score: ByLever
    chance: ByLever  # under softmax
    overview: ByLane  # what the policy's `survey` found
    explore_chance: ByLane
    coin: ByLane
    top: ByLane
    ties: ByLane
    pick: ByLane  # the policy's own, which a person's choice overrules
    exploring: ByLane
    # Only where levers are skipped
    ceiling: Annotated[Floats, by_lane("ceilings")]  # that each score cannot pass
    leader: Annotated[Floats, by_lane("pair")]  # the count and the ceiling of a lever with the top score
    group_top: Annotated[Floats, by_lane("groups")]
    group_ties: Annotated[Floats, by_lane("groups")]


@dataclass(slots=True)
class Scratch:
    """Values that no later pull needs. Most have one for each lane."""

    share: Numbers
    weight: Numbers
    weight_left: Numbers
    contenders: Annotated[NDArray[np.int64], Shape(2, "int64", rows="levers")]  # a lever, and lanes as bits
    lever: Wholes  # some of those contenders, gathered
    lane: Wholes
    pulls_before: Numbers
    noise: Numbers  # of the lever that is pulled
    contested: Annotated[NDArray[np.int64], Shape(dtype="int64")]  # its first holds the lanes, as bits
    now: Numbers  # the pull under way, for the report of a fault


@dataclass(slots=True)
class Tally:
    """Statistics that are gathered on the way. Those with empty arrays cost nothing."""

    marks: Optional  # the pulls at which the curves are sampled
    origins: ByMark  # the sums are taken around the first run's values, to keep their digits
    sums: ByMark
    squares: ByMark
    samples: Annotated[Floats, by_lane("curves")]
    marked_earned: Numbers
    marked_best_pulls: Numbers
    early_pulls: Annotated[Floats, by_lane("levers")]  # as they stood before the closing stretch of the run
    marked_pulls: Annotated[Floats, by_lane("levers")]
    early_best_pulls: Numbers
    early_earned: Numbers  # before its last part
    lever_pulls: Optional  # [mark × lever]. Drawn levers go by rank, the best first
    finals: Annotated[Floats, Shape(len(FINALS), rows="none")]  # [run, figure]
    trace: Annotated[Floats, Shape(len(TRACED), rows="none")]  # [pull, figure] of the first lane


@dataclass(slots=True)
class Steps:
    """The parts of a pull that are compiled by themselves. Most belong to a policy or a family of rewards."""

    score: Step
    remember: Step
    believe: Step
    pay: Step
    extras: Step
    count_the_top: Step


@dataclass(slots=True)
class State:
    levers: int
    lanes: int
    table: Floats  # whatever the policy worked out in advance
    setup: Setup
    world: World
    memory: Memory
    visitors: Visitors
    post: Post
    choice: Choice
    scratch: Scratch
    tally: Tally
    steps: Steps


def take(step: Step, state: State, t: int) -> bool:
    """In machine code, this calls the part that was compiled for it."""
    return step(state, t)

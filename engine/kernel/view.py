"""What a policy sees. The hidden means are not here, so no policy can cheat."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, Protocol

from engine.arrays import Floats
from engine.kernel.dice import Dice, counter
from engine.kernel.luck import place_of
from engine.kernel.state import Memory

Bounds = tuple[float, float]  # the lowest and the highest that a score can be


class Lever(NamedTuple):
    """One lever, as the policy remembers it."""

    number: int  # from 0
    pulls: float  # N
    total: float  # the sum of its rewards: its wins, on a win/lose machine
    estimate: float  # Q
    note: float  # the policy's own number for this lever; starts at 0
    noise: (
        float  # the standard deviation of its rewards on a Gaussian machine, and its prize on a jackpot one
    )
    dice: Dice
    notes: tuple[float, ...] = ()  # all of them, if it keeps several
    doubt: float = 0.0  # √(xᵀA⁻¹x), if the memory is a regression. For bounds, about 1/√N
    squares: float = 0.0  # the sum of its squared rewards, on an observed machine
    largest: float = 0.0  # and there, the largest reward of any lever


def told_noise(lever: Lever) -> float:
    return lever.noise


def any_draw(lever: Lever) -> Bounds:
    return -inf, inf


def never_called(share: float, mean: float, sd: float) -> float:
    return mean


@dataclass(frozen=True, kw_only=True, eq=False)
class FamilyRules:
    """What the step loop and the policies call, for one kind of reward."""

    win_lose: bool = False
    """Every reward is 0 or 1."""

    resamples: bool = False
    """It pays the machine's observations, and needs no `payout`."""

    payout: Callable[[float, float, float], float] = never_called
    """The reward for a random share between 0 and 1, a mean, and an sd or a prize."""

    has_tails: bool = False
    central_payout: Callable[[float, float, float], float] = never_called
    """The same but quicker, for a share that is not `in_tail`."""

    posterior_draw: Callable[[Lever], float]
    """A mean that the lever's rewards so far leave plausible, drawn with its dice."""

    draw_bounds: Callable[[Lever], Bounds] = any_draw
    """Quick bounds on that draw."""

    posterior_centre: Callable[[Lever], float]

    posterior_quantile: Callable[[Lever, float], float]
    """The mean that has this chance of being exceeded."""

    divergence: Callable[[float, float, float], float]
    """KL from a lever with this mean to one with that mean, given the first one's `noise`."""

    noise: Callable[[Lever], float] = told_noise

    largest_mean_within: Callable[[Lever, float], float]
    """The largest mean q for which KL(estimate, q) is at most the given divergence."""


class Turn(NamedTuple):
    """The game at the moment of choosing."""

    t: int  # the number of the pull being chosen, from 1. With a memory for each segment, of that segment's
    levers: int  # K
    horizon: float  # the number of pulls in the whole run
    batch: float  # how many pulls this choice stands for; nearly always 1
    win_lose: bool
    earned: float  # the sum of all rewards that have been heard of
    remembered: float  # the sum of N over the levers
    last_lever: float  # whose reward was heard of last; -1 before the first
    last_reward: float
    table: Floats
    family: FamilyRules  # the kind of reward
    coin: float  # a random number from 0 to 1, the same for all levers
    overview: float  # what the policy's `survey` found
    late: bool  # whether rewards can arrive late
    features: int  # how many the visitor has; see `feature`
    # For the two functions below
    memory: Memory
    rules: Any
    lane: int
    pull: int


def lever_of(turn: Turn, number: int) -> Lever:
    """Any lever, by its number from 0."""
    if not 0 <= number < turn.levers:
        raise IndexError("there is no such lever")
    return lever_view(turn.rules, turn.memory, turn.pull, int(number), turn.lane, False, counter())


def feature(turn: Turn, number: int) -> float:
    """One of the visitor's features, by its number from 0."""
    if not 0 <= number < turn.features:
        raise IndexError("there is no such feature")
    return float(turn.memory.inputs[int(number), turn.lane])


def lever_view(
    rules: Any, memory: Memory, t: int, lever: int, lane: int, hurried: bool, rolls: list[float]
) -> Lever:
    return Lever(
        lever,
        memory.count[lever, lane],
        memory.total[lever, lane],
        memory.estimate[lever, lane],
        memory.note[lever, lane],
        memory.noise[lever],
        Dice(memory.dice[lane], place_of(t, lever), hurried, rolls),
        rules.read_note(memory, lever, lane),
        memory.doubt[lever, lane] if len(memory.doubt) else 0.0,
        memory.squares[lever, lane] if len(memory.squares) else 0.0,
        memory.largest[lane],
    )


class Outcome(NamedTuple):
    """What a pull has just meant for one lever."""

    pulled: bool
    reward: float  # paid by whichever lever was pulled
    chance: float  # the chance that this lever had of being pulled, given that pull's scores


class Given(Protocol):
    """The policy's parameters, by name: `given.epsilon`."""

    def __getattr__(self, name: str) -> float: ...

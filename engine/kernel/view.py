"""What a policy sees. The hidden means are not here, so no policy can cheat."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engine.arrays import Floats
from engine.kernel.dice import Dice


class Lever(NamedTuple):
    """One lever, as the policy remembers it."""

    number: int  # from 0
    pulls: float  # N
    total: float  # the sum of its rewards: its wins, on a win/lose machine
    estimate: float  # Q
    note: float  # the policy's own number for this lever; starts at 0
    noise: float  # the standard deviation of its rewards, on a Gaussian machine
    dice: Dice


@dataclass(frozen=True, kw_only=True, eq=False)
class FamilyRules:
    """What the step loop and the policies call, for one kind of reward."""

    payout: Callable[[float, float, float], float]
    """The reward for a random share between 0 and 1, a mean and an sd."""

    posterior_draw: Callable[[Lever], float]
    """A mean that the lever's rewards so far leave plausible, drawn with its dice."""

    posterior_centre: Callable[[Lever], float]

    largest_mean_within: Callable[[Lever, float], float]
    """The largest mean q for which KL(estimate, q) is at most the given divergence."""


class Turn(NamedTuple):
    """The game at the moment of choosing."""

    t: int  # the number of the pull being chosen, from 1
    levers: int  # K
    horizon: float  # the number of pulls in the whole run
    batch: float  # how many pulls this choice stands for; nearly always 1
    win_lose: bool
    earned: float  # the sum of all rewards so far
    remembered: float  # the sum of N over the levers
    last_lever: float  # -1 before the first pull
    last_reward: float
    table: Floats
    family: FamilyRules  # the kind of reward


class Outcome(NamedTuple):
    """What a pull has just meant for one lever."""

    pulled: bool
    reward: float  # paid by whichever lever was pulled
    chance: float  # the chance that this lever had of being pulled, given that pull's scores


class Given(Protocol):
    """The policy's parameters, by name: `given.epsilon`."""

    def __getattr__(self, name: str) -> float: ...

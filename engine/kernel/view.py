"""What a policy sees. The hidden means are not here, so no policy can cheat."""

from typing import NamedTuple, Protocol

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel import state as at
from engine.kernel.dice import Dice
from engine.kernel.state import Setup, State


class Lever(NamedTuple):
    """One lever, as the policy remembers it."""

    number: int  # from 0
    pulls: float  # N
    total: float  # the sum of its rewards: its wins, on a win/lose machine
    estimate: float  # Q
    note: float  # the policy's own number for this lever; starts at 0
    noise: float  # the standard deviation of its rewards, on a Gaussian machine
    dice: Dice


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


class Outcome(NamedTuple):
    """What a pull has just meant for one lever."""

    pulled: bool
    reward: float  # paid by whichever lever was pulled
    chance: float  # the chance that this lever had, under a softmax policy


class Given(Protocol):
    """The policy's parameters, by name: `given.epsilon`."""

    def __getattr__(self, name: str) -> float: ...


def lever_view(state: State, t: int, lever: int, lane: int, hurried: bool) -> Lever:
    cells = state.cells
    return Lever(
        lever,
        cells[at.COUNT, lever, lane],
        cells[at.TOTAL, lever, lane],
        cells[at.ESTIMATE, lever, lane],
        cells[at.NOTE, lever, lane],
        state.levers[at.NOISE, lever],
        Dice(state.keys[luck.DICE, lane], luck.place_of(t, lever), hurried, cells, lever, lane),
    )


def turn_view(state: State, setup: Setup, t: int, lane: int) -> Turn:
    runs = state.runs
    return Turn(
        t,
        state.cells.shape[1],
        setup.horizon,
        setup.batch,
        setup.win_lose > 0.0,
        runs[at.EARNED, lane],
        runs[at.REMEMBERED, lane],
        runs[at.LEVER, lane],
        runs[at.REWARD, lane],
        state.table,
    )

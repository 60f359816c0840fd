"""The highest score in each lane, how many levers have it, and which.

A score that is not a number counts as having it too, so that a lane with one is always contested.
"""

from math import inf

from engine.kernel.lanes import HANDFUL, bit_if, either
from engine.kernel.luck import MOST_LEVERS
from engine.kernel.maths import ROUNDER
from engine.kernel.state import State, take

ONE_TIE = float(MOST_LEVERS**2)  # over twice the sum of all the levers' numbers


def find_top(state: State, t: int) -> bool:
    clear_the_top(state)
    for lever in range(state.levers):
        raise_the_top(state, lever)
    return take(state.steps.count_the_top, state, t)


def clear_the_top(state: State) -> None:
    for lane in range(state.lanes):
        state.choice.top[lane] = -inf


def raise_the_top(state: State, lever: int) -> None:
    for lane in range(state.lanes):
        raise_to(state, lane, state.choice.score[lever, lane])


def raise_to(state: State, lane: int, score: float) -> None:
    if state.lanes > 1:  # this would keep a single run from being vectorised over its levers
        top = state.choice.top[lane]
        state.choice.top[lane] = either(score > top, score, top)


def count_the_top(state: State, t: int) -> bool:
    """Where several levers reach it, the pick is left for the tie to be broken."""
    if state.lanes == 1:
        return find_top_alone(state)
    choice, lanes = state.choice, 0
    for lane in range(state.lanes):
        choice.pick[lane] = 0.0
    for first in range(0, state.lanes, HANDFUL):
        mark = ONE_TIE  # one sum holds both the count and the lever
        for lever in range(state.levers):
            for lane in range(first, first + HANDFUL):
                choice.pick[lane] += mark if reaches_the_top(state, lever, lane) else 0.0
            mark += 1.0
    for lane in range(state.lanes):
        choice.ties[lane] = ties = choice.pick[lane] / ONE_TIE + ROUNDER - ROUNDER
        choice.pick[lane] -= ties * ONE_TIE
        lanes |= bit_if(ties > 1.0, lane)
    state.scratch.contested[0] = lanes
    return True


def find_top_alone(state: State) -> bool:
    """Its branches let the processor guess the lever, and work ahead."""
    choice, top, first, ties = state.choice, -inf, 0, 0
    for lever in range(state.levers):
        top = choice.score[lever, 0] if choice.score[lever, 0] > top else top
    while first < state.levers - 1 and choice.score[first, 0] != top:
        first += 1
    for lever in range(state.levers):
        ties += not choice.score[lever, 0] < top
    choice.top[0], choice.ties[0], choice.pick[0] = top, ties, first
    state.scratch.contested[0] = ties > 1
    return True


def reaches_the_top(state: State, lever: int, lane: int) -> bool:
    return not state.choice.score[lever, lane] < state.choice.top[lane]


def contested(state: State) -> int:
    """The lanes where several levers reached the top when it was last counted."""
    return int(state.scratch.contested[0])

"""Choosing by bounds. Where one lever's lowest is above every other's highest, no score is needed.

Until a lever is scored, its highest stands in for its score, and the top is the highest of the lowest.
"""

from engine.kernel.bounds import doubt_after
from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.lanes import HANDFUL, bit_if, first_of, rest_of
from engine.kernel.rules import Rules
from engine.kernel.scoring import score_in, turn_view
from engine.kernel.shortcuts import MANY_LEVERS
from engine.kernel.state import State, take
from engine.kernel.top import clear_the_top, contested, raise_the_top, raise_to, reaches_the_top
from engine.kernel.view import Bounds, FamilyRules, lever_view


def score_within_bounds(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    if t == 1:
        first_doubts(state)
    clear_the_top(state)
    for first in range(0, state.lanes, HANDFUL):
        for lever in range(state.levers):
            for lane in range(first, first + HANDFUL):
                low, high = bounds_of(rules, family, given, state, t, lever, lane, True)
                state.choice.score[lever, lane] = high
                raise_to(state, lane, low)
    if rules.second_look and state.setup.win_lose:
        # Among many levers, hardly any lane is settled yet.
        listed = list_contenders(state, counted(state, t) if state.levers < MANY_LEVERS else -1)
        look_closer(rules, family, given, state, t, listed)
    if not counted(state, t):
        return True
    for row in range(list_contenders(state, contested(state))):
        lever, lanes = int(state.scratch.contenders[row, 0]), int(state.scratch.contenders[row, 1])
        if not score_in(rules, family, given, state, t, lever, lanes):
            return False
        raise_the_top(state, lever)
    return take(state.steps.count_the_top, state, t)


def bounds_of(
    rules: Rules,
    family: FamilyRules,
    given: Givens,
    state: State,
    t: int,
    lever: int,
    lane: int,
    hurried: bool,
) -> Bounds:
    seen = lever_view(rules, state.memory, t, lever, lane, hurried, counter())
    return rules.bounds(seen, turn_view(rules, family, state, t, lane, False), given.of(state, lever))


def first_doubts(state: State) -> None:
    """The memory keeps them up from then on."""
    memory = state.memory
    for lever in range(state.levers):
        for lane in range(state.lanes):
            memory.doubt[lever, lane] = doubt_after(memory.count[lever, lane])


def counted(state: State, t: int) -> int:
    """The lanes that are still contested."""
    take(state.steps.count_the_top, state, t)
    return contested(state)


def list_contenders(state: State, among: int) -> int:
    """How many levers reach the top in any of those lanes."""
    contenders, listed = state.scratch.contenders, 0
    for lever in range(state.levers):
        lanes = 0
        for lane in range(state.lanes):
            lanes |= bit_if(reaches_the_top(state, lever, lane), lane)
        contenders[listed, 0], contenders[listed, 1] = lever, lanes & among
        listed += lanes & among != 0
    return listed


def look_closer(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, listed: int) -> None:
    """Bound the contenders again, with patient dice. They are gathered a handful at a time, to fill the vectors."""
    scratch, row = state.scratch, 0
    lows, highs = scratch.weight, scratch.weight_left
    while row < listed:
        found = 0
        while found < HANDFUL and row < listed:
            lanes = int(scratch.contenders[row, 1])
            scratch.lever[found], scratch.lane[found] = scratch.contenders[row, 0], first_of(lanes)
            scratch.contenders[row, 1] = rest_of(lanes)
            found, row = found + 1, row + (rest_of(lanes) == 0)
        for place in range(HANDFUL):
            lows[place], highs[place] = bounds_of(
                rules, family, given, state, t, int(scratch.lever[place]), int(scratch.lane[place]), False
            )
        for place in range(found):
            state.choice.score[scratch.lever[place], scratch.lane[place]] = highs[place]
            raise_to(state, int(scratch.lane[place]), lows[place])

"""Most levers provably cannot have the top score. Leaving them unscored changes no choice.

Only runs side by side do this, as a single run is watched and shows every score.
"""

from math import inf

from engine.kernel.givens import Givens
from engine.kernel.lanes import bit_if, either
from engine.kernel.rules import Rules
from engine.kernel.scoring import finish, score_in
from engine.kernel.state import State
from engine.kernel.top import clear_the_top, find_top, raise_the_top
from engine.kernel.view import FamilyRules

MANY_LEVERS = 100
STRETCH = 128  # pulls. A rising score stays below what it will be at the end of one
SLACK = 1e-7  # for scores that are themselves approximations


def score_the_last(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """All that a steady score needs."""
    for lane in range(state.lanes):
        if not finish(rules, family, given, state, t, int(state.memory.last_lever[lane]), 1 << lane):
            return False
    return True


def score_rising(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """A lever that is left out keeps an earlier score, which is too low to win."""
    choice, memory = state.choice, state.memory
    if not find_ceilings(rules, family, given, state, t):
        return False
    clear_the_top(state)
    for lane in range(state.lanes):
        choice.leader[0, lane] = -1.0
    for lever in range(state.levers):
        raise_the_top(state, lever)
    for lever in range(state.levers):
        lanes = 0
        for lane in range(state.lanes):
            ceiling, score, top = choice.ceiling[lever, lane], choice.score[lever, lane], choice.top[lane]
            # Hundreds of levers may have the leader's record, and so its score.
            alike = (memory.count[lever, lane] == choice.leader[0, lane]) & (
                ceiling == choice.leader[1, lane]
            )
            choice.score[lever, lane] = score = either(alike, top, score)
            within_reach = ceiling + SLACK * (1.0 + abs(ceiling)) >= top
            lanes |= bit_if(within_reach & (ceiling != score) & (not alike), lane)
        if lanes:
            if not score_in(rules, family, given, state, t, lever, lanes):
                return False
            take_the_lead(state, lever, lanes)
    return find_top(state, t)


def find_ceilings(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """Of all levers when a stretch begins, and otherwise of the one last pulled."""
    choice, end = state.choice, t + -t % STRETCH
    if t % STRETCH == 1:
        for lever in range(state.levers):
            if not score_in(rules, family, given, state, end, lever, (1 << state.lanes) - 1):
                return False
            for lane in range(state.lanes):
                choice.ceiling[lever, lane], choice.score[lever, lane] = choice.score[lever, lane], -inf
        return True
    if not score_the_last(rules, family, given, state, end):
        return False
    for lane in range(state.lanes):
        last = int(state.memory.last_lever[lane])
        choice.ceiling[last, lane], choice.score[last, lane] = choice.score[last, lane], -inf
    return True


def take_the_lead(state: State, lever: int, lanes: int) -> None:
    choice = state.choice
    for lane in range(state.lanes):
        score, top = choice.score[lever, lane], choice.top[lane]
        leads = (score > top) | ((score == top) & (lanes >> lane & 1 == 1))
        count, ceiling = choice.leader[0, lane], choice.leader[1, lane]
        choice.leader[0, lane] = either(leads, state.memory.count[lever, lane], count)
        choice.leader[1, lane] = either(leads, choice.ceiling[lever, lane], ceiling)
    raise_the_top(state, lever)

"""Asking a policy for the score of a lever."""

from math import inf, nan

from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.lanes import bit_if, first_of, rest_of
from engine.kernel.rules import Rules
from engine.kernel.state import State
from engine.kernel.view import FamilyRules, Turn, lever_view


def score_lever(rules: Rules, given: Givens, state: State, turn: Turn, lever: int, hurried: bool) -> bool:
    rolls = counter()
    seen = lever_view(rules, state.memory, turn.pull, lever, turn.lane, hurried, rolls)
    value = 1.0 * rules.score(seen, turn, given.of(state, lever))
    state.choice.score[lever, turn.lane] = value = value if is_number(rolls[0]) else nan
    return is_number(value)


def is_number(value: float) -> bool:
    return value >= -inf


def all_scored(state: State) -> bool:
    missing = 0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            missing += not is_number(state.choice.score[lever, lane])
    return missing == 0


def without_a_score(state: State, lever: int) -> int:
    lanes = 0
    for lane in range(state.lanes):
        lanes |= bit_if(not is_number(state.choice.score[lever, lane]), lane)
    return lanes


def score_in(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, lever: int, lanes: int
) -> bool:
    if rest_of(rest_of(rest_of(lanes))):  # then all lanes at once are quicker
        for lane in range(state.lanes):
            score_lever(rules, given, state, turn_view(rules, family, state, t, lane, False), lever, True)
        lanes = without_a_score(state, lever)
    return finish(rules, family, given, state, t, lever, lanes)


def finish(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, lever: int, lanes: int
) -> bool:
    """Score it in these lanes, one at a time and with patient dice."""
    while lanes:
        turn, lanes = turn_view(rules, family, state, t, first_of(lanes), state.setup.apart), rest_of(lanes)
        if not score_lever(rules, given, state, turn, lever, False):
            return False
    return True


def turn_view(rules: Rules, family: FamilyRules, state: State, t: int, lane: int, apart: bool) -> Turn:
    setup, memory = state.setup, state.memory
    return Turn(
        int(memory.pulls[lane]) + 1 if apart else t,
        state.levers,
        memory.horizon[lane] if apart else float(setup.horizon),
        float(setup.batch),
        setup.win_lose,
        memory.earned[lane],
        memory.remembered[lane],
        memory.last_lever[lane],
        memory.last_reward[lane],
        state.table,
        family,
        state.choice.coin[lane],
        state.choice.overview[lane],
        setup.late,
        len(state.visitors.features),
        memory,
        rules,
        lane,
        t,
    )

"""From a policy's scores to the lever that it pulls."""

from math import inf

import numpy as np

from engine.kernel import luck
from engine.kernel.groups import pick_by_groups
from engine.kernel.lanes import bit_if
from engine.kernel.luck import uniform_at
from engine.kernel.maths import exp
from engine.kernel.state import State


def toss(state: State, t: int) -> None:
    for lane in range(state.lanes):
        state.choice.coin[lane] = uniform_at(state.world.keys[luck.COIN, lane], t)
        state.scratch.share[lane] = uniform_at(state.world.keys[luck.PICK, lane], t)


def chance_of(state: State, softmax: bool, lever: int, lane: int) -> float:
    """That the latest choice fell on this lever, given its scores."""
    choice = state.choice
    if softmax:
        return float(choice.chance[lever, lane])
    exploration = min(1.0, max(0.0, choice.explore_chance[lane]))
    on_top = choice.score[lever, lane] == choice.top[lane]
    return float((1.0 - exploration) * on_top / choice.ties[lane] + exploration / state.levers)


def choose(state: State, t: int) -> None:
    """Fill in each lane's pick."""
    choice, share = state.choice, state.scratch.share
    learning = t <= state.setup.frozen_after
    if state.lanes > 1 and len(choice.group_top) and learning:
        pick_by_groups(state, t)
    else:
        find_top_alone(state) if state.lanes == 1 else find_top(state)
        pick_by_softmax(state) if state.setup.softmax and learning else break_ties(state)
    for lane in range(state.lanes):
        exploring = choice.coin[lane] < choice.explore_chance[lane]
        any_lever, favourite = float(np.int32(share[lane] * state.levers)), choice.pick[lane]
        choice.pick[lane] = any_lever if exploring else favourite
        # An infinite score means "I must try this one", which is exploring too.
        choice.exploring[lane] = 1.0 if exploring | (choice.top[lane] == inf) else 0.0


def find_top(state: State) -> None:
    """The highest score, the first lever that has it, and how many have it."""
    choice = state.choice
    for lane in range(state.lanes):
        choice.top[lane], choice.ties[lane], choice.pick[lane] = -inf, 0.0, 0.0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            score, top = choice.score[lever, lane], choice.top[lane]
            ties, pick = choice.ties[lane], choice.pick[lane]
            choice.ties[lane] = 1.0 if score > top else ties + (1.0 if score == top else 0.0)
            choice.pick[lane] = float(lever) if score > top else pick
            choice.top[lane] = score if score > top else top


def find_top_alone(state: State) -> None:
    """The same for a single run. Its branches let the processor guess the lever, and work ahead."""
    choice, top, first, ties = state.choice, -inf, 0, 0
    for lever in range(state.levers):
        top = choice.score[lever, 0] if choice.score[lever, 0] > top else top
    while first < state.levers - 1 and choice.score[first, 0] != top:
        first += 1
    for lever in range(state.levers):
        ties += choice.score[lever, 0] == top
    choice.top[0], choice.ties[0], choice.pick[0] = top, ties, first


def break_ties(state: State) -> None:
    choice, tied = state.choice, 0
    for lane in range(state.lanes):
        tied |= bit_if(needs_tie_break(state, lane), lane)
    if tied and state.lanes > 1:
        break_all_ties(state)
    elif tied:
        lever, to_skip = int(choice.pick[0]), int(state.scratch.share[0] * choice.ties[0])
        while to_skip > 0:
            lever += 1
            to_skip -= choice.score[lever, 0] == choice.top[0]
        choice.pick[0] = lever


def break_all_ties(state: State) -> None:
    choice, to_skip = state.choice, state.scratch.weight_left
    for lane in range(state.lanes):
        to_skip[lane] = float(np.int32(state.scratch.share[lane] * choice.ties[lane]))
    for lever in range(state.levers):
        for lane in range(state.lanes):
            left, pick = to_skip[lane], choice.pick[lane]
            choice.pick[lane] = float(lever) if left >= 0.0 else pick
            to_skip[lane] = left - (1.0 if choice.score[lever, lane] == choice.top[lane] else 0.0)


def needs_tie_break(state: State, lane: int) -> bool:
    choice = state.choice
    return bool((choice.coin[lane] >= choice.explore_chance[lane]) & (choice.ties[lane] > 1.0))


def pick_by_softmax(state: State) -> None:
    choice, scratch = state.choice, state.scratch
    for lane in range(state.lanes):
        scratch.weight[lane] = 0.0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            # Measuring from the top keeps exp from overflowing.
            score, top = choice.score[lever, lane], choice.top[lane]
            choice.chance[lever, lane] = exp(0.0 if score == top else score - top)
    for lever in range(state.levers):
        for lane in range(state.lanes):
            scratch.weight[lane] += choice.chance[lever, lane]
    for lane in range(state.lanes):
        scratch.weight_left[lane] = scratch.share[lane] * scratch.weight[lane]
    for lever in range(state.levers):  # walk along the weights until the random share of them is used up
        for lane in range(state.lanes):
            weight, left, pick = choice.chance[lever, lane], scratch.weight_left[lane], choice.pick[lane]
            choice.pick[lane] = float(lever) if (left >= 0.0) & (weight > 0.0) else pick
            scratch.weight_left[lane] = left - weight
            exploration = choice.explore_chance[lane]
            share = (1.0 - exploration) / scratch.weight[lane]
            choice.chance[lever, lane] = weight * share + exploration / state.levers

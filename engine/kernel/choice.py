"""From a policy's scores to the lever that it pulls."""

from math import inf

from engine.kernel import luck
from engine.kernel.groups import pick_by_groups
from engine.kernel.lanes import bit_if, either, first_of, rest_of
from engine.kernel.luck import uniform_at
from engine.kernel.maths import exp, whole
from engine.kernel.state import State
from engine.kernel.top import contested, reaches_the_top


def toss(state: State, t: int) -> None:
    for lane in range(state.lanes):
        state.choice.coin[lane] = uniform_at(state.world.keys[luck.COIN, lane], t)


def share_of(state: State, t: int, lane: int) -> float:
    """The random number that picks among levers."""
    return uniform_at(state.world.keys[luck.PICK, lane], t)


def chance_of(state: State, softmax: bool, lever: int, lane: int) -> float:
    """That the latest choice fell on this lever, given its scores."""
    choice = state.choice
    if softmax:
        return float(choice.chance[lever, lane])
    exploration = min(1.0, max(0.0, choice.explore_chance[lane]))
    on_top = choice.score[lever, lane] == choice.top[lane]
    return float((1.0 - exploration) * on_top / choice.ties[lane] + exploration / state.levers)


def choose(state: State, t: int) -> None:
    """Settle each lane's pick. The top score has been found, unless the levers are in groups."""
    choice, learning = state.choice, t <= state.setup.frozen_after
    grouped, softmax = state.lanes > 1 and len(choice.group_top) > 0, state.setup.softmax
    exploring = 0
    for lane in range(state.lanes):
        exploring |= bit_if(choice.coin[lane] < choice.explore_chance[lane], lane)
    if contested(state) & ~exploring or (learning and (grouped or softmax)):
        for lane in range(state.lanes):
            state.scratch.share[lane] = share_of(state, t, lane)
        if learning and grouped:
            pick_by_groups(state, t)
        elif learning and softmax:
            pick_by_softmax(state)
        else:
            break_ties(state) if state.lanes > 1 else break_tie_alone(state)
    if state.lanes == 1:  # An infinite score means "I must try this one", which is exploring too.
        choice.exploring[0] = 1.0 if exploring or choice.top[0] == inf else 0.0
    while exploring:
        lane, exploring = first_of(exploring), rest_of(exploring)
        choice.pick[lane] = whole(share_of(state, t, lane) * state.levers)


def break_tie_alone(state: State) -> None:
    choice = state.choice
    lever, to_skip = int(choice.pick[0]), int(state.scratch.share[0] * choice.ties[0])
    while to_skip > 0:
        lever += 1
        to_skip -= choice.score[lever, 0] == choice.top[0]
    choice.pick[0] = lever


def break_ties(state: State) -> None:
    choice, to_skip = state.choice, state.scratch.weight_left
    for lane in range(state.lanes):
        to_skip[lane], choice.pick[lane] = whole(state.scratch.share[lane] * choice.ties[lane]), -1.0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            left = to_skip[lane]
            choice.pick[lane] += 1.0 if left >= 0.0 else 0.0
            to_skip[lane] = left - (1.0 if reaches_the_top(state, lever, lane) else 0.0)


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
            choice.pick[lane] = either((left >= 0.0) & (weight > 0.0), float(lever), pick)
            scratch.weight_left[lane] = left - weight
            exploration = choice.explore_chance[lane]
            share = (1.0 - exploration) / scratch.weight[lane]
            choice.chance[lever, lane] = weight * share + exploration / state.levers

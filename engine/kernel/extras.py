"""The steps that only some runs need: for visitors, late news, a regression and Beta-drawn means."""

from engine.kernel import luck
from engine.kernel.dice import Dice, beta, counter
from engine.kernel.luck import normal_quantile, place_of, uniform_at
from engine.kernel.machine import note_the_news
from engine.kernel.memory import clear, learn
from engine.kernel.post import collect, letters_left, open_letters, send
from engine.kernel.regression import predict
from engine.kernel.state import BETA, FIXED, NORMAL, State
from engine.kernel.visitors import find_visitors, meet, turn_to_wanted


def extras(state: State, t: int) -> bool:
    """After pull t is paid: whatever news is due, and then the next visitor. Pull 0 begins the run."""
    if t == 0:
        open_up(state)
    elif not follow_up(state, t):
        return False
    if len(state.setup.shares) + len(state.visitors.features) > 0:
        meet(state, t if t == state.setup.last_pull else t + 1)
    attend(state, t)
    return True


def open_up(state: State) -> None:
    memory, visitors = state.memory, state.visitors
    features, fixed = len(visitors.features), state.setup.draw == FIXED
    for row in range(state.levers * max(1, features)):
        lever, feature = divmod(row, max(1, features))
        for lane in range(state.lanes):
            draw = drawn(state, place_of(feature, lever), lane)
            if features:
                visitors.weights[row, lane] = state.setup.visitor_means[row] if fixed else draw
            elif state.setup.draw == BETA:
                state.world.mean[lever, lane] = draw
    clear(memory.model, state.lanes)
    clear(visitors.pulls, state.lanes)
    clear(visitors.won, state.lanes)
    for lane in range(state.lanes):
        memory.segment[lane] = memory.pulls[lane] = memory.heard[lane] = visitors.wanted[lane] = 0.0
        visitors.segment[lane] = visitors.served[lane] = 0.0
        for row in range(len(memory.inputs)):
            memory.inputs[row, lane] = 1.0
    state.post.planned[0] = -1


def drawn(state: State, place: int, lane: int) -> float:
    setup, key = state.setup, state.world.keys[luck.DEAL, lane]
    if setup.draw == BETA:
        draw = beta(Dice(key, place, False, counter()), setup.shape[0], setup.shape[1])
    else:
        draw = normal_quantile(uniform_at(key, place)) if setup.draw == NORMAL else uniform_at(key, place)
    return setup.shift + setup.scale * draw


def follow_up(state: State, t: int) -> bool:
    memory, visitors = state.memory, state.visitors
    for lane in range(state.lanes):
        visitors.served[lane] = visitors.segment[lane]
    if not state.setup.late and not hear(state, t, visitors.segment[0]):
        return False
    for lane in range(state.lanes):
        memory.pulls[lane] += 1.0
    return deliver(state, t) if state.setup.late else True


def deliver(state: State, t: int) -> bool:
    """Each reward goes to the memory of the visitor that it came from."""
    post, visitors = state.post, state.visitors
    send(state, t)
    collect(state, t)
    while letters_left(state):
        if len(state.setup.shares) + len(visitors.features) > 0:
            for lane in range(state.lanes):
                visitors.pull[lane] = max(1, post.opening[lane])
            find_visitors(state)
        if state.setup.apart:
            turn_to_wanted(state, False)
        open_letters(state)
        if state.lanes == 1:
            note_the_news(state)
        if not hear(state, t, visitors.wanted[0]):
            return False
    return True


def hear(state: State, t: int, first_lanes_segment: float) -> bool:
    memory = state.memory
    for lane in range(state.lanes):
        memory.heard[lane] += memory.fresh[lane]
    if state.lanes == 1:
        row = int(first_lanes_segment) * state.levers + int(memory.last_lever[0])
        state.visitors.pulls[row, 0] += 1.0
        state.visitors.won[row, 0] += memory.last_reward[0]
    return learn(state, t)


def attend(state: State, t: int) -> None:
    """Turn the policy's memory to the visitor who is waiting after pull t."""
    setup, memory, visitors = state.setup, state.memory, state.visitors
    if setup.apart:
        turn_to_wanted(state, t == 0)
        for lane in range(state.lanes):
            to_come = max(0, setup.horizon - t - 1) * setup.shares[int(visitors.segment[lane])]
            memory.horizon[lane] = memory.pulls[lane] + 1.0 + int(to_come)
    if setup.linear:
        predict(memory)

"""Ways to remember rewards. Each takes the latest pull of every lane into the policy's memory."""

from math import inf

from engine.kernel.state import COUNT, ESTIMATE, REMEMBERED, REWARD, TOTAL, State, latest_lever
from engine.kernel.view import Given


def sample_average(state: State, t: int, given: Given) -> None:
    """Q is the average of all the lever's rewards."""
    for lane in range(state.runs.shape[1]):
        add(state, latest_lever(state, lane), lane, 1.0, state.runs[REWARD, lane])
    count_remembered(state, 1.0)


def average_or_step(state: State, t: int, given: Given) -> None:
    """With a step, Q += step × (reward − Q), so that old rewards fade. Without, the average."""
    if given.step == 0.0:
        sample_average(state, t, given)
        return
    for lane in range(state.runs.shape[1]):
        lever, reward = latest_lever(state, lane), state.runs[REWARD, lane]
        old = state.cells[ESTIMATE, lever, lane]
        add(state, lever, lane, 1.0, reward)
        if old < inf:
            state.cells[ESTIMATE, lever, lane] = old + given.step * (reward - old)
    count_remembered(state, 1.0)


def sliding_window(state: State, t: int, given: Given) -> None:
    """Only the last `window` pulls count."""
    levers, rewards = state.recent_levers, state.recent_rewards
    ring, expired = len(rewards), t - int(given.window)
    if expired > 0:
        for lane in range(state.runs.shape[1]):
            add(state, int(levers[expired % ring, lane]), lane, -1.0, -rewards[expired % ring, lane])
        count_remembered(state, -1.0)
    # A ring shorter than the window holds only the first pulls: the later ones never expire.
    if t <= ring or ring >= given.window:
        for lane in range(state.runs.shape[1]):
            levers[t % ring, lane] = latest_lever(state, lane)
            rewards[t % ring, lane] = state.runs[REWARD, lane]
    sample_average(state, t, given)


def discounted(state: State, t: int, given: Given) -> None:
    """Every count and sum shrinks by `discount` at each pull."""
    _, levers, lanes = state.cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            state.cells[COUNT, lever, lane] *= given.discount
            state.cells[TOTAL, lever, lane] *= given.discount
    for lane in range(lanes):
        state.runs[REMEMBERED, lane] *= given.discount
    sample_average(state, t, given)


def count_remembered(state: State, pulls: float) -> None:
    for lane in range(state.runs.shape[1]):
        state.runs[REMEMBERED, lane] += pulls


def add(state: State, lever: int, lane: int, pulls: float, reward: float) -> None:
    count = state.cells[COUNT, lever, lane] + pulls
    total = state.cells[TOTAL, lever, lane] + reward
    state.cells[COUNT, lever, lane] = count
    state.cells[TOTAL, lever, lane] = total
    # Dividing afresh keeps equal records exactly equal, so that they tie.
    state.cells[ESTIMATE, lever, lane] = total / count if count > 0.0 else 0.0

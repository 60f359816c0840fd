"""Ways to remember rewards. Each takes the latest news of every lane that has some into the policy's memory."""

from math import inf
from typing import Any

from numpy.typing import NDArray

from engine.arrays import Floats
from engine.kernel.bounds import doubt_after
from engine.kernel.state import Memory, State, take
from engine.kernel.view import Given


def learn(state: State, t: int) -> bool:
    learning = state.setup.has_policy and t <= state.setup.frozen_after
    return take(state.steps.remember, state, t) if learning else True


def sample_average(memory: Memory, t: int, given: Given) -> None:
    """Q is the average of all the lever's rewards."""
    take_in_the_latest(memory)


def average_or_step(memory: Memory, t: int, given: Given) -> None:
    """With a step, Q += step × (reward − Q), so that old rewards fade. Without, the average."""
    if given.step == 0.0:
        take_in_the_latest(memory)
        return
    for lane in range(memory.lanes):
        if memory.in_step or memory.fresh[lane]:
            lever, reward = int(memory.last_lever[lane]), memory.last_reward[lane]
            old = memory.estimate[lever, lane]
            add(memory, lever, lane, 1.0, reward)
            if old < inf:
                memory.estimate[lever, lane] = old + given.step * (reward - old)
    count_remembered(memory, 1.0)


def sliding_window(memory: Memory, t: int, given: Given) -> None:
    """Only the last `window` rewards count."""
    if memory.in_step:
        for lane in range(memory.lanes):
            slide(memory, lane, t, 0, int(given.window))
    else:
        for lane in range(memory.lanes):
            if memory.fresh[lane]:
                slide(
                    memory,
                    lane,
                    int(memory.heard[lane]),
                    int(memory.segment[lane]) * memory.ring,
                    int(given.window),
                )
    take_in_the_latest(memory)


def slide(memory: Memory, lane: int, heard: int, first_row: int, window: int) -> None:
    levers, rewards, ring = memory.recent_levers, memory.recent_rewards, memory.ring
    oldest, newest = first_row + max(0, heard - window) % ring, first_row + heard % ring
    if heard > window:
        add(memory, int(levers[oldest, lane]), lane, -1.0, -rewards[oldest, lane])
        memory.remembered[lane] -= 1.0
    # A ring shorter than the window holds only the first pulls: the later ones never expire.
    if heard <= ring or ring >= window:
        levers[newest, lane], rewards[newest, lane] = int(memory.last_lever[lane]), memory.last_reward[lane]


def discounted(memory: Memory, t: int, given: Given) -> None:
    """Every count and sum shrinks by `discount` at each reward."""
    shrink(memory, memory.count, given.discount)
    shrink(memory, memory.total, given.discount)
    shrink(memory, memory.squares, given.discount)
    for lane in range(memory.lanes):
        memory.remembered[lane] *= given.discount if memory.fresh[lane] else 1.0
    take_in_the_latest(memory)


def shrink(memory: Memory, rows: Floats, discount: float) -> None:
    for row in range(len(rows)):
        for lane in range(memory.lanes):
            rows[row, lane] *= discount if memory.fresh[lane] else 1.0


def take_in_the_latest(memory: Memory) -> None:
    if memory.in_step and not len(memory.squares):
        for lane in range(memory.lanes):
            add_to_the_sums(memory, int(memory.last_lever[lane]), lane, 1.0, memory.last_reward[lane])
    else:
        for lane in range(memory.lanes):
            if memory.fresh[lane]:
                add(memory, int(memory.last_lever[lane]), lane, 1.0, memory.last_reward[lane])
    count_remembered(memory, 1.0)


def count_remembered(memory: Memory, pulls: float) -> None:
    for lane in range(memory.lanes):
        memory.remembered[lane] += pulls * memory.fresh[lane]


def add(memory: Memory, lever: int, lane: int, pulls: float, reward: float) -> None:
    """With -1 pulls, `reward` is the negative of one to take out."""
    add_to_the_sums(memory, lever, lane, pulls, reward)
    if len(memory.squares):
        memory.squares[lever, lane] += pulls * reward * reward
        memory.largest[lane] = max(memory.largest[lane], pulls * reward)


def add_to_the_sums(memory: Memory, lever: int, lane: int, pulls: float, reward: float) -> None:
    memory.count[lever, lane] = count = memory.count[lever, lane] + pulls
    memory.total[lever, lane] = total = memory.total[lever, lane] + reward
    # Dividing afresh keeps equal records exactly equal, so that they tie.
    memory.estimate[lever, lane] = total / count if pulls > 0.0 or count > 0.0 else 0.0
    if memory.keeps_doubts:
        memory.doubt[lever, lane] = doubt_after(count)


def forget(memory: Memory, lever: int, lane: int, first_estimate: float) -> None:
    memory.remembered[lane] -= memory.count[lever, lane]
    memory.count[lever, lane] = memory.total[lever, lane] = 0.0
    memory.estimate[lever, lane] = first_estimate
    for row in range(lever, len(memory.note), memory.levers):
        memory.note[row, lane] = 0.0
    if len(memory.squares):
        memory.squares[lever, lane] = 0.0


def clear(rows: NDArray[Any], lanes: int) -> None:
    for row in range(len(rows)):
        for lane in range(lanes):
            rows[row, lane] = 0

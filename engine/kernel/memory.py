"""Ways to remember rewards. Each takes the latest pull of every lane into the policy's memory."""

from math import inf

from engine.kernel.state import Memory
from engine.kernel.view import Given


def sample_average(memory: Memory, t: int, given: Given) -> None:
    """Q is the average of all the lever's rewards."""
    take_in_the_latest(memory)


def average_or_step(memory: Memory, t: int, given: Given) -> None:
    """With a step, Q += step × (reward − Q), so that old rewards fade. Without, the average."""
    if given.step == 0.0:
        take_in_the_latest(memory)
        return
    for lane in range(memory.lanes):
        lever, reward = int(memory.last_lever[lane]), memory.last_reward[lane]
        old = memory.estimate[lever, lane]
        add(memory, lever, lane, 1.0, reward)
        if old < inf:
            memory.estimate[lever, lane] = old + given.step * (reward - old)
    count_remembered(memory, 1.0)


def sliding_window(memory: Memory, t: int, given: Given) -> None:
    """Only the last `window` pulls count."""
    levers, rewards = memory.recent_levers, memory.recent_rewards
    ring, expired = len(rewards), t - int(given.window)
    if expired > 0:
        for lane in range(memory.lanes):
            add(memory, int(levers[expired % ring, lane]), lane, -1.0, -rewards[expired % ring, lane])
        count_remembered(memory, -1.0)
    # A ring shorter than the window holds only the first pulls: the later ones never expire.
    if t <= ring or ring >= given.window:
        for lane in range(memory.lanes):
            levers[t % ring, lane] = int(memory.last_lever[lane])
            rewards[t % ring, lane] = memory.last_reward[lane]
    take_in_the_latest(memory)


def discounted(memory: Memory, t: int, given: Given) -> None:
    """Every count and sum shrinks by `discount` at each pull."""
    for lever in range(memory.levers):
        for lane in range(memory.lanes):
            memory.count[lever, lane] *= given.discount
            memory.total[lever, lane] *= given.discount
    for lane in range(memory.lanes):
        memory.remembered[lane] *= given.discount
    take_in_the_latest(memory)


def take_in_the_latest(memory: Memory) -> None:
    for lane in range(memory.lanes):
        add(memory, int(memory.last_lever[lane]), lane, 1.0, memory.last_reward[lane])
    count_remembered(memory, 1.0)


def count_remembered(memory: Memory, pulls: float) -> None:
    for lane in range(memory.lanes):
        memory.remembered[lane] += pulls


def add(memory: Memory, lever: int, lane: int, pulls: float, reward: float) -> None:
    memory.count[lever, lane] = count = memory.count[lever, lane] + pulls
    memory.total[lever, lane] = total = memory.total[lever, lane] + reward
    # Dividing afresh keeps equal records exactly equal, so that they tie.
    memory.estimate[lever, lane] = total / count if count > 0.0 else 0.0

"""A memory for visitors' features x: for each lever, A = I + Σxxᵀ and b = Σ reward × x.

A lever's rows in `memory.model` are b, and then A⁻¹ − I, so that all begin at 0.
"""

from math import sqrt

from engine.kernel.memory import take_in_the_latest
from engine.kernel.state import Memory
from engine.kernel.view import Given


def regression(memory: Memory, t: int, given: Given) -> None:
    """Q is θ·x for the visitor at hand, with θ = A⁻¹b. The lever's `doubt` is √(xᵀA⁻¹x)."""
    take_in_the_latest(memory)
    for lane in range(memory.lanes):
        if memory.fresh[lane]:
            update(memory, int(memory.last_lever[lane]), lane)


def update(memory: Memory, lever: int, lane: int) -> None:
    """Sherman and Morrison: with v = A⁻¹x, A⁻¹ loses vvᵀ / (1 + x·v)."""
    x, v, model, size = memory.inputs, memory.product, memory.model, len(memory.inputs)
    first, divisor = lever * size * (size + 1), 1.0
    for i in range(size):
        product = x[i, lane]
        for j in range(size):
            product += model[first + size * (i + 1) + j, lane] * x[j, lane]
        v[i, lane], divisor = product, divisor + x[i, lane] * product
        model[first + i, lane] += memory.last_reward[lane] * x[i, lane]
    for i in range(size):
        share = v[i, lane] / divisor
        for j in range(size):
            model[first + size * (i + 1) + j, lane] -= share * v[j, lane]


def predict(memory: Memory) -> None:
    """With v = A⁻¹x, the estimate is b·v and the doubt √(x·v)."""
    x, v, model, size = memory.inputs, memory.product, memory.model, len(memory.inputs)
    for lever in range(memory.levers):
        first = lever * size * (size + 1)
        for lane in range(memory.lanes):
            memory.estimate[lever, lane] = memory.doubt[lever, lane] = 0.0
        for i in range(size):
            for lane in range(memory.lanes):
                v[0, lane] = x[i, lane]
            for j in range(size):
                for lane in range(memory.lanes):
                    v[0, lane] += model[first + size * (i + 1) + j, lane] * x[j, lane]
            for lane in range(memory.lanes):
                memory.estimate[lever, lane] += model[first + i, lane] * v[0, lane]
                memory.doubt[lever, lane] += x[i, lane] * v[0, lane]
        for lane in range(memory.lanes):
            memory.doubt[lever, lane] = sqrt(max(0.0, memory.doubt[lever, lane]))

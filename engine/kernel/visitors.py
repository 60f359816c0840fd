"""Who comes to the machine, what each lever pays them, and the policy's memory of their kind."""

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel.lanes import either
from engine.kernel.luck import place_of, uniform_at
from engine.kernel.machine import find_best_mean
from engine.kernel.state import State

SHELVED_BY_LANE = 7  # as in `turn_to_wanted`


def find_visitors(state: State) -> None:
    """Those of each lane's `pull`, as `wanted` and `memory.inputs`. One choice is all for the same visitor."""
    visitors, shares, left = state.visitors, state.setup.shares, state.scratch.weight_left
    for lane in range(state.lanes):
        visitors.pull[lane] = (
            visitors.pull[lane] - 0.5
        ) / state.setup.batch  # its whole part counts the choice
        left[lane], visitors.wanted[lane] = (
            uniform_at(state.world.keys[luck.VISIT, lane], int(visitors.pull[lane])),
            0.0,
        )
    for segment in range(len(shares) - 1):
        for lane in range(state.lanes):
            left[lane] -= shares[segment]
            visitors.wanted[lane] += either(left[lane] >= 0.0, 1.0, 0.0)
    for feature in range(len(visitors.features)):
        for lane in range(state.lanes):
            share = uniform_at(
                state.world.keys[luck.VISIT, lane], place_of(int(visitors.pull[lane]), feature)
            )
            state.memory.inputs[feature, lane] = 2.0 * share - 1.0


def meet(state: State, t: int) -> None:
    """The visitor of pull t walks up, and the levers' means become theirs."""
    setup, visitors, mean = state.setup, state.visitors, state.world.mean
    for lane in range(state.lanes):
        visitors.pull[lane] = t
    find_visitors(state)
    for lane in range(state.lanes):
        visitors.segment[lane] = visitors.wanted[lane]
    for segment in range(len(setup.shares)):
        for lever in range(state.levers):
            theirs = setup.visitor_means[segment * state.levers + lever]
            for lane in range(state.lanes):
                mean[lever, lane] = either(visitors.segment[lane] == segment, theirs, mean[lever, lane])
    features = len(visitors.features)
    for feature in range(features):
        for lane in range(state.lanes):
            visitors.features[feature, lane] = state.memory.inputs[feature, lane]
        for lever in range(state.levers):
            for lane in range(state.lanes):
                part = visitors.weights[lever * features + feature, lane] * visitors.features[feature, lane]
                mean[lever, lane] = either(feature > 0, mean[lever, lane], 0.0) + part
    find_best_mean(state)


def turn_to_wanted(state: State, blank: bool) -> None:
    """Shelve each lane's memory, and take down that of the wanted segment. A `blank` one goes on every shelf."""
    memory, row = state.memory, 0
    row = swap_rows(state, memory.estimate, row, blank)
    row = swap_rows(state, memory.count, row, blank)
    row = swap_rows(state, memory.total, row, blank)
    row = swap_rows(state, memory.note, row, blank)
    row = swap_rows(state, memory.squares, row, blank)
    row = swap_rows(state, memory.model, row, blank)
    row = swap(state, memory.remembered, row, blank)
    row = swap(state, memory.earned, row, blank)
    row = swap(state, memory.pulls, row, blank)
    row = swap(state, memory.heard, row, blank)
    row = swap(state, memory.largest, row, blank)
    row = swap(state, memory.last_lever, row, blank)
    swap(state, memory.last_reward, row, blank)
    for lane in range(state.lanes):
        memory.segment[lane] = state.visitors.wanted[lane]


def swap_rows(state: State, rows: Floats, first: int, blank: bool) -> int:
    """The shelves are [row × segment, lane]. Choosing instead of looking up lets the loops be vectorised."""
    shelves, segments = state.visitors.shelves, len(state.setup.shares)
    for row in range(len(rows)):
        for segment in range(segments):
            shelf = (first + row) * segments + segment
            for lane in range(state.lanes):
                mine = blank | (state.memory.segment[lane] == segment)
                shelves[shelf, lane] = either(mine, rows[row, lane], shelves[shelf, lane])
        for segment in range(segments):
            shelf = (first + row) * segments + segment
            for lane in range(state.lanes):
                rows[row, lane] = either(
                    state.visitors.wanted[lane] == segment, shelves[shelf, lane], rows[row, lane]
                )
    return first + len(rows)


def swap(state: State, values: Floats, row: int, blank: bool) -> int:
    shelves, first = state.visitors.shelves, row * len(state.setup.shares)
    for segment in range(len(state.setup.shares)):
        for lane in range(state.lanes):
            mine = blank | (state.memory.segment[lane] == segment)
            shelves[first + segment, lane] = either(mine, values[lane], shelves[first + segment, lane])
    for segment in range(len(state.setup.shares)):
        for lane in range(state.lanes):
            values[lane] = either(
                state.visitors.wanted[lane] == segment, shelves[first + segment, lane], values[lane]
            )
    return row + 1

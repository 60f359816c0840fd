"""The slot machine: its hidden means, how they move, and what a pull pays."""

from math import inf

from engine.kernel import luck
from engine.kernel import state as at
from engine.kernel.luck import normal_quantile, place_of, uniform_at
from engine.kernel.state import Setup, State


def deal_means(state: State, setup: Setup, first: int) -> None:
    _, levers, lanes = state.cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            draw = uniform_at(state.keys[luck.DEAL, lane], lever)
            if setup.draw == at.NORMAL:
                draw = normal_quantile(draw)
            fixed, drawn = state.levers[at.START_MEAN, lever], setup.shift + setup.scale * draw
            state.cells[at.MEAN, lever, lane] = fixed if setup.draw == at.FIXED else drawn
    for lane in range(min(lanes, len(state.truths) - first)):
        for lever in range(levers):
            state.cells[at.MEAN, lever, lane] = state.truths[first + lane, lever]


def move_means(state: State, setup: Setup, t: int) -> None:
    """Apply the drift and the changes that follow pull t."""
    cells, changes = state.cells, state.changes
    _, levers, lanes = cells.shape
    moved = t == 0
    if t > 0 and setup.drift > 0.0:
        moved = True
        low, high = (0.0, 1.0) if setup.win_lose else (-inf, inf)
        for lever in range(levers):
            for lane in range(lanes):
                step = normal_quantile(uniform_at(state.keys[luck.DRIFT, lane], place_of(t, lever)))
                mean = cells[at.MEAN, lever, lane] + setup.drift * step
                cells[at.MEAN, lever, lane] = min(high, max(low, mean))
    change = int(state.runs[at.NEXT_CHANGE, 0])
    while change < len(changes) and changes[change, 0] <= t:
        for lane in range(lanes):
            cells[at.MEAN, int(changes[change, 1]), lane] = changes[change, 2]
        moved, change = True, change + 1
        state.runs[at.NEXT_CHANGE, 0] = change
    if moved:
        find_best_mean(state)


def find_best_mean(state: State) -> None:
    _, levers, lanes = state.cells.shape
    for lane in range(lanes):
        state.runs[at.BEST_MEAN, lane] = -inf
    for lever in range(levers):
        for lane in range(lanes):
            best = max(state.runs[at.BEST_MEAN, lane], state.cells[at.MEAN, lever, lane])
            state.runs[at.BEST_MEAN, lane] = best


def pay(state: State, setup: Setup) -> None:
    """Pull each lane's LEVER and book the result."""
    cells, runs = state.cells, state.runs
    lanes = runs.shape[1]
    # Looking up is kept apart from the arithmetic, which can then be vectorised.
    for lane in range(lanes):
        lever = at.latest_lever(state, lane)
        runs[at.LUCK, lane] = cells[at.PULLS, lever, lane]
        runs[at.CHOSEN_MEAN, lane] = cells[at.MEAN, lever, lane]
        runs[at.WEIGHT, lane] = state.levers[at.NOISE, lever]
        cells[at.PULLS, lever, lane] += 1.0
    for lane in range(lanes):
        place = place_of(int(runs[at.LUCK, lane]), int(runs[at.LEVER, lane]))
        draw, mean = uniform_at(state.keys[luck.PAYOUT, lane], place), runs[at.CHOSEN_MEAN, lane]
        if setup.win_lose:
            reward = 1.0 if draw < mean else 0.0
        else:
            reward = mean + runs[at.WEIGHT, lane] * normal_quantile(draw)
        on_best = 1.0 if mean == runs[at.BEST_MEAN, lane] else 0.0
        runs[at.REWARD, lane] = reward
        runs[at.ON_BEST, lane] = on_best
        runs[at.EARNED, lane] += reward
        runs[at.BEST_PULLS, lane] += on_best
        runs[at.REGRET, lane] += runs[at.BEST_MEAN, lane] - mean
    if lanes == 1:  # only a run that is watched needs these
        lever = int(runs[at.LEVER, 0])
        cells[at.WON, lever, 0] += runs[at.REWARD, 0]
        cells[at.LAST_PAID, lever, 0] = runs[at.REWARD, 0]
        cells[at.EXPLORED, lever, 0] += runs[at.EXPLORING, 0]

"""From a policy's scores to the lever that it pulls."""

from math import inf, nan

from engine.kernel import luck
from engine.kernel import state as at
from engine.kernel.luck import uniform_at
from engine.kernel.maths import exp
from engine.kernel.rules import Rules
from engine.kernel.state import Setup, State
from engine.kernel.view import Given, lever_view, turn_view


def choose(rules: Rules, given: Given, state: State, setup: Setup, t: int) -> bool:
    """Fill in each lane's CHOICE. False if a score was not a number."""
    runs = state.runs
    _, levers, lanes = state.cells.shape
    frozen = t > setup.frozen_after
    if frozen:
        score_beliefs(rules, given, state, setup, t)
    elif not score_levers(rules, given, state, setup, t):
        return False
    for lane in range(lanes):
        chance = rules.exploration(turn_view(state, setup, t, lane), given)
        runs[at.EXPLORE_CHANCE, lane] = 0.0 if frozen else chance
        runs[at.COIN_TOSS, lane] = uniform_at(state.keys[luck.COIN, lane], t)
        runs[at.LUCK, lane] = uniform_at(state.keys[luck.PICK, lane], t)
    find_top(state)
    if rules.softmax and not frozen:
        pick_by_softmax(state)
    else:
        break_ties(state)
    for lane in range(lanes):
        exploring = runs[at.COIN_TOSS, lane] < runs[at.EXPLORE_CHANCE, lane]
        any_lever = float(int(runs[at.LUCK, lane] * levers))
        runs[at.CHOICE, lane] = any_lever if exploring else runs[at.CHOICE, lane]
        # An infinite score means "I must try this one", which is exploring too.
        runs[at.EXPLORING, lane] = 1.0 if exploring | (runs[at.TOP, lane] == inf) else 0.0
    return True


def score_levers(rules: Rules, given: Given, state: State, setup: Setup, t: int) -> bool:
    _, levers, lanes = state.cells.shape
    unfinished = 0
    for lever in range(levers):
        for lane in range(lanes):
            unfinished += not score_lever(rules, given, state, setup, t, lever, lane, True)
    if unfinished:
        for lever in range(levers):
            for lane in range(lanes):
                if not is_number(state.cells[at.SCORE, lever, lane]):
                    unfinished -= score_lever(rules, given, state, setup, t, lever, lane, False)
    return unfinished == 0


def score_lever(
    rules: Rules, given: Given, state: State, setup: Setup, t: int, lever: int, lane: int, hurried: bool
) -> bool:
    state.cells[at.SCORE, lever, lane] = 0.0  # the dice count their rolls here
    seen = lever_view(state, t, lever, lane, hurried)
    score = float(rules.score(seen, turn_view(state, setup, t, lane), given))
    score = score if is_number(state.cells[at.SCORE, lever, lane]) else nan
    state.cells[at.SCORE, lever, lane] = score
    return is_number(score)


def is_number(value: float) -> bool:
    return value >= -inf


def score_beliefs(rules: Rules, given: Given, state: State, setup: Setup, t: int) -> None:
    """A frozen policy takes the lever that it believes in most, among those it has tried."""
    _, levers, lanes = state.cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            seen = lever_view(state, t, lever, lane, False)
            belief = rules.belief(seen, turn_view(state, setup, t, lane), given)
            state.cells[at.SCORE, lever, lane] = belief if seen.pulls > 0.0 else -inf


def find_top(state: State) -> None:
    """The highest score, the first lever that has it, and how many have it."""
    runs = state.runs
    _, levers, lanes = state.cells.shape
    for lane in range(lanes):
        runs[at.TOP, lane], runs[at.TIES, lane], runs[at.CHOICE, lane] = -inf, 0.0, 0.0
    for lever in range(levers):
        for lane in range(lanes):
            score, top = state.cells[at.SCORE, lever, lane], runs[at.TOP, lane]
            ties, choice = runs[at.TIES, lane], runs[at.CHOICE, lane]
            runs[at.TIES, lane] = 1.0 if score > top else ties + (1.0 if score == top else 0.0)
            runs[at.CHOICE, lane] = float(lever) if score > top else choice
            runs[at.TOP, lane] = max(top, score)


def break_ties(state: State) -> None:
    runs = state.runs
    tied = 0
    for lane in range(runs.shape[1]):
        tied += needs_tie_break(state, lane)
    if not tied:
        return
    for lane in range(runs.shape[1]):
        if needs_tie_break(state, lane):
            lever, to_skip = int(runs[at.CHOICE, lane]), int(runs[at.LUCK, lane] * runs[at.TIES, lane])
            while to_skip > 0:
                lever += 1
                to_skip -= state.cells[at.SCORE, lever, lane] == runs[at.TOP, lane]
            runs[at.CHOICE, lane] = lever


def needs_tie_break(state: State, lane: int) -> bool:
    exploiting = state.runs[at.COIN_TOSS, lane] >= state.runs[at.EXPLORE_CHANCE, lane]
    return bool(exploiting & (state.runs[at.TIES, lane] > 1.0))


def pick_by_softmax(state: State) -> None:
    cells, runs = state.cells, state.runs
    _, levers, lanes = cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            # Measuring from the top keeps exp from overflowing.
            score, top = cells[at.SCORE, lever, lane], runs[at.TOP, lane]
            cells[at.CHANCE, lever, lane] = exp(0.0 if score == top else score - top)
    for lane in range(lanes):
        runs[at.WEIGHT, lane] = 0.0
    for lever in range(levers):
        for lane in range(lanes):
            runs[at.WEIGHT, lane] += cells[at.CHANCE, lever, lane]
    for lane in range(lanes):
        runs[at.LEFT, lane] = runs[at.LUCK, lane] * runs[at.WEIGHT, lane]
    for lever in range(levers):  # walk along the weights until the random share of them is used up
        for lane in range(lanes):
            weight, left = cells[at.CHANCE, lever, lane], runs[at.LEFT, lane]
            reached = (left >= 0.0) & (weight > 0.0)
            runs[at.CHOICE, lane] = float(lever) if reached else runs[at.CHOICE, lane]
            runs[at.LEFT, lane] = left - weight
            exploration = runs[at.EXPLORE_CHANCE, lane]
            share = (1.0 - exploration) / runs[at.WEIGHT, lane]
            cells[at.CHANCE, lever, lane] = weight * share + exploration / levers

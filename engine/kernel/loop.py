"""The step loop. Every screen and command pulls levers through `simulate`."""

from engine.kernel import luck, tally
from engine.kernel import state as at
from engine.kernel.choice import choose, find_top, score_beliefs
from engine.kernel.machine import deal_means, move_means, pay
from engine.kernel.rules import Rules
from engine.kernel.state import Setup, State
from engine.kernel.view import Given, Outcome, lever_view, turn_view


def simulate(rules: Rules, given: Given, state: State, setup: Setup) -> bool:
    """Make the pulls after `setup.start` up to `setup.stop`, for one block of lanes after another.

    Stops and returns False if a score is not a number.
    """
    lanes, runs, start = state.runs.shape[1], int(setup.runs), int(setup.start)
    for first in range(int(setup.runs_done), runs, lanes):
        used = min(lanes, runs - first)
        if start == 0:
            begin(state, setup, first)
        mark = 0
        while mark < len(state.marks) and state.marks[mark] <= start:
            mark += 1
        for t in range(start + 1, int(setup.stop) + 1):
            state.runs[at.NOW, 0] = t
            if not pull(rules, given, state, setup, t):
                return False
            if mark < len(state.marks) and state.marks[mark] == t:
                tally.sample_curves(state, mark, used, first == 0)
                mark += 1
            if t == tally.closing_start(setup):
                tally.note_early_pulls(state)
            if len(state.trace):
                for row in range(at.TRACED_ROWS):
                    state.trace[t - start - 1, row] = state.runs[row, 0]
        if state.finals.shape[1] and setup.stop == setup.horizon:
            score_beliefs(rules, given, state, setup, int(setup.stop))
            find_top(state)
            tally.record_finals(state, setup, first, used)
    return True


def begin(state: State, setup: Setup, first: int) -> None:
    _, levers, lanes = state.cells.shape
    first_run = int(setup.first_run) + first
    for stream in range(luck.STREAMS):
        for lane in range(lanes):
            run = int(setup.shared_run) if stream < setup.shared_streams else first_run + lane
            state.keys[stream, lane] = luck.stream_key(state.seed[0], run, stream)
    for row in range(at.CELL_ROWS):
        for lever in range(levers):
            for lane in range(lanes):
                state.cells[row, lever, lane] = setup.initial if row == at.ESTIMATE else 0.0
    for row in range(at.RUN_ROWS):
        for lane in range(lanes):
            state.runs[row, lane] = -1.0 if row == at.LEVER else 0.0
    deal_means(state, setup, first)
    move_means(state, setup, 0)


def pull(rules: Rules, given: Given, state: State, setup: Setup, t: int) -> bool:
    """Choose, be paid, learn; then the machine may change."""
    runs, batch = state.runs, int(setup.batch)
    choices = t - 1 if batch == 1 else (t - 1) // batch
    if choices * batch == t - 1:
        if not choose(rules, given, state, setup, t):
            return False
        for lane in range(runs.shape[1]):
            scripted = choices < len(state.script)
            runs[at.LEVER, lane] = state.script[choices] if scripted else runs[at.CHOICE, lane]
    pay(state, setup)
    if t <= setup.frozen_after:
        rules.memory(state, t, given)
        take_notes(rules, given, state, setup, t)
    if t != setup.last_pull:
        move_means(state, setup, t)
    return True


def take_notes(rules: Rules, given: Given, state: State, setup: Setup, t: int) -> None:
    cells, runs = state.cells, state.runs
    _, levers, lanes = cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            pulled, chance = runs[at.LEVER, lane] == lever, cells[at.CHANCE, lever, lane]
            seen, turn = lever_view(state, t, lever, lane, False), turn_view(state, setup, t, lane)
            outcome = Outcome(pulled, runs[at.REWARD, lane], chance)
            cells[at.NOTE, lever, lane] = rules.learn(seen, turn, outcome, given)

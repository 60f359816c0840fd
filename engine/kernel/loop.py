"""The step loop. Every screen and command pulls levers through `simulate`."""

from math import inf

from engine.kernel import luck, tally
from engine.kernel.choice import choose
from engine.kernel.machine import deal_means, move_means
from engine.kernel.memory import clear, learn
from engine.kernel.state import State, take


def simulate(state: State, first_run: int, runs_done: int, runs: int, start: int, stop: int) -> bool:
    """Make the pulls after `start` up to `stop`, for one block of lanes after another.

    Runs are counted from `first_run`. It stops and returns False if the policy goes wrong.
    """
    marks = state.tally.marks
    for first in range(runs_done, runs, state.lanes):
        used = min(state.lanes, runs - first)
        if start == 0:
            begin(state, first_run + first, first)
        mark = 0
        while mark < len(marks) and marks[mark] <= start:
            mark += 1
        closing = tally.closing_start(state)
        for t in range(start + 1, stop + 1):
            state.scratch.now[0] = t
            if not pull(state, t):
                return False
            if t != state.setup.last_pull:
                move_means(state, t)
            if mark < len(marks) and marks[mark] == t:
                tally.sample_curves(state, mark, used, first == 0)
                mark += 1
            if t == closing:
                tally.note_early_pulls(state)
            if t == state.setup.last_part_after:
                tally.note_early_rewards(state)
            if len(state.tally.trace):
                tally.trace_pull(state, t - start - 1)
        if len(state.tally.finals) and stop == state.setup.horizon:
            if not take(state.steps.believe, state, stop):
                return False
            tally.record_finals(state, first, used)
    return True


def begin(state: State, first_run: int, first: int) -> None:
    setup, world, memory = state.setup, state.world, state.memory
    for stream in range(luck.STREAMS):
        for lane in range(state.lanes):
            run = setup.shared_run if stream < setup.shared_streams else first_run + lane
            world.keys[stream, lane] = luck.stream_key(setup.seed[0], run, stream)
    for lever in range(state.levers):
        for lane in range(state.lanes):
            cell = lever, lane
            world.pulls[cell] = world.won[cell] = world.explored[cell] = world.last_paid[cell] = 0.0
            state.tally.early_pulls[cell] = 0.0
            memory.count[cell], memory.total[cell] = setup.seen_counts[lever], setup.seen_totals[lever]
            memory.estimate[cell] = setup.first_estimate
    clear(memory.note, state.lanes)
    clear(memory.squares, state.lanes)
    remembered = earned = 0.0
    for lever in range(state.levers):
        remembered, earned = remembered + setup.seen_counts[lever], earned + setup.seen_totals[lever]
    for lane in range(state.lanes):
        world.regret[lane] = world.best_pulls[lane] = world.next_change[lane] = 0.0
        world.reward[lane] = memory.last_reward[lane] = 0.0
        memory.remembered[lane], memory.earned[lane], world.earned[lane] = remembered, earned, earned
        state.tally.marked_earned[lane] = state.tally.marked_best_pulls[lane] = 0.0
        state.tally.early_earned[lane] = state.tally.early_best_pulls[lane] = 0.0
        memory.last_lever[lane] = world.lever[lane] = -1.0
        memory.fresh[lane], memory.largest[lane], memory.dice[lane] = 1.0, -inf, world.keys[luck.DICE, lane]
    deal_means(state, first)
    if setup.with_extras:
        take(state.steps.extras, state, 0)
    move_means(state, 0)


def pull(state: State, t: int) -> bool:
    """Choose, be paid, learn."""
    setup, steps = state.setup, state.steps
    turn = t - 1 if setup.batch == 1 else (t - 1) // setup.batch
    if turn * setup.batch == t - 1:
        if setup.has_policy:
            if not take(steps.score, state, t):
                return False
            choose(state, t)
        chosen = setup.choices[turn] if turn < len(setup.choices) else -1.0
        for lane in range(state.lanes):
            state.world.lever[lane] = chosen if chosen >= 0.0 else state.choice.pick[lane]
    take(steps.pay, state, t)
    return take(steps.extras, state, t) if setup.with_extras else learn(state, t)

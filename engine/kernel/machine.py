"""The slot machine: its hidden means, how they move, and what a pull pays."""

from math import inf

from engine.kernel import luck
from engine.kernel.lanes import bit_if, first_of, rest_of
from engine.kernel.luck import in_tail, normal_quantile, place_of, uniform_at
from engine.kernel.maths import whole
from engine.kernel.state import FIXED, NORMAL, State
from engine.kernel.view import FamilyRules


def deal_means(state: State, first: int) -> None:
    setup, world = state.setup, state.world
    for lever in range(state.levers):
        for lane in range(state.lanes):
            draw = uniform_at(world.keys[luck.DEAL, lane], lever)
            if setup.draw == NORMAL:
                draw = normal_quantile(draw)
            fixed, drawn = setup.start_means[lever], setup.shift + setup.scale * draw
            world.mean[lever, lane] = fixed if setup.draw == FIXED else drawn
    for lane in range(min(state.lanes, len(setup.truths) // state.levers - first)):
        for lever in range(state.levers):
            world.mean[lever, lane] = setup.truths[(first + lane) * state.levers + lever]


def move_means(state: State, t: int) -> None:
    """Apply the drift and the changes that follow pull t."""
    setup, world = state.setup, state.world
    moved = t == 0
    if t > 0 and setup.drift > 0.0:
        moved = True
        for lever in range(state.levers):
            highest = setup.noise[lever] if setup.capped_by_prize else setup.highest
            for lane in range(state.lanes):
                step = normal_quantile(uniform_at(world.keys[luck.DRIFT, lane], place_of(t, lever)))
                mean = world.mean[lever, lane] + setup.drift * step
                world.mean[lever, lane] = min(highest, max(setup.lowest, mean))
    change = int(world.next_change[0])
    while change < len(setup.changes) and setup.changes[change, 0] <= t:
        for lane in range(state.lanes):
            world.mean[int(setup.changes[change, 1]), lane] = setup.changes[change, 2]
        moved, change = True, change + 1
        world.next_change[0] = change
    if moved:
        find_best_mean(state)


def find_best_mean(state: State) -> None:
    world = state.world
    for lane in range(state.lanes):
        world.best_mean[lane] = -inf
    for lever in range(state.levers):
        for lane in range(state.lanes):
            world.best_mean[lane] = max(world.best_mean[lane], world.mean[lever, lane])


def pay(family: FamilyRules, state: State, t: int) -> bool:
    """Pull each lane's lever and book the result."""
    world, memory, scratch = state.world, state.memory, state.scratch
    # Looking up is kept apart from the arithmetic, which can then be vectorised.
    for lane in range(state.lanes):
        lever = int(world.lever[lane])
        scratch.pulls_before[lane] = world.pulls[lever, lane]
        world.chosen_mean[lane] = world.mean[lever, lane]
        world.pulls[lever, lane] += 1.0
    for lane in range(state.lanes):
        scratch.noise[lane] = state.setup.noise[int(world.lever[lane]) if state.setup.uneven_noise else 0]
    for lane in range(state.lanes):
        place = place_of(whole(scratch.pulls_before[lane]), whole(world.lever[lane]))
        scratch.share[lane] = uniform_at(world.keys[luck.PAYOUT, lane], place)
    draw_rewards(family, state)
    for lane in range(state.lanes):
        mean = world.chosen_mean[lane]
        world.on_best[lane] = on_best = 1.0 if mean == world.best_mean[lane] else 0.0
        world.earned[lane] += world.reward[lane]
        world.best_pulls[lane] += on_best
        world.regret[lane] += world.best_mean[lane] - mean
    if not state.setup.late:
        for lane in range(state.lanes):
            memory.last_lever[lane], memory.last_reward[lane] = world.lever[lane], world.reward[lane]
            memory.earned[lane] += world.reward[lane]
    if state.lanes == 1:  # only a run that is watched needs these
        world.explored[int(world.lever[0]), 0] += state.choice.exploring[0]
        if not state.setup.late:
            note_the_news(state)
    return True


def draw_rewards(family: FamilyRules, state: State) -> None:
    world, scratch, slow = state.world, state.scratch, 0
    for lane in range(state.lanes):
        share, mean = scratch.share[lane], world.chosen_mean[lane]
        if family.resamples:
            world.reward[lane] = resample(state, int(world.lever[lane]), share, mean)
        elif family.has_tails:
            world.reward[lane] = family.central_payout(share, mean, scratch.noise[lane])
            slow |= bit_if(in_tail(share), lane)
        else:
            world.reward[lane] = family.payout(share, mean, scratch.noise[lane])
    while slow:
        lane, slow = first_of(slow), rest_of(slow)
        world.reward[lane] = family.payout(scratch.share[lane], world.chosen_mean[lane], scratch.noise[lane])


def note_the_news(state: State) -> None:
    lever, reward = int(state.memory.last_lever[0]), state.memory.last_reward[0]
    state.world.won[lever, 0] += reward
    state.world.last_paid[lever, 0] = reward


def resample(state: State, lever: int, share: float, mean: float) -> float:
    """One of the lever's observations, moved if its mean is no longer theirs."""
    setup = state.setup
    first, usual = setup.first_outcome[lever], setup.outcome_means[lever]
    row = setup.guide[first + int(share * (setup.first_outcome[lever + 1] - first))]
    while setup.outcomes[row, 1] < share:
        row += 1
    amount = setup.outcomes[row, 0]
    return float(amount * (mean / usual) if setup.outcomes_scale else amount + (mean - usual))

"""Statistics over many runs, gathered as they go so that no pull needs to be kept."""

from engine.kernel.state import CURVES, State

# A run is stuck if one wrong lever takes this share of the closing stretch of its pulls.
STUCK_SHARE, CLOSING_STRETCH = 0.75, 0.2
CURVE_COUNT = len(CURVES)


def sample_curves(state: State, mark: int, lanes: int, first_block: bool) -> None:
    """Add these lanes to every curve, in the order of CURVES. Reward and best pulls are averaged since the last mark."""
    tally, samples = state.tally, state.tally.samples
    per_pull = 1.0 / (tally.marks[mark] - (tally.marks[mark - 1] if mark > 0 else 0.0))
    for lane in range(state.lanes):
        earned, best_pulls = state.memory.earned[lane], state.world.best_pulls[lane]
        samples[0, lane] = state.world.regret[lane]
        samples[1, lane] = (earned - tally.marked_earned[lane]) * per_pull
        samples[2, lane] = (best_pulls - tally.marked_best_pulls[lane]) * per_pull
        samples[3, lane] = state.choice.pick[lane] == state.memory.last_lever[lane]
        tally.marked_earned[lane], tally.marked_best_pulls[lane] = earned, best_pulls
    if first_block:
        for curve in range(CURVE_COUNT):
            tally.origins[mark, curve] = samples[curve, 0]
    for lane in range(lanes):
        for curve in range(CURVE_COUNT):
            offset = samples[curve, lane] - tally.origins[mark, curve]
            tally.sums[mark, curve] += offset
            tally.squares[mark, curve] += offset * offset


def closing_start(state: State) -> int:
    return int(state.setup.horizon * (1.0 - CLOSING_STRETCH))


def note_early_pulls(state: State) -> None:
    for lever in range(state.levers):
        for lane in range(state.lanes):
            state.tally.early_pulls[lever, lane] = state.world.pulls[lever, lane]


def record_finals(state: State, first: int, lanes: int) -> None:
    """In the order of FINALS. The scores must hold the policy's final beliefs."""
    world, choice, finals = state.world, state.choice, state.tally.finals
    stuck_pulls = STUCK_SHARE * (state.setup.horizon - closing_start(state))
    for lane in range(lanes):
        stuck, named_best, run = False, 0.0, first + lane
        for lever in range(state.levers):
            best = world.mean[lever, lane] == world.best_mean[lane]
            closing = world.pulls[lever, lane] - state.tally.early_pulls[lever, lane]
            stuck |= (closing >= stuck_pulls) & (not best)
            named_best += (choice.score[lever, lane] == choice.top[lane]) & best
        finals[run, 0] = world.regret[lane]
        finals[run, 1] = state.memory.earned[lane]
        finals[run, 2] = world.on_best[lane]
        finals[run, 3] = stuck
        finals[run, 4] = named_best / max(1.0, choice.ties[lane])


def trace_pull(state: State, row: int) -> None:
    """In the order of TRACED."""
    world, memory, trace = state.world, state.memory, state.tally.trace
    trace[row, 0] = memory.last_lever[0]
    trace[row, 1] = memory.last_reward[0]
    trace[row, 2] = world.chosen_mean[0]
    trace[row, 3] = state.choice.exploring[0]
    trace[row, 4] = world.on_best[0]
    trace[row, 5] = world.regret[0]
    trace[row, 6] = memory.earned[0]
    trace[row, 7] = world.best_pulls[0]

"""Statistics over many runs, gathered as they go so that no pull needs to be kept."""

from engine.kernel.state import CURVES, FIXED, State

# A run is stuck if one wrong lever takes this share of the closing stretch of its pulls.
# With visitors, all pulls that are wrong for their visitor count together.
STUCK_SHARE, CLOSING_STRETCH = 0.75, 0.2
CURVE_COUNT = len(CURVES)


def sample_curves(state: State, mark: int, lanes: int, first_block: bool) -> None:
    """Add these lanes to every curve, in the order of CURVES. Reward and best pulls are averaged since the last mark."""
    tally, samples = state.tally, state.tally.samples
    per_pull = 1.0 / (tally.marks[mark] - (tally.marks[mark - 1] if mark > 0 else 0.0))
    for lane in range(state.lanes):
        earned, best_pulls = state.world.earned[lane], state.world.best_pulls[lane]
        samples[0, lane] = state.world.regret[lane]
        samples[1, lane] = (earned - tally.marked_earned[lane]) * per_pull
        samples[2, lane] = (best_pulls - tally.marked_best_pulls[lane]) * per_pull
        samples[3, lane] = state.choice.pick[lane] == state.world.lever[lane]
        tally.marked_earned[lane], tally.marked_best_pulls[lane] = earned, best_pulls
    if first_block:
        for curve in range(CURVE_COUNT):
            tally.origins[mark, curve] = samples[curve, 0]
    for lane in range(lanes):
        for curve in range(CURVE_COUNT):
            offset = samples[curve, lane] - tally.origins[mark, curve]
            tally.sums[mark, curve] += offset
            tally.squares[mark, curve] += offset * offset
    if len(tally.lever_pulls):
        sample_levers(state, mark, lanes)


def sample_levers(state: State, mark: int, lanes: int) -> None:
    """Drawn levers count by the rank that they have now, as their numbers mean nothing."""
    world, by_rank = state.world, state.setup.draw != FIXED and not len(state.visitors.features)
    for lane in range(lanes):
        for lever in range(state.levers):
            rank, mean = 0, world.mean[lever, lane]
            for other in range(state.levers if by_rank else 0):
                rank += (world.mean[other, lane] > mean) | (
                    (world.mean[other, lane] == mean) & (other < lever)
                )
            place = mark * state.levers + (rank if by_rank else lever)
            state.tally.lever_pulls[place] += world.pulls[lever, lane] - state.tally.marked_pulls[
                lever, lane
            ] * (mark > 0)
            state.tally.marked_pulls[lever, lane] = world.pulls[lever, lane]


def closing_start(state: State) -> int:
    return int(state.setup.horizon * (1.0 - CLOSING_STRETCH))


def note_early_pulls(state: State) -> None:
    for lever in range(state.levers):
        for lane in range(state.lanes):
            state.tally.early_pulls[lever, lane] = state.world.pulls[lever, lane]
    for lane in range(state.lanes):
        state.tally.early_best_pulls[lane] = state.world.best_pulls[lane]


def note_early_rewards(state: State) -> None:
    for lane in range(state.lanes):
        state.tally.early_earned[lane] = state.world.earned[lane]


def record_finals(state: State, first: int, lanes: int) -> None:
    """In the order of FINALS. The scores must hold the policy's final beliefs."""
    world, choice, finals = state.world, state.choice, state.tally.finals
    stretch = state.setup.horizon - closing_start(state)
    stuck_pulls = STUCK_SHARE * stretch
    for lane in range(lanes):
        stuck, named_best, run = False, 0.0, first + lane
        for lever in range(state.levers):
            best = world.mean[lever, lane] == world.best_mean[lane]
            closing = world.pulls[lever, lane] - state.tally.early_pulls[lever, lane]
            stuck |= (closing >= stuck_pulls) & (not best)
            named_best += (choice.score[lever, lane] == choice.top[lane]) & best
        if len(state.setup.shares) or len(state.visitors.features):
            stuck = stretch - (world.best_pulls[lane] - state.tally.early_best_pulls[lane]) >= stuck_pulls
        late = world.earned[lane] - state.tally.early_earned[lane]
        finals[run, 5] = late / (state.setup.horizon - state.setup.last_part_after)
        finals[run, 0] = world.regret[lane]
        finals[run, 1] = world.earned[lane]
        finals[run, 2] = world.on_best[lane]
        finals[run, 3] = stuck
        finals[run, 4] = named_best / max(1.0, choice.ties[lane])


def trace_pull(state: State, row: int) -> None:
    """In the order of TRACED."""
    world, trace = state.world, state.tally.trace
    trace[row, 0] = world.lever[0]
    trace[row, 1] = world.reward[0]
    trace[row, 2] = world.chosen_mean[0]
    trace[row, 3] = state.choice.exploring[0]
    trace[row, 4] = world.on_best[0]
    trace[row, 5] = world.regret[0]
    trace[row, 6] = world.earned[0]
    trace[row, 7] = world.best_pulls[0]
    trace[row, 8] = state.visitors.served[0]
    trace[row, 9] = state.post.due[0] if state.setup.late else state.scratch.now[0]

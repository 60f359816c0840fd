"""Statistics over many runs, gathered as they go so that no pull needs to be kept."""

from engine.kernel import state as at
from engine.kernel.state import Setup, State

# A run is stuck if one wrong lever takes this share of the closing stretch of its pulls.
STUCK_SHARE, CLOSING_STRETCH = 0.75, 0.2


def sample_curves(state: State, mark: int, lanes: int, first_block: bool) -> None:
    """Add these lanes to every curve. Reward and best pulls are averaged since the last mark."""
    runs, curves = state.runs, state.curves
    per_pull = 1.0 / (state.marks[mark] - (state.marks[mark - 1] if mark > 0 else 0.0))
    for lane in range(runs.shape[1]):
        earned, best_pulls = runs[at.EARNED, lane], runs[at.BEST_PULLS, lane]
        runs[at.SAMPLES + at.REGRET_CURVE, lane] = runs[at.REGRET, lane]
        runs[at.SAMPLES + at.REWARD_CURVE, lane] = (earned - runs[at.MARKED_EARNED, lane]) * per_pull
        runs[at.SAMPLES + at.BEST_CURVE, lane] = (best_pulls - runs[at.MARKED_BEST_PULLS, lane]) * per_pull
        runs[at.SAMPLES + at.AGREEMENT_CURVE, lane] = runs[at.CHOICE, lane] == runs[at.LEVER, lane]
        runs[at.MARKED_EARNED, lane], runs[at.MARKED_BEST_PULLS, lane] = earned, best_pulls
    if first_block:
        for curve in range(at.CURVES):
            curves[mark, at.ORIGIN, curve] = runs[at.SAMPLES + curve, 0]
    for lane in range(lanes):
        for curve in range(at.CURVES):
            offset = runs[at.SAMPLES + curve, lane] - curves[mark, at.ORIGIN, curve]
            curves[mark, at.SUM, curve] += offset
            curves[mark, at.SQUARES, curve] += offset * offset


def closing_start(setup: Setup) -> int:
    return int(setup.horizon * (1.0 - CLOSING_STRETCH))


def note_early_pulls(state: State) -> None:
    _, levers, lanes = state.cells.shape
    for lever in range(levers):
        for lane in range(lanes):
            state.cells[at.EARLY_PULLS, lever, lane] = state.cells[at.PULLS, lever, lane]


def record_finals(state: State, setup: Setup, first: int, lanes: int) -> None:
    """SCORE, TOP and TIES must hold the policy's final beliefs."""
    cells, runs, finals = state.cells, state.runs, state.finals
    stuck_pulls = STUCK_SHARE * (setup.horizon - closing_start(setup))
    for lane in range(lanes):
        stuck, named_best = False, 0.0
        for lever in range(cells.shape[1]):
            closing = cells[at.PULLS, lever, lane] - cells[at.EARLY_PULLS, lever, lane]
            stuck |= (closing >= stuck_pulls) & (cells[at.MEAN, lever, lane] < runs[at.BEST_MEAN, lane])
            named = cells[at.SCORE, lever, lane] == runs[at.TOP, lane]
            named_best += named & (cells[at.MEAN, lever, lane] == runs[at.BEST_MEAN, lane])
        finals[at.FINAL_NAMES_BEST, first + lane] = named_best / max(1.0, runs[at.TIES, lane])
        finals[at.FINAL_REGRET, first + lane] = runs[at.REGRET, lane]
        finals[at.FINAL_REWARD, first + lane] = runs[at.EARNED, lane]
        finals[at.FINAL_ON_BEST, first + lane] = runs[at.ON_BEST, lane]
        finals[at.FINAL_STUCK, first + lane] = stuck

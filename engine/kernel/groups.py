"""The choice among many levers whose scores are steady: only the group of the one last pulled is read again."""

from math import inf

from engine.kernel.state import State

GROUP = 16  # levers


def pick_by_groups(state: State, t: int) -> None:
    """As `find_top` and `break_ties` would."""
    choice, groups, to_skip = state.choice, len(state.choice.group_top), state.scratch.weight_left
    for lane in range(state.lanes):
        last = int(state.memory.last_lever[lane]) // GROUP
        for group in range(0 if t == 1 else last, groups if t == 1 else last + 1):
            read_group(state, group, lane)
    for lane in range(state.lanes):
        choice.top[lane], choice.ties[lane] = -inf, 0.0
    for group in range(groups):
        for lane in range(state.lanes):
            score, top = choice.group_top[group, lane], choice.top[lane]
            more, ties = choice.group_ties[group, lane], choice.ties[lane]
            choice.ties[lane] = more if score > top else ties + (more if score == top else 0.0)
            choice.top[lane] = score if score > top else top
    for lane in range(state.lanes):
        to_skip[lane], choice.pick[lane] = float(int(state.scratch.share[lane] * choice.ties[lane])), 0.0
    for group in range(groups):  # step past each group that has too few of the tied levers
        for lane in range(state.lanes):
            tied = (
                choice.group_ties[group, lane] if choice.group_top[group, lane] == choice.top[lane] else 0.0
            )
            past = (choice.pick[lane] == group * GROUP) & (to_skip[lane] >= tied)
            choice.pick[lane] += GROUP if past else 0.0
            to_skip[lane] -= tied if past else 0.0
    for lane in range(state.lanes):
        lever, left = int(choice.pick[lane]) - 1, int(to_skip[lane])
        while left >= 0:
            lever += 1
            left -= choice.score[lever, lane] == choice.top[lane]
        choice.pick[lane] = lever


def read_group(state: State, group: int, lane: int) -> None:
    score, top, ties = state.choice.score, -inf, 0
    first, end = group * GROUP, min((group + 1) * GROUP, state.levers)
    for lever in range(first, end):
        top = score[lever, lane] if score[lever, lane] > top else top
    for lever in range(first, end):
        ties += score[lever, lane] == top
    state.choice.group_top[group, lane], state.choice.group_ties[group, lane] = top, ties

"""The steps of a pull that call a policy's rules."""

from math import inf, nan

from engine.kernel import luck
from engine.kernel.dice import Dice, counter
from engine.kernel.rules import Rules
from engine.kernel.state import State
from engine.kernel.view import FamilyRules, Given, Lever, Outcome, Turn


def score(rules: Rules, family: FamilyRules, given: Given, state: State, t: int) -> bool:
    """Score every lever, and set the chance of exploring. False if a score is not a number."""
    frozen = t > state.setup.frozen_after
    for lane in range(state.lanes):
        chance = rules.exploration(turn_view(family, state, t, lane), given)
        state.choice.explore_chance[lane] = 0.0 if frozen else chance
    if frozen:
        return believe(rules, family, given, state, t)
    unfinished = 0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            unfinished += not score_lever(rules, family, given, state, t, lever, lane, True)
    if unfinished:
        for lever in range(state.levers):
            for lane in range(state.lanes):
                if not is_number(state.choice.score[lever, lane]):
                    unfinished -= score_lever(rules, family, given, state, t, lever, lane, False)
    return unfinished == 0


def score_lever(
    rules: Rules,
    family: FamilyRules,
    given: Given,
    state: State,
    t: int,
    lever: int,
    lane: int,
    hurried: bool,
) -> bool:
    rolls = counter()
    seen = lever_view(state, t, lever, lane, hurried, rolls)
    value = 1.0 * rules.score(seen, turn_view(family, state, t, lane), given)
    state.choice.score[lever, lane] = value = value if is_number(rolls[0]) else nan
    return is_number(value)


def is_number(value: float) -> bool:
    return value >= -inf


def believe(rules: Rules, family: FamilyRules, given: Given, state: State, t: int) -> bool:
    """Score the levers as a frozen policy does: by its belief, among those it has tried."""
    for lever in range(state.levers):
        for lane in range(state.lanes):
            seen = lever_view(state, t, lever, lane, False, counter())
            belief = rules.belief(seen, turn_view(family, state, t, lane), given)
            state.choice.score[lever, lane] = belief if seen.pulls > 0.0 else -inf
    return True


def remember(rules: Rules, family: FamilyRules, given: Given, state: State, t: int) -> bool:
    rules.memory(state.memory, t, given)
    return take_notes(rules, family, given, state, t)


def take_notes(rules: Rules, family: FamilyRules, given: Given, state: State, t: int) -> bool:
    memory, choice = state.memory, state.choice
    for lever in range(state.levers):
        for lane in range(state.lanes):
            if rules.softmax:
                chance = choice.chance[lever, lane]
            else:
                exploration, on_top = (
                    choice.explore_chance[lane],
                    choice.score[lever, lane] == choice.top[lane],
                )
                exploration = min(1.0, max(0.0, exploration))
                chance = (1.0 - exploration) * on_top / choice.ties[lane] + exploration / state.levers
            outcome = Outcome(memory.last_lever[lane] == lever, memory.last_reward[lane], chance)
            seen = lever_view(state, t, lever, lane, False, counter())
            memory.note[lever, lane] = rules.learn(seen, turn_view(family, state, t, lane), outcome, given)
    return True


def lever_view(state: State, t: int, lever: int, lane: int, hurried: bool, rolls: list[float]) -> Lever:
    memory = state.memory
    return Lever(
        lever,
        memory.count[lever, lane],
        memory.total[lever, lane],
        memory.estimate[lever, lane],
        memory.note[lever, lane],
        state.setup.noise[lever],
        Dice(state.world.keys[luck.DICE, lane], luck.place_of(t, lever), hurried, rolls),
    )


def turn_view(family: FamilyRules, state: State, t: int, lane: int) -> Turn:
    setup, memory = state.setup, state.memory
    return Turn(
        t,
        state.levers,
        float(setup.horizon),
        float(setup.batch),
        setup.win_lose,
        memory.earned[lane],
        memory.remembered[lane],
        memory.last_lever[lane],
        memory.last_reward[lane],
        state.table,
        family,
    )

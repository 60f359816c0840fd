"""The steps of a pull that call a policy's rules."""

from math import inf, nan

from engine.kernel.choice import chance_of
from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.memory import forget
from engine.kernel.rules import Rules
from engine.kernel.state import State
from engine.kernel.view import FamilyRules, Outcome, Turn, lever_view


def score(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """Score every lever, and set the chance of exploring. False if a score is not a number."""
    frozen, apart = t > state.setup.frozen_after, state.setup.apart
    if frozen:
        for lane in range(state.lanes):
            state.choice.explore_chance[lane] = 0.0
        return believe(rules, family, given, state, t)
    survey(rules, family, given, state, t)
    for lane in range(state.lanes):
        turn = turn_view(rules, family, state, t, lane, apart)
        state.choice.explore_chance[lane] = rules.exploration(turn, given.of(state, 0))
    # Where all lanes have one t, whatever follows from it alone is worked out once.
    if apart:
        unfinished = score_in_a_hurry(rules, family, given, state, t, True)
    else:
        unfinished = score_in_a_hurry(rules, family, given, state, t, False)
    if unfinished:
        for lever in range(state.levers):
            for lane in range(state.lanes):
                if not is_number(state.choice.score[lever, lane]):
                    turn = turn_view(rules, family, state, t, lane, apart)
                    unfinished -= score_lever(rules, given, state, turn, lever, False)
    return unfinished == 0


def survey(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> None:
    for lane in range(state.lanes):
        turn = turn_view(rules, family, state, t, lane, state.setup.apart)
        state.choice.overview[lane] = 1.0 * rules.survey(turn, given.of(state, 0))


def score_in_a_hurry(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, apart: bool
) -> int:
    unfinished = 0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            turn = turn_view(rules, family, state, t, lane, apart)
            unfinished += not score_lever(rules, given, state, turn, lever, True)
    return unfinished


def score_lever(rules: Rules, given: Givens, state: State, turn: Turn, lever: int, hurried: bool) -> bool:
    rolls = counter()
    seen = lever_view(rules, state.memory, turn.pull, lever, turn.lane, hurried, rolls)
    value = 1.0 * rules.score(seen, turn, given.of(state, lever))
    state.choice.score[lever, turn.lane] = value = value if is_number(rolls[0]) else nan
    return is_number(value)


def is_number(value: float) -> bool:
    return value >= -inf


def believe(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """Score the levers as a frozen policy does: by its belief, among those it has tried."""
    for lever in range(state.levers):
        for lane in range(state.lanes):
            seen = lever_view(rules, state.memory, t, lever, lane, False, counter())
            turn = turn_view(rules, family, state, t, lane, state.setup.apart)
            belief = rules.belief(seen, turn, given.of(state, lever))
            state.choice.score[lever, lane] = belief if seen.pulls > 0.0 else -inf
    return True


def remember(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    rules.memory(state.memory, t, given.of(state, 0))
    return take_notes(rules, family, given, state, t) if rules.takes_notes else True


def take_notes(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    if state.memory.in_step:
        take_notes_in(rules, family, given, state, t, True)
    else:
        take_notes_in(rules, family, given, state, t, False)
    return True


def take_notes_in(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, in_step: bool
) -> None:
    memory, late, apart = state.memory, state.setup.late and not in_step, state.setup.apart and not in_step
    for lever in range(state.levers):
        for lane in range(state.lanes):
            if in_step or memory.fresh[lane]:
                chance = (
                    state.post.opened_chances[lever, lane]
                    if late
                    else chance_of(state, rules.softmax, lever, lane)
                )
                outcome = Outcome(memory.last_lever[lane] == lever, memory.last_reward[lane], chance)
                turn, mine = turn_view(rules, family, state, t, lane, apart), given.of(state, lever)
                seen = lever_view(rules, memory, t, lever, lane, False, counter())
                rules.write_note(memory, lever, lane, rules.learn(seen, turn, outcome, mine))
                if rules.forget(lever_view(rules, memory, t, lever, lane, False, counter()), turn, mine):
                    forget(memory, lever, lane, state.setup.first_estimate)


def turn_view(rules: Rules, family: FamilyRules, state: State, t: int, lane: int, apart: bool) -> Turn:
    setup, memory = state.setup, state.memory
    return Turn(
        int(memory.pulls[lane]) + 1 if apart else t,
        state.levers,
        memory.horizon[lane] if apart else float(setup.horizon),
        float(setup.batch),
        setup.win_lose,
        memory.earned[lane],
        memory.remembered[lane],
        memory.last_lever[lane],
        memory.last_reward[lane],
        state.table,
        family,
        state.choice.coin[lane],
        state.choice.overview[lane],
        setup.late,
        len(state.visitors.features),
        memory,
        rules,
        lane,
        t,
    )

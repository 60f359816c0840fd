"""The steps of a pull that call a policy's rules."""

from math import inf

from engine.kernel.choice import chance_of, toss
from engine.kernel.contest import score_within_bounds
from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.memory import forget
from engine.kernel.rules import Rules
from engine.kernel.scoring import all_scored, finish, is_number, score_lever, turn_view, without_a_score
from engine.kernel.shortcuts import score_rising, score_the_last
from engine.kernel.state import State, take
from engine.kernel.top import clear_the_top, contested, find_top, raise_to
from engine.kernel.view import FamilyRules, Outcome, lever_view


def score(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """Score the levers, find the top, and set the chance of exploring. False if a score is not a number."""
    frozen, apart = t > state.setup.frozen_after, state.setup.apart
    if rules.has_bounds and state.lanes > 1 and not (frozen or apart):
        return score_within_bounds(rules, family, given, state, t)
    toss(state, t)
    if frozen:
        for lane in range(state.lanes):
            state.choice.explore_chance[lane] = 0.0
        return believe(rules, family, given, state, t)
    survey(rules, family, given, state, t)
    for lane in range(state.lanes):
        turn = turn_view(rules, family, state, t, lane, apart)
        state.choice.explore_chance[lane] = rules.exploration(turn, given.of(state, 0))
    if rules.steady and len(state.choice.group_top) and t > 1:
        return score_the_last(rules, family, given, state, t)
    if rules.rising and len(state.choice.ceiling):
        return score_rising(rules, family, given, state, t)
    # Where all lanes have one t, whatever follows from it alone is worked out once.
    if apart:
        score_in_a_hurry(rules, family, given, state, t, True)
    else:
        score_in_a_hurry(rules, family, given, state, t, False)
    take(state.steps.count_the_top, state, t)
    if not contested(state) or all_scored(state):
        return True
    for lever in range(state.levers):
        if not finish(rules, family, given, state, t, lever, without_a_score(state, lever)):
            return False
    return find_top(state, t)


def survey(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> None:
    for lane in range(state.lanes):
        turn = turn_view(rules, family, state, t, lane, state.setup.apart)
        state.choice.overview[lane] = 1.0 * rules.survey(turn, given.of(state, 0))


def score_in_a_hurry(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, apart: bool
) -> None:
    clear_the_top(state)
    for lever in range(state.levers):
        for lane in range(state.lanes):
            score_lever(rules, given, state, turn_view(rules, family, state, t, lane, apart), lever, True)
            raise_to(state, lane, state.choice.score[lever, lane])


def believe(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> bool:
    """Score the levers as a frozen policy does: by its belief, among those it has tried."""
    for lever in range(state.levers):
        for lane in range(state.lanes):
            seen = lever_view(rules, state.memory, t, lever, lane, False, counter())
            turn = turn_view(rules, family, state, t, lane, state.setup.apart)
            belief = 1.0 * rules.belief(seen, turn, given.of(state, lever))
            state.choice.score[lever, lane] = belief if seen.pulls > 0.0 and is_number(belief) else -inf
    return find_top(state, t)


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

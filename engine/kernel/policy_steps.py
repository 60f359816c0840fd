"""The steps of a pull that call a policy's rules."""

from math import inf

from engine.kernel.choice import chance_of
from engine.kernel.dice import counter
from engine.kernel.givens import Givens
from engine.kernel.lanes import bit_if
from engine.kernel.memory import forget
from engine.kernel.rules import Rules
from engine.kernel.scoring import finish, score_lever, turn_view, without_a_score
from engine.kernel.shortcuts import MANY_LEVERS, score_rising, score_the_last, score_under_ceilings
from engine.kernel.state import State
from engine.kernel.view import FamilyRules, Outcome, lever_view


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
    if rules.steady and len(state.choice.group_top) and t > 1:
        return score_the_last(rules, family, given, state, t)
    if rules.rising and len(state.choice.ceiling):
        return score_rising(rules, family, given, state, t)
    if (
        rules.has_ceiling
        and state.setup.win_lose
        and state.lanes > 1
        and state.levers >= MANY_LEVERS
        and not apart
    ):
        return score_under_ceilings(rules, family, given, state, t)
    # Where all lanes have one t, whatever follows from it alone is worked out once.
    if apart:
        score_in_a_hurry(rules, family, given, state, t, True)
    else:
        score_in_a_hurry(rules, family, given, state, t, False)
    unfinished = 0
    for lane in range(state.lanes):
        unfinished |= bit_if(state.scratch.unfinished[lane] > 0.0, lane)
    for lever in range(state.levers if unfinished else 0):
        if not finish(rules, family, given, state, t, lever, without_a_score(state, lever)):
            return False
    return True


def survey(rules: Rules, family: FamilyRules, given: Givens, state: State, t: int) -> None:
    for lane in range(state.lanes):
        turn = turn_view(rules, family, state, t, lane, state.setup.apart)
        state.choice.overview[lane] = 1.0 * rules.survey(turn, given.of(state, 0))


def score_in_a_hurry(
    rules: Rules, family: FamilyRules, given: Givens, state: State, t: int, apart: bool
) -> None:
    unfinished, alone = state.scratch.unfinished, 0
    for lane in range(state.lanes):
        unfinished[lane] = 0.0
    for lever in range(state.levers):
        for lane in range(state.lanes):
            turn = turn_view(rules, family, state, t, lane, apart)
            done = score_lever(rules, given, state, turn, lever, True)
            if state.lanes == 1:  # a single run is vectorised over its levers, which needs a whole count
                alone += not done
            else:
                unfinished[lane] += 0.0 if done else 1.0
    unfinished[0] += alone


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

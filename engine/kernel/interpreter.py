"""The step loop as plain Python, which gives the same digits as its machine code."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.kernel import extras, machine, policy_steps
from engine.kernel.givens import Givens
from engine.kernel.loop import simulate
from engine.kernel.rules import Rules
from engine.kernel.state import State, Steps
from engine.kernel.top import count_the_top
from engine.kernel.view import FamilyRules


class Span(NamedTuple):
    """The work of one call, as `simulate` takes it."""

    first_run: int
    runs_done: int
    runs: int
    start: int
    stop: int


def no_step(state: State, t: int) -> bool:
    return False


NO_STEPS = Steps(no_step, no_step, no_step, no_step, extras.extras, count_the_top)


def interpret(
    rules: Rules | None, family: FamilyRules, state: State, span: Span, given: Givens | None = None
) -> bool:
    steps = replace(NO_STEPS, pay=partial(machine.pay, family))
    if rules and given:
        steps.score = partial(policy_steps.score, rules, family, given)
        steps.remember = partial(policy_steps.remember, rules, family, given)
        steps.believe = partial(policy_steps.believe, rules, family, given)
    with np.errstate(all="ignore"):  # the hash overflows on purpose
        return simulate(replace(state, steps=steps), *span)

"""Finds the line behind a fault in a policy, by interpreting the pull at which it happened."""

import sys
from types import FrameType
from typing import Any

import numpy as np

from engine.kernel.choice import choose, is_number
from engine.kernel.loop import take_notes
from engine.kernel.state import Setup, State
from engine.kernel.view import Given
from engine.own.source import complaint, place_in
from engine.policy import Policy
from engine.text import _


def diagnose(policy: Policy, given: Given, state: State, setup: Setup, t: int) -> str:
    origin = policy.origin
    assert origin
    odd_returns: list[int] = []

    def watch(frame: FrameType, event: str, value: Any) -> None:
        scoring = event == "return" and frame.f_code is getattr(policy.score, "__code__", None)
        if scoring and not (
            isinstance(value, int | float | np.number | np.bool_) and is_number(float(value))
        ):
            odd_returns.append(frame.f_lineno)

    sys.setprofile(watch)
    try:
        with np.errstate(all="ignore"):
            if choose(policy, given, state, setup, t):
                take_notes(policy, given, state, setup, t)
                fault = f"{place_in(origin, None)}: {_('It raised an error, or looped for too long.')}"
            else:
                fault = f"{place_in(origin, odd_returns[-1] if odd_returns else None)}: {_('The score is not a number (NaN).')}"
    except BaseException as error:
        fault = complaint(origin, error, odd_returns[-1] if odd_returns else None)
    finally:
        sys.setprofile(None)
    return _("{fault} (at pull {pull:,})", fault=fault, pull=t)

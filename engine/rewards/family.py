"""The contract that a kind of reward fills in."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from math import inf, log10
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel.view import FamilyRules
from engine.text import Text


class Beliefs(NamedTuple):
    """A curve for each lever: rows of possible means, and their density with a peak of 1."""

    means: Floats
    density: Floats


class Evidence(NamedTuple):
    """What is known of each lever."""

    pulls: Floats
    totals: Floats
    estimates: Floats
    noise: Floats  # the sd or the prize, for a family that takes one
    squares: Floats = np.zeros(0)  # these two for one that resamples
    largest: float = 0.0


BELIEF_POINTS = 33


@dataclass(frozen=True, kw_only=True, eq=False)
class Family(FamilyRules):
    """What is compiled (the fields of `FamilyRules`), and what the rest of the app may ask."""

    id: str
    name: Text
    idea: Text
    title: Text  # of a machine with no title of its own; it has a place for {levers}

    lowest: float = -inf  # of a mean
    highest: float = inf
    takes_sd: bool = False
    takes_prize: bool = False

    told_noise: Callable[[float, float], float] | None = None
    """From the largest mean and the largest `Machine.noise` to the rough sd that every player is told."""

    beliefs: Callable[[Evidence], Beliefs]
    """The curves that `posterior_draw` draws from."""

    belief_name: Callable[[Evidence, int], str]
    """One lever's curve as a formula."""

    plausible_means: Callable[[Evidence, np.random.Generator, int], Floats]
    """[run, lever]: so many draws of every mean, for a machine whose means were measured."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A child process takes its own copy from the family's file."""
        return family_in, (self.posterior_draw.__module__,)


def roughly(size: float) -> float:
    """The nearest power of ten, where the size itself would give a mean away."""
    return float(10.0 ** round(log10(size))) if size > 0 else 0.0


def family_in(module: str) -> Family:
    family: Family = import_module(module).FAMILY
    return family

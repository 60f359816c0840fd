"""The contract that a policy file fills in, and one policy with its parameters chosen."""

import inspect
from collections import namedtuple
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel.rules import Rules, never
from engine.kernel.view import Given, Lever, Outcome, Turn
from engine.parameter import Parameter, Told
from engine.text import InputError, Text, _, short, suggestion
from engine.why import Decision, Why, highest_score

__all__ = [
    "Decision",
    "Entry",
    "Given",
    "Lever",
    "Outcome",
    "Parameter",
    "Policy",
    "Text",
    "Told",
    "Turn",
    "Why",
]


class Origin(NamedTuple):
    """The user's file that a policy came from, as it was when loaded."""

    path: str
    source: str
    fingerprint: str = ""  # of its rules, with all that they take from other files
    helpers: tuple[str, ...] = ()  # the user's other files that it imports


def no_table(given: Given, told: Told) -> Floats:
    return np.zeros(0)


@dataclass(frozen=True, kw_only=True, eq=False)
class Policy(Rules):
    """How to choose (the fields of `Rules`), and how to present it."""

    id: str
    name: Text | str
    idea: Text | str = ""
    formula: Text | str = ""
    parameters: Sequence[Parameter] = ()
    """One that is called "initial" is also every lever's estimate before its first pull."""

    explain: Callable[[Decision], Why] = highest_score

    refusal: Callable[[Told], Text | None] = lambda told: None
    """Why the policy does not fit a machine, if it does not."""

    table: Callable[[Given, Told], Floats] = no_table
    """Numbers worked out before the first pull, with any Python; they become `turn.table`."""

    explores_first: bool = False
    """Pulls forced by an infinite score are a phase of exploring that the plots should show."""

    origin: Origin | None = None

    @property
    def splits_pulls(self) -> bool:
        """Whether each pull is plainly either exploring or exploiting."""
        return self.explores_first or self.exploration is not never

    @cached_property
    def given_type(self) -> Any:
        return namedtuple("Given", [parameter.name for parameter in self.parameters] or ["nothing"])

    @cached_property
    def source(self) -> str:
        if self.origin:
            return self.origin.source
        return inspect.getsource(inspect.getmodule(self.score) or self.score)

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name == name:
                return parameter
        hint = suggestion(name, [*(parameter.name for parameter in self.parameters), "id", "label", "sweep"])
        raise InputError(_("{policy} has no key “{key}”. {hint}", policy=self.id, key=name, hint=hint))


class Sweep(NamedTuple):
    key: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Entry:
    """A policy as a scenario enters it. Parameters that are not in `chosen` follow the machine."""

    policy: Policy
    chosen: Mapping[str, float] = field(default_factory=dict)
    label: Text | str = ""
    sweep: Sweep | None = None  # a parameter to vary in a study

    def values(self, told: Told) -> dict[str, float]:
        return {
            parameter.name: self.chosen.get(parameter.name, parameter.default_for(told, self.chosen))
            for parameter in self.policy.parameters
        }

    def setting(self, name: str, value: object) -> "Entry":
        """A copy with one parameter changed."""
        return replace(self, chosen={**self.chosen, name: self.policy.parameter(name).checked(value)})

    def sweeping(self, sweep: Sweep) -> "Entry":
        parameter = self.policy.parameter(sweep.key)
        values = sorted({parameter.checked(value) for value in sweep.values})
        if not np.isfinite(values).all():
            raise InputError(_("A sweep cannot draw an infinite “{key}”.", key=sweep.key))
        return replace(self, sweep=Sweep(sweep.key, tuple(values)))

    def title(self, told: Told, without: Container[str] = ()) -> str:
        return str(self.label) or self.rule(told, without)

    def rule(self, told: Told, without: Container[str] = ()) -> str:
        """Its name and each value that decides how it plays: “ε-greedy 0.1, step 0.1”."""
        name, details = str(self.policy.name), []
        for parameter, value in zip(self.policy.parameters, self.values(told).values(), strict=True):
            if parameter.name in without:
                continue
            if parameter.symbol and name.startswith(parameter.symbol):
                details.append(short(value))
            elif parameter.kind == "switch":
                details += [] if value else [_("no {feature}", feature=parameter.title.lower())]
            elif (parameter.name in self.chosen or parameter.default_matters(told)) and (
                value or not parameter.zero_means
            ):
                word = f"{parameter.symbol}=" if parameter.symbol else f"{parameter.title.lower()} "
                details.append(word + short(value))
        # “UCB c=2”, but “Greedy, start 0”
        return f"{name}{', ' if details and ' ' in details[0] else ' '}{', '.join(details)}".strip()

"""The contract that a policy file fills in, and one policy with its parameters chosen."""

import inspect
from collections import namedtuple
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel.givens import Givens
from engine.kernel.regression import regression
from engine.kernel.rules import Rules, never
from engine.kernel.view import Given, Lever, Outcome, Turn, feature, lever_of
from engine.parameter import Parameter, Told, Value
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
    "feature",
    "lever_of",
]


ENTRY_KEYS = ("id", "label", "sweep", "by_segment")
MOST_LISTED = 4  # values of a list in a label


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
    def givens(self) -> Givens:
        kind = namedtuple("Given", [parameter.name for parameter in self.parameters] or ["nothing"])  # type: ignore[misc]
        return Givens(kind, tuple(place for place, each in enumerate(self.parameters) if each.per_lever))

    @property
    def linear(self) -> bool:
        return self.memory is regression

    def misfit(self, told: Told) -> Text | None:
        if (told.lateness or told.segments) and not self.memory.__module__.startswith("engine."):
            return Text("a “memory” of its own cannot take late rewards or kinds of visitor")
        return self.refusal(told)

    @cached_property
    def source(self) -> str:
        if self.origin:
            return self.origin.source
        return inspect.getsource(inspect.getmodule(self.score) or self.score)

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name == name:
                return parameter
        hint = suggestion(name, [*(parameter.name for parameter in self.parameters), *ENTRY_KEYS])
        raise InputError(_("{policy} has no key “{key}”. {hint}", policy=self.id, key=name, hint=hint))


BY_SEGMENT = Parameter(
    "by_segment",
    default=True,
    kind="switch",
    label=Text("Tell visitors apart"),
    help=Text("It keeps one memory for each kind of visitor. Otherwise it is blind to who comes."),
)


class Sweep(NamedTuple):
    key: str
    values: tuple[float, ...]
    then: Sweep | None = None  # a second key, to vary at each of those values


@dataclass(frozen=True)
class Entry:
    """A policy as a scenario enters it. Parameters that are not in `chosen` follow the machine."""

    policy: Policy
    chosen: Mapping[str, Value] = field(default_factory=dict)
    label: Text | str = ""
    sweep: Sweep | None = None  # a parameter to vary in a study
    by_segment: bool = True  # or else it is blind to the visitors' segments

    def misfit(self, told: Told) -> Text | None:
        reasons = (self.policy.parameter(name).misfit(value, told) for name, value in self.chosen.items())
        blind = (
            None if self.by_segment or told.segments else Text("“by_segment” needs a machine with segments")
        )
        return self.policy.misfit(told) or next(filter(None, reasons), blind)

    def fitted(self, told: Told) -> Entry:
        """Without the settings that mean nothing on that machine."""
        chosen = {
            name: it for name, it in self.chosen.items() if not self.policy.parameter(name).misfit(it, told)
        }
        return replace(self, chosen=chosen, by_segment=self.by_segment or not told.segments)

    def values(self, told: Told) -> dict[str, Value]:
        return {
            parameter.name: self.chosen.get(parameter.name, parameter.default_for(told, self.chosen))
            for parameter in self.policy.parameters
        }

    def setting(self, name: str, value: object) -> Entry:
        """A copy with one parameter changed."""
        if name == BY_SEGMENT.name:
            return replace(self, by_segment=bool(BY_SEGMENT.checked(value)))
        return replace(self, chosen={**self.chosen, name: self.policy.parameter(name).accepted(value)})

    def sweeping(self, sweep: Sweep) -> Entry:
        parameter = self.policy.parameter(sweep.key)
        values = sorted({parameter.checked(value) for value in sweep.values})
        if not np.isfinite(values).all():
            raise InputError(_("A sweep cannot draw an infinite “{key}”.", key=sweep.key))
        return replace(self, sweep=Sweep(sweep.key, tuple(values), sweep.then))

    def title(self, told: Told, without: Container[str] = ()) -> str:
        return str(self.label) or self.rule(told, without)

    def rule(self, told: Told, without: Container[str] = ()) -> str:
        """Its name and each value that decides how it plays: “ε-greedy 0.1, step 0.1”."""
        name, details = str(self.policy.name), []
        for parameter, value in zip(self.policy.parameters, self.values(told).values(), strict=True):
            if parameter.name in without:
                continue
            word = f"{parameter.symbol}=" if parameter.symbol else f"{parameter.title.lower()} "
            if isinstance(value, tuple):
                shown = [*map(short, value[:MOST_LISTED]), *["…"] * (len(value) > MOST_LISTED)]
                details.append(word + "/".join(shown))
            elif parameter.symbol and name.startswith(parameter.symbol):
                details.append(short(value))
            elif parameter.kind == "switch":
                details += [] if value else [_("no {feature}", feature=parameter.title.lower())]
            elif (parameter.name in self.chosen or parameter.default_matters(told)) and (
                value or not parameter.zero_means
            ):
                details.append(word + short(value))
        # “UCB c=2”, but “Greedy, start 0”
        rule = f"{name}{', ' if details and ' ' in details[0] else ' '}{', '.join(details)}".strip()
        return rule if self.by_segment else _("{policy}, blind", policy=rule)

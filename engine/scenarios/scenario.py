"""A scenario: a machine, its players, a length and a seed. It fixes everything that happens."""

import secrets
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Struct

from engine.parameter import Told
from engine.policies import POLICIES
from engine.policy import Entry, Sweep
from engine.scenarios.machine import MOST_PULLS, Machine
from engine.scenarios.tables import from_table, wanted
from engine.text import InputError, Text, _, suggestion

FORMAT = 1
MOST_RUNS = 1_000_000
MOST_POLICIES = 100
SCENARIO_SWEEPS = ("pulls", "sd", "arms")
LARGEST_SEED = 2**63 - 1
USUAL_POLICIES = ("epsilon-greedy", "ucb", "thompson")

Words = Annotated[str, wanted(Text("text in quotes"))]
Format = Annotated[Literal[1], wanted(Text("the number 1"))]


class ScenarioTable(Struct):
    pulls: Annotated[int, wanted(Text("a whole number from 1 to 10,000,000"), ge=1, le=MOST_PULLS)]
    machine: Annotated[dict[str, Any], wanted(Text("a [machine] table"))]
    format: Format = 1
    title: Words = ""
    runs: Annotated[int, wanted(Text("a whole number from 1 to 1,000,000"), ge=1, le=MOST_RUNS)] = 1000
    seed: Annotated[int, wanted(Text("a whole number from 0 to 2⁶³ − 1"), ge=0, le=LARGEST_SEED)] = -1
    batch: Annotated[int, wanted(Text("a whole number from 1 to 10,000,000"), ge=1, le=MOST_PULLS)] = 1
    sweep: Annotated[dict[str, Any] | None, wanted(Text("a [sweep] table"))] = None
    policy: Annotated[
        tuple[dict[str, Any], ...], wanted(Text("up to 100 [[policy]] tables"), max_length=MOST_POLICIES)
    ] = ()


@dataclass(frozen=True)
class Scenario:
    machine: Machine
    entries: tuple[Entry, ...]
    pulls: int
    seed: int
    runs: int = 1000
    title: str = ""
    batch: int = 1  # a player chooses once for this many pulls
    sweep: Sweep | None = None  # the length, noise or number of levers, to vary in a study

    def __post_init__(self) -> None:
        for entry in self.entries:
            if reason := entry.policy.refusal(self.told):
                raise InputError(
                    _("{policy} does not fit this machine: {reason}.", policy=entry.policy.id, reason=reason)
                )

    @cached_property
    def told(self) -> Told:
        return self.machine.told(self.pulls, self.batch)

    def labels(self, without: Sequence[Container[str]] = ()) -> list[str]:
        """A different name for each entry. `without` has the parameters to leave out of each."""
        seen: Counter[str] = Counter()
        labels = []
        for entry, unnamed in zip(self.entries, without or [()] * len(self.entries), strict=True):
            seen[title := entry.title(self.told, unnamed)] += 1
            labels.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
        return labels

    def with_machine(self, machine: Machine) -> "Scenario":
        """An edited machine is no longer the one that the title names."""
        return replace(self, machine=machine, title="", sweep=None)

    def with_number(self, key: str, value: object) -> "Scenario":
        """Another `pulls`, `runs` or `seed`, checked as it would be in a file."""
        table = from_table(ScenarioTable, {"pulls": self.pulls, "machine": {}, key: value})
        return replace(self, **{key: getattr(table, key)})

    def varied(self, key: str, value: Any) -> "Scenario":
        """One point of a sweep over the length, the noise or the number of levers."""
        if key not in SCENARIO_SWEEPS:
            hint = suggestion(key, SCENARIO_SWEEPS)
            raise InputError(_("There is no key “{key}”. {hint}", key=f"sweep.{key}", hint=hint))
        if key == "pulls":
            return self.with_number("pulls", value)
        return replace(
            self, machine=self.machine.with_noise(value) if key == "sd" else self.machine.with_levers(value)
        )

    def sweeping(self, sweep: Sweep) -> "Scenario":
        for value in sweep.values:
            self.varied(sweep.key, value)  # refuses a value that is wrong
        entries = tuple(replace(entry, sweep=None) for entry in self.entries)
        return replace(self, entries=entries, sweep=Sweep(sweep.key, tuple(sorted(set(sweep.values)))))

    def with_entry(self, index: int, entry: Entry | None) -> "Scenario":
        """Replace, add or, with None, remove one policy."""
        return replace(
            self, entries=(*self.entries[:index], *([entry] if entry else []), *self.entries[index + 1 :])
        )

    def with_fresh_seed(self) -> "Scenario":
        """New luck, and new means if they are drawn. Means that were dragged by hand go back."""
        return replace(self, machine=self.machine.undragged(), seed=fresh_seed())

    def pinned(self, pulls: int) -> "Scenario":
        """The same players for another length. No default moves, and those that no longer fit stay out."""
        told = self.machine.told(pulls, self.batch)
        entries = [
            replace(entry, chosen=entry.values(self.told), label=label)
            for entry, label in zip(self.entries, self.labels(), strict=True)
            if not entry.policy.refusal(told)
        ]
        return replace(self, entries=tuple(entries), pulls=pulls)

    def newcomer(self) -> Entry:
        """A policy that would add something to the race."""
        present = {entry.policy.id for entry in self.entries}
        absent = [
            POLICIES[name] for name in (*USUAL_POLICIES[::-1], "greedy", *POLICIES) if name not in present
        ]
        return Entry(next((policy for policy in absent if not policy.refusal(self.told)), POLICIES["random"]))

    def as_table(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            **({"title": self.title} if self.title else {}),
            "pulls": self.pulls,
            "runs": self.runs,
            "seed": self.seed,
            **({"batch": self.batch} if self.batch > 1 else {}),
            **({"sweep": {self.sweep.key: list(self.sweep.values)}} if self.sweep else {}),
            "machine": self.machine.as_table(),
            "policy": [entry_as_table(entry) for entry in self.entries],
        }


def fresh_seed() -> int:
    """Short enough to read out to a room."""
    return secrets.randbelow(1_000_000_000)


def entry_as_table(entry: Entry) -> dict[str, Any]:
    chosen = {name: entry.policy.parameter(name).stored(value) for name, value in entry.chosen.items()}
    table: dict[str, Any] = {
        "id": entry.policy.id,
        **chosen,
        **({"label": str(entry.label)} if entry.label else {}),
    }
    if sweep := entry.sweep:
        table["sweep"] = {
            sweep.key: [entry.policy.parameter(sweep.key).stored(value) for value in sweep.values]
        }
    return table

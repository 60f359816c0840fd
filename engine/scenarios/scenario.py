"""A scenario: a machine, its players, a length and a seed. It fixes everything that happens."""

import secrets
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Struct

from engine.parameter import PROMPT, Lateness, Told
from engine.policies import POLICIES
from engine.policy import Entry, Sweep
from engine.scenarios.machine import MOST_PULLS, Machine
from engine.scenarios.tables import from_table, wanted
from engine.text import InputError, Text, _, suggestion

FORMAT = 1
MOST_RUNS = 1_000_000
MOST_POLICIES = 100
SCENARIO_SWEEPS = ("pulls", "sd", "arms", "gap", "delay", "update_every")
LONGEST_DELAY, RAREST_UPDATE = 100_000, 1_000_000
MOST_KEPT_CHANCES = 5_000_000  # waiting rewards × levers, for a policy with notes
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
    delay: Annotated[int, wanted(Text("a whole number from 0 to 100,000"), ge=0, le=LONGEST_DELAY)] = 0
    random_delay: Annotated[bool, wanted(Text("true or false"))] = False
    update_every: Annotated[
        int, wanted(Text("a whole number from 1 to 1,000,000"), ge=1, le=RAREST_UPDATE)
    ] = 1
    last_part: Annotated[float, wanted(Text("a number above 0, and at most 1"), gt=0, le=1)] = 1.0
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
    sweep: Sweep | None = None  # one of SCENARIO_SWEEPS, to vary in a study
    lateness: Lateness = PROMPT
    last_part: float = 1.0  # the share of the run, at its end, over which the late reward is measured

    def __post_init__(self) -> None:
        for entry in self.entries:
            if reason := self.misfit(entry):
                raise InputError(
                    _("{policy} does not fit this machine: {reason}.", policy=entry.policy.id, reason=reason)
                )

    def misfit(self, entry: Entry) -> Text | None:
        if entry.policy.takes_notes and self.most_waiting * self.machine.levers > MOST_KEPT_CHANCES:
            return Text("it keeps notes, and so the longest wait times the levers must stay under 5 million")
        return entry.misfit(self.told)

    @cached_property
    def told(self) -> Told:
        return self.machine.told(self.pulls, self.batch, self.lateness)

    @property
    def longest_run(self) -> int:
        """With the test of a policy that is frozen at the end."""
        return self.pulls + max(20, self.pulls // 4)

    @property
    def most_waiting(self) -> int:
        """The most pulls for which a reward is on its way."""
        return min(self.longest_run, self.lateness.longest_wait + self.lateness.update_every - 1)

    def keeping_who_fits(self, entries: Sequence[Entry]) -> Scenario:
        """Settings that mean nothing here are dropped, and policies that do not fit stay out."""
        fitted = (entry.fitted(self.told) for entry in entries)
        return replace(self, entries=tuple(entry for entry in fitted if not self.misfit(entry)))

    def labels(self, without: Sequence[Container[str]] = ()) -> list[str]:
        """A different name for each entry. `without` has the parameters to leave out of each."""
        seen: Counter[str] = Counter()
        labels = []
        for entry, unnamed in zip(self.entries, without or [()] * len(self.entries), strict=True):
            seen[title := entry.title(self.told, unnamed)] += 1
            labels.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
        return labels

    def with_machine(self, machine: Machine) -> Scenario:
        """An edited machine is no longer the one that the title names."""
        told = machine.told(self.pulls, self.batch, self.lateness)
        entries = tuple(entry.fitted(told) for entry in self.entries)
        return replace(self, machine=machine, entries=entries, title="", sweep=None)

    def with_number(self, key: str, value: object) -> Scenario:
        """Another value for one of the keys outside the tables, checked as it would be in a file."""
        table = from_table(ScenarioTable, {"pulls": self.pulls, "machine": {}, key: value})
        changed: dict[str, Any] = {key: getattr(table, key)}
        if key in Lateness._fields:
            return replace(self, lateness=self.lateness._replace(**changed))
        return replace(self, **changed)

    def varied(self, key: str, value: Any) -> Scenario:
        """One point of a sweep over the scenario's own keys."""
        if key not in SCENARIO_SWEEPS:
            hint = suggestion(key, SCENARIO_SWEEPS)
            raise InputError(_("There is no key “{key}”. {hint}", key=f"sweep.{key}", hint=hint))
        edits = {
            "sd": self.machine.with_noise,
            "arms": self.machine.with_levers,
            "gap": self.machine.with_gap,
        }
        return replace(self, machine=edits[key](value)) if key in edits else self.with_number(key, value)

    def sweeping(self, sweep: Sweep) -> Scenario:
        for value in sweep.values:
            self.varied(sweep.key, value)  # refuses a value that is wrong
        entries = tuple(replace(entry, sweep=None) for entry in self.entries)
        return replace(self, entries=entries, sweep=sweep._replace(values=tuple(sorted(set(sweep.values)))))

    def with_entry(self, index: int, entry: Entry | None) -> Scenario:
        """Replace, add or, with None, remove one policy."""
        return replace(
            self, entries=(*self.entries[:index], *([entry] if entry else []), *self.entries[index + 1 :])
        )

    def with_fresh_seed(self) -> Scenario:
        """New luck, and new means if they are drawn. Means that were dragged by hand go back."""
        return replace(self, machine=self.machine.undragged(), seed=fresh_seed())

    def pinned(self, pulls: int) -> Scenario:
        """The same players for another length. No default moves, and those that no longer fit stay out."""
        entries = [
            replace(entry, chosen=entry.values(self.told), label=label)
            for entry, label in zip(self.entries, self.labels(), strict=True)
        ]
        return replace(self, entries=(), pulls=pulls).keeping_who_fits(entries)

    def newcomer(self) -> Entry:
        """A policy that would add something to the race."""
        present = {entry.policy.id for entry in self.entries}
        absent = [
            POLICIES[name] for name in (*USUAL_POLICIES[::-1], "greedy", *POLICIES) if name not in present
        ]
        return Entry(
            next((policy for policy in absent if not self.misfit(Entry(policy))), POLICIES["random"])
        )

    def as_table(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            **({"title": self.title} if self.title else {}),
            "pulls": self.pulls,
            "runs": self.runs,
            "seed": self.seed,
            **({"batch": self.batch} if self.batch > 1 else {}),
            **{key: value for key, value in self.lateness._asdict().items() if value != getattr(PROMPT, key)},
            **({"last_part": self.last_part} if self.last_part < 1 else {}),
            **(
                {"sweep": {self.sweep.key: list(self.sweep.values)} | second_of(self.sweep)}
                if self.sweep
                else {}
            ),
            "machine": self.machine.as_table(),
            "policy": [entry_as_table(entry) for entry in self.entries],
        }


def fresh_seed() -> int:
    """Short enough to read out to a room."""
    return secrets.randbelow(1_000_000_000)


def second_of(sweep: Sweep) -> dict[str, list[float]]:
    return {sweep.then.key: list(sweep.then.values)} if sweep.then else {}


def entry_as_table(entry: Entry) -> dict[str, Any]:
    chosen = {name: entry.policy.parameter(name).in_file(value) for name, value in entry.chosen.items()}
    table: dict[str, Any] = {
        "id": entry.policy.id,
        **chosen,
        **({} if entry.by_segment else {"by_segment": False}),
        **({"label": str(entry.label)} if entry.label else {}),
    }
    if sweep := entry.sweep:
        table["sweep"] = {
            sweep.key: [entry.policy.parameter(sweep.key).stored(value) for value in sweep.values]
        } | second_of(sweep)
    return table

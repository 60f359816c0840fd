"""A trial: one run of a scenario, as Watch shows it. With a position, it is a saved run."""

from dataclasses import dataclass, replace
from math import inf

from engine.policy import Entry
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario

MOST_RACERS = 5


@dataclass(frozen=True)
class Trial:
    scenario: Scenario
    run: int = 0  # which run of a batch this is, from 0
    frozen_after: int | None = None  # after this pull the policies neither explore nor learn
    lead: int = 0  # the racer that is shown on the levers

    @property
    def length(self) -> int:
        """The scenario's pulls, and room for a test if the policies are frozen late."""
        pulls = self.scenario.pulls
        if self.frozen_after is None:
            return pulls
        return max(pulls, self.frozen_after + min(MOST_PULLS // 100, max(20, pulls // 4)))

    @property
    def racers(self) -> tuple[Entry, ...]:
        return self.scenario.entries[:MOST_RACERS]

    def with_scenario(self, scenario: Scenario) -> "Trial":
        """The same run of an edited scenario, as far as that still makes sense."""
        still_inside = self.frozen_after is not None and self.frozen_after <= scenario.pulls
        frozen_after = self.frozen_after if still_inside else None
        return Trial(scenario, self.run, frozen_after, min(self.lead, len(scenario.entries) - 1))

    def with_mean(self, lever: int, mean: float, after: int) -> "Trial":
        machine = self.scenario.machine.with_mean(lever, mean, after)
        return replace(self, scenario=replace(self.scenario, machine=machine))

    def same_until(self, other: "Trial") -> float:
        """The last pull after which a policy stands the same in both trials; -1 if none is sure."""
        mine, theirs = self.scenario, other.scenario
        if (self.run, mine.seed, mine.told) != (other.run, theirs.seed, theirs.told):
            return -1
        if mine.machine.unchanging() != theirs.machine.unchanging():
            return -1
        moments: list[float] = [inf]
        if self.frozen_after != other.frozen_after:
            moments += [after for after in (self.frozen_after, other.frozen_after) if after is not None]
        if mine.machine.change != theirs.machine.change:
            numbered = set(enumerate(mine.machine.change)) ^ set(enumerate(theirs.machine.change))
            moments += [change.after for _number, change in numbered]
        return min(moments) - 1


def trial_showing(scenario: Scenario, index: int, run: int) -> Trial:
    """One run of a batch, with that policy on the levers even if it stands far down the list."""
    if index >= MOST_RACERS:
        entries = (scenario.entries[index], *scenario.entries[:index], *scenario.entries[index + 1 :])
        scenario, index = replace(scenario, entries=entries), 0
    return Trial(scenario, run, lead=index)

"""A trial: one run of a scenario, as Watch shows it. With a position, it is a saved run."""

from dataclasses import dataclass, replace
from math import inf

from engine.policy import Entry
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.text import InputError, _

MOST_RACERS = 5
LAST_BY_HAND = 100_000  # the latest choice that a person can overrule


@dataclass(frozen=True)
class Trial:
    scenario: Scenario
    run: int = 0  # which run of a batch this is, from 0
    frozen_after: int | None = None  # after this pull the policies neither explore nor learn
    lead: int = 0  # the racer that is shown on the levers
    by_hand: tuple[tuple[int, int], ...] = ()  # (choice, lever), both from 0: a person chose for every racer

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

    def with_scenario(self, scenario: Scenario) -> Trial:
        """The same run of an edited scenario, as far as that still makes sense."""
        still_inside = self.frozen_after is not None and self.frozen_after <= scenario.pulls
        frozen_after = self.frozen_after if still_inside else None
        by_hand = tuple((turn, lever) for turn, lever in self.by_hand if lever < scenario.machine.levers)
        return Trial(scenario, self.run, frozen_after, min(self.lead, len(scenario.entries) - 1), by_hand)

    def with_pull(self, lever: int, after: int) -> tuple[Trial, int]:
        """A person makes the first choice after that pull. Also returns the pull that it begins with."""
        if lever >= self.scenario.machine.levers:  # the last machine's levers may still be on screen
            raise InputError(_("This machine has no lever {number}.", number=lever + 1))
        turn = -(-after // self.scenario.batch)
        if (pull := turn * self.scenario.batch + 1) > self.length:
            raise InputError(_("The run is over. Reset it, or step back, to pull a lever yourself."))
        if turn >= LAST_BY_HAND:
            raise InputError(_("Only the first {most:,} pulls can be made by hand.", most=LAST_BY_HAND))
        earlier = tuple(each for each in self.by_hand if each[0] < turn)
        return replace(self, by_hand=(*earlier, (turn, lever))), pull

    @property
    def following(self) -> list[int]:
        """A lever for each choice up to the last one by hand, or -1 where the policy chooses."""
        levers = dict(self.by_hand)
        return [levers.get(turn, -1) for turn in range(max(levers, default=-1) + 1)]

    def with_mean(self, lever: int, mean: float, after: int) -> Trial:
        machine = self.scenario.machine.with_mean(lever, mean, after)
        return replace(self, scenario=replace(self.scenario, machine=machine))

    def same_until(self, other: Trial) -> float:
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
        moments += [turn * mine.batch + 1 for turn, _lever in set(self.by_hand) ^ set(other.by_hand)]
        return min(moments) - 1


def trial_showing(scenario: Scenario, index: int, run: int) -> Trial:
    """One run of a batch, with that policy on the levers even if it stands far down the list."""
    if index >= MOST_RACERS:
        entries = (scenario.entries[index], *scenario.entries[:index], *scenario.entries[index + 1 :])
        scenario, index = replace(scenario, entries=entries), 0
    return Trial(scenario, run, lead=index)

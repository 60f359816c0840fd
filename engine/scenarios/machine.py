"""A slot machine: what follows from its table, and edited copies of it."""

from math import inf, sqrt
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.parameter import PROMPT, Lateness, Told
from engine.scenarios.machine_checks import check, check_observations, has_no_sd
from engine.scenarios.machine_table import LARGEST_REWARD as LARGEST_REWARD
from engine.scenarios.machine_table import MOST_LEVERS as MOST_LEVERS
from engine.scenarios.machine_table import MOST_PULLS as MOST_PULLS
from engine.scenarios.machine_table import Change, MachineTable, Segment
from engine.scenarios.observations import Outcomes, outcomes_of
from engine.scenarios.tables import from_table
from engine.text import InputError, _, figure, short


class Machine(MachineTable, frozen=True, omit_defaults=True):
    """With observations, `means` holds their averages."""

    @property
    def win_lose(self) -> bool:
        return self.family.win_lose

    @property
    def outcomes(self) -> Outcomes:
        return outcomes_of(self.observations, self.counts)

    @property
    def noise(self) -> tuple[float, ...]:
        """Each lever's sd, or its prize."""
        if self.observations:
            return self.outcomes.sds
        return self.prizes or (self.sd if isinstance(self.sd, tuple) else (self.sd,) * self.levers)

    @property
    def mean_range(self) -> tuple[float, float]:
        """Of the means at the start, or of those that a draw usually gives."""
        if self.weights:
            reach = max(sum(map(abs, row)) for row in self.weights)
            return -reach, reach
        means = [*self.means, *(mean for each in self.segment for mean in each.means)]
        means = means or [self.shift, self.shift + self.scale]
        return min(means), max(means)

    def changes_within(self, pulls: int) -> list[Change]:
        """Those that some pull of a run comes after."""
        return [change for change in self.change if change.after < pulls]

    def is_steady(self, pulls: int) -> bool:
        return not self.drift and not self.changes_within(pulls)

    def ends_level(self, pulls: int) -> bool:
        """Whether every lever is sure to have the same mean at the last pull."""
        if self.weights:
            return len(set(self.weights)) == 1
        if self.segment:
            return all(len(set(each.means)) == 1 for each in self.segment)
        if self.drift:
            return False
        means = list(self.means) or [self.shift + self.scale * lever for lever in range(self.levers)]
        for change in self.changes_within(pulls):
            for lever, mean in change.moves:
                means[lever] = mean
        return len(set(means)) == 1

    def told(self, pulls: int, batch: int = 1, lateness: Lateness = PROMPT) -> Told:
        a, b = self.shape or (1, 1)
        centre, sd = (
            (0.0, 1.0) if self.draw == "normal" else (a / (a + b), sqrt(a * b / (a + b + 1)) / (a + b))
        )
        centre, width = self.shift + self.scale * centre, abs(self.scale)
        usual_sd = width * sd if self.draw in ("normal", "beta") else width / sqrt(12)
        if self.features:  # each is as often negative as positive
            centre, width = 0.0, sqrt(self.features / 3 * (centre**2 + usual_sd**2))
            usual_sd = width
        family, noise = self.family, max(self.noise)
        return Told(
            family,
            self.levers,
            pulls,
            family.told_noise(self.mean_range[1], noise) if family.told_noise else noise,
            (centre, width) if self.draw else None,
            batch,
            usual_sd if self.draw or self.win_lose else inf,
            lateness,
            len(self.segment),
            self.features,
        )

    def clipped(self, mean: float) -> float:
        """The nearest mean that a lever can have."""
        highest = min(self.family.highest, LARGEST_REWARD, *self.prizes)
        return min(highest, max(self.family.lowest, -LARGEST_REWARD, mean))

    def score_words(self, score: float) -> str:
        """A sum of rewards. Wins are whole."""
        return figure(score, 0 if self.win_lose else 1)

    def lead_words(self, first: float, second: float) -> str:
        """The difference of the scores as they are shown, unless they look equal."""
        decimals = 0 if max(abs(first), abs(second)) >= 100 else 1
        shown = round(first, decimals) - round(second, decimals)
        return f"+{figure(shown, 0 if self.win_lose else decimals) if shown else short(round(first - second, 3))}"

    def unchanging(self) -> Machine:
        return replace(self, change=(), story="casino", names=())

    def nudged(self, mean: float, direction: int) -> float:
        """A mean moved one notch up or down."""
        if self.win_lose:
            return self.clipped(round(mean + 0.05 * direction, 2))
        return self.clipped(float(f"{mean + 0.25 * direction * self.told(1).spread:.12g}"))

    def with_noise(self, sd: float) -> Machine:
        if isinstance(sd, list | tuple):
            raise InputError(_("A sweep takes single numbers for the noise “sd”."))
        if not self.family.takes_sd:
            raise InputError(has_no_sd(self))
        return checked(replace(self, sd=sd))

    def with_gap(self, gap: object) -> Machine:
        """The best lever stays, and all the others lie that far below it."""
        if not self.means or self.observations or self.change:
            raise InputError(_("The gap can be varied only on a machine with fixed “means” and no changes."))
        if isinstance(gap, bool) or not isinstance(gap, int | float) or not 0 <= gap <= LARGEST_REWARD:
            raise InputError(_("A gap must be a number from 0 up."))
        best = self.means.index(top := max(self.means))
        means = tuple(top if lever == best else float(f"{top - gap:.12g}") for lever in range(self.levers))
        if min(means) < self.family.lowest:
            raise InputError(
                _("The best mean is {best:g}, so no lever can lie {gap:g} below it.", best=top, gap=gap)
            )
        return checked(replace(self, means=means, trials=()))

    def with_story(self, story: str) -> Machine:
        return checked(replace(self, story=story))

    def hurried(self, times: float) -> Machine:
        """The same changes and as much drift, in a run that is so many times shorter."""
        changes = tuple(replace(change, after=round(change.after / times)) for change in self.change)
        return checked(replace(self, change=changes, drift=float(f"{self.drift * times**0.5:.2g}")))

    def undragged(self) -> Machine:
        return replace(self, change=tuple(change for change in self.change if not change.dragged))

    def with_mean(self, lever: int, mean: float, after: int) -> Machine:
        """A copy in which one lever, counted from 0, has a new mean after that pull."""
        kept = [old for old in self.change if (old.after, old.lever) != (after, lever + 1)]
        return checked(replace(self, change=(*kept, Change(after, lever=lever + 1, mean=mean, dragged=True))))

    def with_levers(self, levers: int) -> Machine:
        """The same kind of machine in another size. Fixed means give way to drawn ones."""
        from_table(Machine, {"reward": self.reward, "arms": levers}, "machine")  # refuses a wrong number
        if self.observations or self.segment or self.weights:
            raise InputError(
                _(
                    "Each lever of this machine has figures of its own, so their number cannot simply be changed."
                )
            )
        sd, prize = max(self.noise) if self.family.takes_sd else 1.0, max(self.prizes, default=())
        resized = replace(self, arms=levers, names=(), trials=(), change=(), sd=sd, prize=prize)
        if self.draw:
            return checked(resized)
        low, high = self.mean_range
        return checked(replace(resized, means=(), draw="uniform", shift=low, scale=high - low))

    def as_table(self) -> dict[str, Any]:
        table: dict[str, Any] = msgspec.to_builtins(replace(self, means=()) if self.observations else self)
        return {key: value for key, value in table.items() if value != ()}


def machine_from_table(table: object) -> Machine:
    lists: dict[str, Any] = {}  # of tables, which are read one by one so that a refusal can name the key
    if isinstance(table, dict):
        lists = {key: table[key] for key in ("change", "segment") if isinstance(table.get(key), list | tuple)}
        table = {key: value for key, value in table.items() if key not in lists}
    machine = from_table(Machine, table, "machine")
    changes = [change_from_table(each, n) for n, each in enumerate(lists.get("change", ()), 1)]
    segments = [
        from_table(Segment, each, f"machine.segment[{n}]")
        for n, each in enumerate(lists.get("segment", ()), 1)
    ]
    check_observations(machine)
    machine = replace(
        machine,
        change=tuple(sorted(changes, key=lambda change: change.after)),
        segment=tuple(segments),
        means=machine.outcomes.means if machine.observations and not segments else machine.means,
    )
    check(machine)
    return machine


def checked(machine: Machine) -> Machine:
    """A machine made in code passes the same checks as one from a file."""
    return machine_from_table(machine.as_table())


def example_of(reward: str) -> Machine:
    """Two levers with that kind of reward."""
    family = Machine(reward).family
    if family.resamples:
        return checked(Machine(reward, observations=((0.0, 0.0, 0.9), (0.0, 0.6, 1.2))))
    return Machine(reward, means=(0.3, 0.6), prize=2.0 if family.takes_prize else ())


def change_from_table(table: object, number: int) -> Change:
    if isinstance(table, dict) and table.get("means") == ():
        table = {key: value for key, value in table.items() if key != "means"}
    change = from_table(Change, table, f"machine.change[{number}]")
    for_all, for_one = bool(change.means), [change.lever > 0, change.mean is not None]
    if any(for_one) if for_all else not all(for_one):
        raise InputError(_("Change {number} needs either “means”, or “lever” and “mean”.", number=number))
    return change

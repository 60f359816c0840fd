"""The description of a slot machine: the `[machine]` table of a scenario."""

from math import inf, sqrt
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.parameter import Told, quoted
from engine.rewards import FAMILIES
from engine.rewards.family import Family
from engine.scenarios.tables import from_table, wanted
from engine.text import InputError, Text, _, figure, listed, short

MOST_LEVERS = 1000
MOST_PULLS = 10_000_000
MOST_TRIALS = 10**18
LARGEST_REWARD = 1e9

Amount = Annotated[float, Meta(ge=-LARGEST_REWARD, le=LARGEST_REWARD)]
Size = Annotated[float, Meta(ge=0, le=LARGEST_REWARD)]
AMOUNT = wanted(Text("a number between minus and plus a billion"))
SIZE = wanted(Text("a number from 0 to a billion"))
Means = Annotated[
    tuple[Amount, ...],
    wanted(Text("a list of 2 to 1,000 numbers, none beyond a billion"), min_length=2, max_length=MOST_LEVERS),
]
Pull = Annotated[int, wanted(Text("a whole number from 0 to 10,000,000"), ge=0, le=MOST_PULLS)]


class Change(Struct, frozen=True, omit_defaults=True):
    """New means for all the levers, or a new mean for one."""

    after: Pull
    means: Means = ()
    lever: Annotated[int, wanted(Text("the number of a lever, from 1"), ge=1)] = 0
    mean: Annotated[Amount | None, AMOUNT] = None
    dragged: Annotated[bool, wanted(Text("true or false"))] = False  # made by hand in mid-run

    @property
    def moves(self) -> list[tuple[int, float]]:
        return list(enumerate(self.means)) if self.mean is None else [(self.lever - 1, self.mean)]


class Machine(Struct, frozen=True, omit_defaults=True):
    reward: Annotated[str, wanted(Text('a kind of reward in quotes, such as "bernoulli" or "gaussian"'))]
    means: Means = ()
    arms: Annotated[int, wanted(Text("a whole number from 2 to 1,000"), ge=2, le=MOST_LEVERS)] = 0
    draw: Annotated[Literal["uniform", "normal"] | None, wanted(Text('"uniform" or "normal"'))] = None
    shift: Annotated[Amount, AMOUNT] = 0.0
    scale: Annotated[Amount, AMOUNT] = 1.0
    sd: Annotated[
        Size | tuple[Size, ...],
        wanted(Text("a number from 0 to a billion, or a list with one for each lever")),
    ] = 1.0
    drift: Annotated[Size, SIZE] = 0.0
    trials: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MOST_TRIALS)], ...],
        wanted(Text("a list of whole numbers from 1 up, one for each lever")),
    ] = ()
    names: Annotated[tuple[str, ...], wanted(Text("a list of names in quotes"))] = ()
    story: Annotated[
        Literal["casino", "trial", "headlines", "restaurants"],
        wanted(Text('"casino", "trial", "headlines" or "restaurants"')),
    ] = "casino"
    change: Annotated[tuple[Change, ...], wanted(Text("a list of [[machine.change]] tables"))] = ()

    @property
    def family(self) -> Family:
        if self.reward not in FAMILIES:
            known = listed(f'"{name}"' for name in FAMILIES)
            raise InputError(
                _(
                    "“machine.reward” must be one of {known}, not {value}.",
                    known=known,
                    value=quoted(self.reward),
                )
            )
        return FAMILIES[self.reward]

    @property
    def win_lose(self) -> bool:
        return self.family.win_lose

    @property
    def levers(self) -> int:
        return len(self.means) or self.arms

    @property
    def noise(self) -> tuple[float, ...]:
        return self.sd if isinstance(self.sd, tuple) else (self.sd,) * self.levers

    def changes_within(self, pulls: int) -> list[Change]:
        """Those that some pull of a run comes after."""
        return [change for change in self.change if change.after < pulls]

    def is_steady(self, pulls: int) -> bool:
        return not self.drift and not self.changes_within(pulls)

    def ends_level(self, pulls: int) -> bool:
        """Whether every lever is sure to have the same mean at the last pull."""
        if self.drift:
            return False
        means = list(self.means) or [self.shift + self.scale * lever for lever in range(self.levers)]
        for change in self.changes_within(pulls):
            for lever, mean in change.moves:
                means[lever] = mean
        return len(set(means)) == 1

    def told(self, pulls: int, batch: int = 1) -> Told:
        centre = self.shift + (self.scale / 2 if self.draw == "uniform" else 0.0)
        usual_means = (centre, abs(self.scale)) if self.draw else None
        family, largest = self.family, max(self.means or (self.shift, self.shift + self.scale))
        noise = family.told_noise(largest) if family.told_noise else max(self.noise)
        usual_sd = abs(self.scale) if self.draw == "normal" else abs(self.scale) / sqrt(12)
        return Told(
            family,
            self.levers,
            pulls,
            noise,
            usual_means,
            batch,
            usual_sd if self.draw or self.win_lose else inf,
        )

    def clipped(self, mean: float) -> float:
        """The nearest mean that a lever can have."""
        return min(self.family.highest, LARGEST_REWARD, max(self.family.lowest, -LARGEST_REWARD, mean))

    def score_words(self, score: float) -> str:
        """A sum of rewards. Wins are whole."""
        return figure(score, 0 if self.win_lose else 1)

    def unchanging(self) -> "Machine":
        return replace(self, change=(), story="casino", names=())

    def nudged(self, mean: float, direction: int) -> float:
        """A mean moved one notch up or down."""
        if self.win_lose:
            return self.clipped(round(mean + 0.05 * direction, 2))
        return self.clipped(float(f"{mean + 0.25 * direction * self.told(1).spread:.12g}"))

    def with_noise(self, sd: float) -> "Machine":
        if isinstance(sd, list | tuple):
            raise InputError(_("A sweep takes single numbers for the noise “sd”."))
        if not self.family.takes_sd:
            raise InputError(has_no_sd(self))
        return checked(replace(self, sd=sd))

    def with_story(self, story: str) -> "Machine":
        return checked(replace(self, story=story))

    def hurried(self, times: float) -> "Machine":
        """The same changes and as much drift, in a run that is so many times shorter."""
        changes = tuple(replace(change, after=round(change.after / times)) for change in self.change)
        return checked(replace(self, change=changes, drift=float(f"{self.drift * times**0.5:.2g}")))

    def undragged(self) -> "Machine":
        return replace(self, change=tuple(change for change in self.change if not change.dragged))

    def with_mean(self, lever: int, mean: float, after: int) -> "Machine":
        """A copy in which one lever, counted from 0, has a new mean after that pull."""
        kept = [old for old in self.change if (old.after, old.lever) != (after, lever + 1)]
        return checked(replace(self, change=(*kept, Change(after, lever=lever + 1, mean=mean, dragged=True))))

    def with_levers(self, levers: int) -> "Machine":
        """The same kind of machine in another size. Fixed means give way to drawn ones."""
        from_table(Machine, {"reward": self.reward, "arms": levers}, "machine")  # refuses a wrong number
        resized = replace(self, arms=levers, names=(), trials=(), change=(), sd=max(self.noise))
        if self.draw:
            return checked(resized)
        low, high = min(self.means), max(self.means)
        return checked(replace(resized, means=(), draw="uniform", shift=low, scale=high - low))

    def as_table(self) -> dict[str, Any]:
        table: dict[str, Any] = msgspec.to_builtins(self)
        return {key: value for key, value in table.items() if value != ()}


def machine_from_table(table: object) -> Machine:
    changes: tuple[Change, ...] = ()
    if isinstance(table, dict) and isinstance(table.get("change"), list | tuple):
        changes = tuple(change_from_table(change, n) for n, change in enumerate(table["change"], 1))
        table = {key: value for key, value in table.items() if key != "change"}
    machine = from_table(Machine, table, "machine")
    machine = replace(machine, change=tuple(sorted(changes, key=lambda change: change.after)))
    check_means(machine)
    check_counts(machine)
    return machine


def checked(machine: Machine) -> Machine:
    """A machine made in code passes the same checks as one from a file."""
    return machine_from_table(machine.as_table())


def change_from_table(table: object, number: int) -> Change:
    if isinstance(table, dict) and table.get("means") == ():
        table = {key: value for key, value in table.items() if key != "means"}
    change = from_table(Change, table, f"machine.change[{number}]")
    for_all, for_one = bool(change.means), [change.lever > 0, change.mean is not None]
    if any(for_one) if for_all else not all(for_one):
        raise InputError(_("Change {number} needs either “means”, or “lever” and “mean”.", number=number))
    return change


def check_means(machine: Machine) -> None:
    if machine.means and (machine.draw or machine.shift != 0 or machine.scale != 1):
        raise InputError(_("“machine.means” fixes the means, so leave out “draw”, “shift” and “scale”."))
    if not machine.means and not (machine.arms and machine.draw):
        raise InputError(_("The machine needs either “means”, or both “arms” and “draw”."))
    if machine.trials and not machine.means:
        raise InputError(_("“machine.trials” says what the “means” rest on, so it needs them."))
    family = machine.family
    if machine.sd != 1.0 and not family.takes_sd:
        raise InputError(has_no_sd(machine))
    if machine.draw == "normal" and (family.lowest, family.highest) != (-inf, inf):
        raise InputError(_('“machine.draw” must be "uniform". {limits}', limits=limits_of(family)))
    means = {
        "machine.means": machine.means,
        "machine.shift, machine.scale": (machine.shift, round(machine.shift + machine.scale, 12))
        if machine.draw
        else (),
        "machine.change": [mean for change in machine.change for _lever, mean in change.moves],
    }
    for key, values in means.items():
        for mean in (mean for mean in values if not family.lowest <= mean <= family.highest):
            raise InputError(
                _("“{key}” gives {mean:g}. {limits}", limits=limits_of(family), key=key, mean=mean)
            )


def limits_of(family: Family) -> str:
    if family.win_lose:
        return _("A win rate must be from 0 to 1.")
    low, high = short(max(family.lowest, -LARGEST_REWARD)), short(min(family.highest, LARGEST_REWARD))
    return _(
        "With {reward} rewards a mean must be from {low} to {high}.", reward=family.id, low=low, high=high
    )


def has_no_sd(machine: Machine) -> str:
    return _(
        "With {reward} rewards the noise follows from the mean, so the machine takes no “sd”.",
        reward=machine.reward,
    )


def check_counts(machine: Machine) -> None:
    counts = [
        ("machine.arms", machine.arms or machine.levers),
        ("machine.sd", len(machine.noise)),
        ("machine.trials", len(machine.trials) or machine.levers),
        ("machine.names", len(machine.names) or machine.levers),
    ]
    for number, change in enumerate(machine.change, 1):
        counts.append((f"machine.change[{number}].means", len(change.means) or machine.levers))
        counts.append((f"machine.change[{number}].lever", max(change.lever, machine.levers)))
    for key, count in counts:
        if count != machine.levers:
            raise InputError(
                _(
                    "“{key}” counts {count} levers, but the machine has {levers}.",
                    key=key,
                    count=count,
                    levers=machine.levers,
                )
            )

"""The keys of a scenario's `[machine]` table."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from engine.parameter import quoted
from engine.rewards import FAMILIES
from engine.rewards.family import Family
from engine.scenarios.tables import wanted
from engine.text import InputError, Text, _, listed

MOST_LEVERS = 1000
MOST_PULLS = 10_000_000
MOST_SEGMENTS, MOST_FEATURES = 12, 20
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


class Segment(Struct, frozen=True):
    """One kind of visitor."""

    name: Annotated[str, wanted(Text("text in quotes"), min_length=1)]
    share: Annotated[float, wanted(Text("a number above 0, and at most 1"), gt=0, le=1)]
    means: Means


Prize = Annotated[float, Meta(ge=1e-9, le=LARGEST_REWARD)]
Shape = Annotated[float, Meta(ge=0.05, le=1e6)]
Amounts = Annotated[tuple[Amount, ...], Meta(min_length=1)]
FOR_EACH_LEVER = wanted(
    Text("a list of numbers for each of 2 to 1,000 levers"), min_length=2, max_length=MOST_LEVERS
)


class MachineTable(Struct, frozen=True, omit_defaults=True):
    reward: Annotated[str, wanted(Text('a kind of reward in quotes, such as "bernoulli" or "gaussian"'))]
    means: Means = ()
    arms: Annotated[int, wanted(Text("a whole number from 2 to 1,000"), ge=2, le=MOST_LEVERS)] = 0
    draw: Annotated[
        Literal["uniform", "normal", "beta"] | None, wanted(Text('"uniform", "normal" or "beta"'))
    ] = None
    shape: Annotated[
        tuple[Shape, ...], wanted(Text("two numbers from 0.05 to a million"), min_length=2, max_length=2)
    ] = ()
    shift: Annotated[Amount, AMOUNT] = 0.0
    scale: Annotated[Amount, AMOUNT] = 1.0
    sd: Annotated[
        Size | tuple[Size, ...],
        wanted(Text("a number from 0 to a billion, or a list with one for each lever")),
    ] = 1.0
    prize: Annotated[
        Prize | tuple[Prize, ...], wanted(Text("a number above 0, or a list with one for each lever"))
    ] = ()
    observations: Annotated[tuple[Amounts, ...], FOR_EACH_LEVER] = ()
    counts: Annotated[tuple[tuple[Annotated[float, Meta(ge=0, le=1e18)], ...], ...], FOR_EACH_LEVER] = ()
    features: Annotated[int, wanted(Text("a whole number from 1 to 20"), ge=1, le=MOST_FEATURES)] = 0
    weights: Annotated[tuple[Amounts, ...], FOR_EACH_LEVER] = ()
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
    segment: Annotated[tuple[Segment, ...], wanted(Text("up to 12 [[machine.segment]] tables"))] = ()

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
    def levers(self) -> int:
        return len(self.means or self.weights or (self.segment[0].means if self.segment else ())) or self.arms

    @property
    def has_visitors(self) -> bool:
        return bool(self.segment or self.features)

    @property
    def prizes(self) -> tuple[float, ...]:
        return self.prize if isinstance(self.prize, tuple) else (self.prize,) * self.levers

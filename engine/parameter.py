"""A policy's adjustable numbers, and what their defaults may know about the machine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import ceil, floor, inf, isfinite, log10
from typing import Literal, NamedTuple

from engine.rewards.family import Family
from engine.text import InputError, Text, _, short

LARGEST = 1e12
NEGLIGIBLE = 1e-150  # defaults divide by the spread, and must stay finite


Value = float | tuple[float, ...]  # of a parameter


class Lateness(NamedTuple):
    delay: int = 0  # the reward of pull t arrives after pull t + delay
    random_delay: bool = False  # and that is only the mean of a geometric wait
    update_every: int = 1  # what has arrived is taken in after every so many pulls

    def __bool__(self) -> bool:
        return self.delay > 0 or self.update_every > 1

    @property
    def longest_wait(self) -> int:
        """A random one is cut off where the chance of a longer one is 2 in a billion."""
        return 20 * (self.delay + 1) if self.random_delay and self.delay else self.delay


PROMPT = Lateness()


@dataclass(frozen=True)
class Told:
    """What every player is told about a machine. Its hidden means are not part of that."""

    family: Family  # the kind of reward
    levers: int
    pulls: int
    noise: float  # the largest standard deviation of a lever, or its rough size where that would give a mean away
    usual_means: tuple[float, float] | None  # the centre and width that the means are drawn with
    batch: int = 1  # one choice stands for this many pulls
    usual_sd: float = inf  # of the means, as they are drawn. Win rates that are not drawn count as uniform
    lateness: Lateness = PROMPT
    segments: int = 0  # kinds of visitor
    features: int = 0  # of each visitor

    @property
    def win_lose(self) -> bool:
        return self.family.win_lose

    @property
    def choices(self) -> int:
        return -(-self.pulls // self.batch)

    @property
    def spread(self) -> float:
        """A fair guess at how much one reward differs from another."""
        if self.win_lose:
            return 1.0
        spread = max(self.noise, self.usual_means[1] if self.usual_means else 0.0)
        return spread if spread > NEGLIGIBLE else 1.0

    @property
    def near_zero(self) -> bool:
        """Whether the means are known to lie around 0."""
        return self.win_lose or bool(self.usual_means and abs(self.usual_means[0]) <= self.spread)


@dataclass(frozen=True)
class Parameter:
    name: str  # its key in a scenario, and in `given`
    default: float | Callable[[Told, Mapping[str, Value]], float]
    """A number, or a function of what is told and of the parameters that the user did set."""
    low: float = 0.0
    high: float = LARGEST
    slider: tuple[float, ...] | Callable[[Told], tuple[float, float]] | None = None
    """The slider's two ends (logarithmic if they span a factor of 100), or every one of its stops."""
    kind: Literal["number", "whole", "switch"] = "number"
    symbol: str = ""
    label: Text | str = ""
    help: Text | str = ""
    zero_means: Text | None = None
    matters: Callable[[Told], bool] | None = None
    """Where its default belongs in the policy's label. If not given: wherever it follows the machine."""
    per_lever: bool = False
    """It also takes a list, with a value for each lever. A lever's rules then see that lever's own."""
    refusal: Callable[[Told], Text | None] = lambda told: None
    """Why it means nothing on a machine, if it does not."""

    @property
    def title(self) -> str:
        return str(self.label) or self.name

    def default_for(self, told: Told, chosen: Mapping[str, Value]) -> float:
        return float(self.default(told, chosen) if callable(self.default) else self.default)

    def default_matters(self, told: Told) -> bool:
        return self.matters(told) if self.matters else callable(self.default)

    def slider_range(self, told: Told) -> tuple[float, float]:
        if callable(self.slider):
            low, high = self.slider(told)
            low, high = (min(max(end, self.low), self.high) for end in (low, high))
            return low, high
        if self.slider:
            return self.slider[0], self.slider[-1]
        return self.low, self.high if self.high < LARGEST else max(1.0, 4 * self.default_for(told, {}))

    def slider_stops(self, told: Told) -> list[float]:
        """Round values from one end of the slider to the other."""
        if isinstance(self.slider, tuple) and len(self.slider) > 2:
            return [float(stop) for stop in self.slider]
        low, high = self.slider_range(told)
        if low > 0 and high >= 100 * low:
            stops = [float(f"{low * (high / low) ** (n / 100):.2g}") for n in range(101)]
        else:
            step = 10.0 ** floor(log10((high - low) / 50 or 1))
            stops = [float(f"{n * step:.6g}") for n in range(ceil(low / step), floor(high / step + 1e-9) + 1)]
        stops = [float(round(stop)) for stop in stops] if self.kind == "whole" else stops
        return sorted({stop for stop in stops if self.allows(stop)}) or [low]

    def accepted(self, value: object) -> Value:
        if self.per_lever and isinstance(value, list | tuple):
            return tuple(map(self.checked, value))
        return self.checked(value)

    def misfit(self, value: Value, told: Told) -> Text | None:
        if isinstance(value, tuple) and len(value) != told.levers:
            return Text(
                "“{key}” counts {count} levers, but there are {levers}",
                key=self.name,
                count=len(value),
                levers=told.levers,
            )
        return self.refusal(told)

    def checked(self, value: object) -> float:
        """The value as a number, or a refusal that says what would be right."""
        if self.kind == "switch":
            if isinstance(value, bool):
                return float(value)
            wanted = _("true or false")
        else:
            whole = self.kind == "whole"
            number = isinstance(value, int | float) and not isinstance(value, bool)
            if number and self.allows(value) and not (whole and value % 1):  # type: ignore[arg-type, operator]
                return float(value)  # type: ignore[arg-type]
            kind = _("a whole number") if whole else _("a number")
            high = short(min(self.high, LARGEST))
            wanted = _("{kind} from {low} to {high}", kind=kind, low=short(self.low), high=high)
        raise InputError(
            _("“{key}” must be {wanted}, not {value}.", key=self.name, wanted=wanted, value=quoted(value))
        )

    def still_allows(self, value: Value) -> bool:
        """Of a value that an earlier version of its file took."""
        return (
            self.per_lever and all(map(self.allows, value))
            if isinstance(value, tuple)
            else self.allows(value)
        )

    def allows(self, value: float) -> bool:
        return self.low <= value <= min(self.high, LARGEST) or value == self.high == inf

    def in_file(self, value: Value) -> object:
        return list(map(self.stored, value)) if isinstance(value, tuple) else self.stored(value)

    def stored(self, value: float) -> float | int | bool:
        """The value as a scenario file holds it."""
        if self.kind == "switch":
            return bool(value)
        return int(value) if self.kind == "whole" and isfinite(value) else value


def quoted(value: object) -> str:
    """A wrong value, briefly, as the file spelt it."""
    spelt = (
        str(value).lower()
        if isinstance(value, bool)
        else f'"{value}"'
        if isinstance(value, str)
        else str(value)
    )
    return spelt if len(spelt) <= 60 else f"{spelt[:60]}…"

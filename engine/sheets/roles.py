"""What a column can be, what the user may say about a sheet, and what the user may be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from engine.text import InputError, Text


class Role(StrEnum):
    IGNORE = auto()
    LEVER = auto()
    RATE = auto()
    PERCENT = auto()
    TRIALS = auto()
    SUCCESSES = auto()
    FAILURES = auto()
    MEAN = auto()
    SD = auto()
    RESULT = auto()
    WEIGHT = auto()
    OWN = auto()
    STRATUM = auto()
    SEGMENT = auto()


ROLE_WORDS = {
    Role.IGNORE: (Text("Not used"), Text("The column is left out.")),
    Role.LEVER: (Text("Lever names"), Text("Says which lever each row is about.")),
    Role.RATE: (Text("Win rate"), Text("From 0 to 1, or with a percent sign.")),
    Role.PERCENT: (Text("Win rate in %"), Text("From 0 to 100.")),
    Role.TRIALS: (Text("Trials"), Text("How many times the lever was tried, such as visitors.")),
    Role.SUCCESSES: (Text("Successes"), Text("How many times it won, such as clicks.")),
    Role.FAILURES: (Text("Failures"), Text("How many times it lost.")),
    Role.MEAN: (Text("Mean"), Text("The lever's average reward.")),
    Role.SD: (Text("Spread (sd)"), Text("The standard deviation of single rewards.")),
    Role.RESULT: (Text("One result a row"), Text("Each row is one observation: a yes or no, or an amount.")),
    Role.WEIGHT: (Text("Weight"), Text("How many observations the row stands for.")),
    Role.OWN: (Text("A lever's own results"), Text("The column is a lever, and each cell one observation.")),
    Role.STRATUM: (Text("Compare within"), Text("The levers are compared within each day or group.")),
    Role.SEGMENT: (Text("Kind of visitor"), Text("Such as a device. Each kind gets means of its own.")),
}
COUNTS = (Role.TRIALS, Role.SUCCESSES, Role.FAILURES, Role.WEIGHT)
RATES = (Role.RATE, Role.PERCENT)
LABELS = (Role.IGNORE, Role.LEVER, Role.STRATUM, Role.SEGMENT)  # the rest hold figures
Roles = dict[int, Role]  # by the column's place; those that are not used are absent


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the sheet. Columns go by title, letter or number."""

    tab: str = ""
    transpose: bool = False
    header_row: int | None = None  # from 1, or 0 for none
    roles: Mapping[str | int, Role] = field(default_factory=dict)  # an int is a place, from 0
    reward: str = ""  # the column of results, whichever kind they are
    rows: Mapping[int, bool] = field(default_factory=dict)  # whether a row counts, by its number from 1
    decimal: str = ""
    blank: str = ""  # "zero" or "skip"
    lower_is_better: bool = False

    def __or__(self, more: Choices) -> Choices:
        said: dict[str, Any] = {
            name: value for name, value in vars(more).items() if value != getattr(Choices(), name)
        }
        said |= {"roles": {**self.roles, **more.roles}, "rows": {**self.rows, **more.rows}}
        return replace(self, **said)


class Unsettled(InputError):
    """The sheet can be read in more than one way. Each answer is a reading in words, and what to add to get it."""

    def __init__(self, message: str, answers: Sequence[tuple[str, Choices]]) -> None:
        super().__init__(message)
        self.answers = answers

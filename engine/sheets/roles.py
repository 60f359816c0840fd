"""What a column can be, and what the user may say about a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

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
    OWN = auto()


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
    Role.OWN: (Text("A lever's own results"), Text("The column is a lever, and each cell one observation.")),
}
COUNTS = (Role.TRIALS, Role.SUCCESSES, Role.FAILURES)
RATES = (Role.RATE, Role.PERCENT)
Roles = dict[int, Role]  # by the column's place; those that are not used are absent


@dataclass(frozen=True)
class Choices:
    """Whatever is left empty is worked out from the sheet. Columns go by title, letter or place."""

    header_row: int | None = None  # from 1, or 0 for none
    roles: Mapping[str | int, Role] = field(default_factory=dict)
    reward: str = ""  # the column of results, whichever kind they are
    decimal: str = ""
    lower_is_better: bool = False


class Unsettled(InputError):
    """The sheet can be read in more than one way. `option` is what settles it on the command line."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option

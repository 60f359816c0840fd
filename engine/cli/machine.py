"""`leverlab machine`"""

import sys
from argparse import Namespace
from collections.abc import Generator

from tqdm import tqdm

from engine.files import blaming
from engine.scenarios.file import save_table, toml_of
from engine.sheets.importing import Interpretation, importing, left_out_words
from engine.sheets.roles import Choices, Role, Unsettled
from engine.text import InputError, _, suggestion

DECIMAL_MARKS = {"point": ".", "comma": ","}


def main(arguments: Namespace) -> int:
    choices = choices_of(arguments)
    with blaming(arguments.sheet):
        found = outcome_of(importing(arguments.sheet, arguments.tab, choices))
        if isinstance(found.refusal, Unsettled):
            raise InputError(
                _(
                    "{doubt} The option for that is {option}.",
                    doubt=found.refusal,
                    option=found.refusal.option,
                )
            )
        if found.refusal:
            raise found.refusal
    assert found.scenario
    table = {key: value for key, value in found.scenario.as_table().items() if key != "seed"}
    if found.left_out:
        print(left_out_words(found.left_out), file=sys.stderr)
    if arguments.out:
        save_table(arguments.out, table)
    else:
        print(toml_of(table), end="")
    return 0


def choices_of(arguments: Namespace) -> Choices:
    roles: dict[str | int, Role] = {arguments.lever: Role.LEVER} if arguments.lever else {}
    for setting in arguments.column:
        column, _equals, role = setting.rpartition("=")
        if not column or role.lower() not in list(Role):
            hint = suggestion(role, Role)
            raise InputError(_("--column takes COLUMN=ROLE, not “{text}”. {hint}", text=setting, hint=hint))
        roles[column] = Role(role.lower())
    decimal = DECIMAL_MARKS.get(arguments.decimal, "")
    return Choices(arguments.header_row, roles, arguments.reward or "", decimal, arguments.lower_is_better)


def outcome_of(work: Generator[float, None, Interpretation]) -> Interpretation:
    with tqdm(total=1.0, bar_format="{percentage:3.0f}% {bar}", leave=False, delay=0.3, disable=None) as bar:
        try:
            while True:
                bar.update(max(0, next(work) - bar.n))
        except StopIteration as end:
            found: Interpretation = end.value
            return found

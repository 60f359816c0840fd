"""`leverlab machine`"""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence

from engine.cli.outputs import STANDARD_OUTPUT, check_outputs, put_text
from engine.cli.progress import outcome_of
from engine.files import blaming
from engine.scenarios.file import toml_of
from engine.sheets.importing import importing
from engine.sheets.roles import Choices, Role, Unsettled
from engine.text import InputError, _, printable, suggestion

DECIMAL_MARKS = {"point": ".", "comma": ","}


def main(arguments: Namespace) -> int:
    choices = choices_of(arguments)
    check_outputs({"--out": arguments.out}, [arguments.sheet])
    with blaming(arguments.sheet):
        found = outcome_of(importing(arguments.sheet, choices))
        if isinstance(doubt := found.refusal, Unsettled):
            answers = [f"  {printable(words)}\n    {options_for(more)}" for words, more in doubt.answers]
            raise InputError(
                "\n".join([f"{doubt} {_('Add the options of the answer that is right:')}", *answers])
            )
        if found.refusal:
            raise found.refusal
    assert found.scenario
    table = {key: value for key, value in found.scenario.as_table().items() if key != "seed"}
    print(*map(printable, found.account), sep="\n", file=sys.stderr)
    put_text(arguments.out or STANDARD_OUTPUT, toml_of(table, found.account))
    return 0


def settings(option: str, form: str, given: Iterable[str], allowed: Sequence[str]) -> dict[str, str]:
    said: dict[str, str] = {}
    for text in given:
        name, _equals, value = text.rpartition("=")
        if not name or value.lower() not in allowed or (option == "--row" and not name.isdecimal()):
            hint = "" if value.lower() in allowed else suggestion(value, allowed)
            raise InputError(
                _(
                    "{option} takes {form}, not “{text}”. {hint}",
                    option=option,
                    form=form,
                    text=text,
                    hint=hint,
                )
            )
        if said.setdefault(name, value.lower()) != value.lower():
            raise InputError(
                _("{option} says two different things about “{name}”.", option=option, name=name)
            )
    return said


def choices_of(arguments: Namespace) -> Choices:
    columns = [*(f"{column}=lever" for column in arguments.lever), *arguments.column]
    columns += [f"{arguments.segment}=segment"] if arguments.segment else []
    roles = settings("--column", "COLUMN=ROLE", columns, list(Role))
    rows = settings("--row", "N=keep|ignore", arguments.row, ("keep", "ignore"))
    return Choices(
        tab=arguments.tab or "",
        transpose=arguments.transpose,
        header_row=arguments.header_row,
        roles={column: Role(role) for column, role in roles.items()},
        reward=arguments.reward or "",
        rows={int(number[:20]): word == "keep" for number, word in rows.items()},
        decimal=DECIMAL_MARKS.get(arguments.decimal, ""),
        blank=arguments.blank or "",
        lower_is_better=arguments.lower_is_better,
    )


def options_for(choices: Choices) -> str:
    """The other way round."""
    options = [
        choices.tab and f'--sheet "{choices.tab}"',
        choices.transpose and "--transpose",
        choices.header_row is not None and f"--header-row {choices.header_row}",
        *(
            f"--lever {key}" if role == Role.LEVER else f"--column {key}={role}"
            for key, role in choices.roles.items()
        ),
        choices.reward and f"--reward {choices.reward}",
        *(f"--row {number}={'keep' if kept else 'ignore'}" for number, kept in choices.rows.items()),
        *(f"--decimal {word}" for word, mark in DECIMAL_MARKS.items() if mark == choices.decimal),
        choices.blank and f"--blank {choices.blank}",
    ]
    return " ".join(str(option) for option in options if option)

"""The files that a command writes. All are checked before the work begins, and `-` is standard output."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from engine.arrays import Columns
from engine.column_file import write_columns
from engine.files import csv_file, require_writable, write_csv, write_rows, write_whole
from engine.text import InputError, _
from engine.work import outcome

STANDARD_OUTPUT = Path("-")


def check_outputs(outputs: Mapping[str, Path | None], inputs: Iterable[Path] = ()) -> None:
    """`outputs` goes by option."""
    sources, given = list(inputs), {option: path for option, path in outputs.items() if path}
    for option, path in given.items():
        first = next(other for other, place in given.items() if same_place(place, path))
        if first != option:
            place = _("standard output") if path == STANDARD_OUTPUT else path
            raise InputError(
                _("{one} and {other} would both write to {place}.", one=first, other=option, place=place)
            )
        if path == STANDARD_OUTPUT:
            continue
        if any(same_place(source, path) for source in sources):
            raise InputError(
                _(
                    "{option} would overwrite {file}, which is being read. Choose another name.",
                    option=option,
                    file=path,
                )
            )
        require_writable(path)


def same_place(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def put_text(path: Path, text: str) -> None:
    if path == STANDARD_OUTPUT:
        print(text, end="")
    else:
        write_whole(path, text.encode())


def put_columns(path: Path, parts: Iterable[Columns]) -> None:
    with nullcontext(sys.stdout) if path == STANDARD_OUTPUT else csv_file(path) as file:
        outcome(write_columns(file, parts))


def put_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    if path == STANDARD_OUTPUT:
        write_rows(sys.stdout, rows)
    else:
        write_csv(path, rows)

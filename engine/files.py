"""Reading within a limit, and writing without ever leaving half a file."""

import csv
import errno
import json
import os
import tempfile
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from engine.text import InputError, Text, _

MEGABYTE = 1 << 20
SYSTEM_FAULTS: dict[int | None, Text] = {  # the system's own words are not translated
    errno.ENOENT: Text("No such file or folder."),
    errno.EACCES: Text("Permission denied. The file may be protected, or open in another program."),
    errno.ENOSPC: Text("The disk is full."),
    errno.EROFS: Text("The disk is read-only."),
}


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Put the file's name in front of any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    except OSError as error:
        cause = SYSTEM_FAULTS.get(error.errno, f"{error.strerror or error}.")
        raise InputError(f"{source}: {cause}") from error


def read_limited(path: Path, megabytes: int) -> bytes:
    with path.open("rb") as file:
        limit = megabytes * MEGABYTE
        if os.fstat(file.fileno()).st_size > limit or len(data := file.read(limit + 1)) > limit:
            raise InputError(_("The file is larger than the limit of {size} MB.", size=megabytes))
    return data


def unicode_text(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows tools like to write."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise InputError(_("This is not Unicode text. Save it as UTF-8.")) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` only once it is whole and on disk."""
    with blaming(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device cannot be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex[:12]}.part")
        try:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def require_folders(*paths: Path | None) -> None:
    """Refuse a place that cannot be written before the long work, and not after it."""
    for path in filter(None, paths):
        with blaming(path):
            if not path.exists():
                tempfile.TemporaryFile(dir=path.parent).close()


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def as_text_cell(text: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_rows(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    csv.writer(file, lineterminator="\n").writerows(
        [as_text_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


@contextmanager
def csv_file(path: Path) -> Iterator[TextIO]:
    # Excel needs the byte order mark to read anything but the local code page.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        yield file


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with csv_file(path) as file:
        write_rows(file, rows)

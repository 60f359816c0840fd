"""Reading within a limit, and writing without ever leaving half a file."""

import csv
import errno
import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import TextIO

from engine.text import InputError, Text, _

MEGABYTE = 1 << 20
SYSTEM_FAULTS: dict[int | None, Text] = {  # the system's own words are not translated
    errno.ENOENT: Text("No such file or folder."),
    errno.EACCES: Text("Permission denied. The file may be protected, or open in another program."),
    errno.EISDIR: Text("This is a folder. Name a file."),
    errno.ENOSPC: Text("The disk is full."),
    errno.EROFS: Text("The disk is read-only."),
}
PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5) if os.name == "nt" else ()  # seconds
DRAFTS: set[Path] = set()  # being written just now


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
        if is_device(path):
            yield path  # a pipe or a device cannot be replaced
            return
        target = path.resolve()
        with drafting(target) as draft:
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            patiently(lambda: draft.replace(target))


def patiently(errand: Callable[[], object]) -> object:
    """On Windows a file cannot be replaced or removed while it is read, as by a virus scanner or OneDrive."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return errand()
        sleep(pause)
    return errand()


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A hidden name beside the target. No file is left under it."""
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "")
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    DRAFTS.add(draft := target.with_name(f".{uuid.uuid4().hex[:12]}.part"))
    try:
        yield draft
    finally:
        discard(draft)


def discard(draft: Path) -> None:
    with suppress(OSError):
        if draft.exists():
            patiently(draft.unlink)
    DRAFTS.discard(draft)


def discard_drafts() -> None:
    """For an exit that cannot wait for the threads that are writing."""
    for draft in DRAFTS.copy():
        discard(draft)


def require_writable(path: Path) -> None:
    """Refuse a place that cannot be written before the long work, and not after it."""
    with blaming(path):
        if not is_device(path):
            with drafting(path.resolve()) as draft:
                draft.write_bytes(bytes(4096))


def is_device(path: Path) -> bool:
    return path.exists() and not path.is_file() and not path.is_dir()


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

"""Taking result codes in, from chat logs and files."""

from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.classroom.challenge import read_challenge
from engine.classroom.result_code import TAG, VERSION, attempt_in, sightings
from engine.classroom.round_file import Flag, Reason, Stored, load_round
from engine.files import blaming, read_limited
from engine.text import InputError, Text

MOST_MEGABYTES = 5


def chat_text(path: Path) -> str:
    import chardet

    with blaming(path):
        data = read_limited(path, MOST_MEGABYTES)
    return data.decode(chardet.detect(data)["encoding"] or "utf-8", errors="replace")


REASONS: dict[Reason, Text] = {
    "typo": Text("Mistyped or cut short"),
    "newer": Text("From a newer Leverlab"),
    "other round": Text("From another round"),
    "repeat": Text("A second attempt; the first counts"),
    "duplicate": Text("Already counted"),
}
MOST_FLAGS = 1000


def taking_in(path: Path, stored: Stored, text: str) -> Generator[tuple[Path, Stored] | None, None, None]:
    """Yields the round with the text's codes in it, or None if the text has none."""
    with suppress(InputError):  # another window may have added to it
        results = tuple(dict.fromkeys(load_round(path).results + stored.results))
        stored = msgspec.structs.replace(stored, results=results)
    after = collect(stored, text)
    yield (path, after) if after.results != stored.results or after.flags else None


def collect(stored: Stored, text: str) -> Stored:
    """Add the good codes in the text, and flag each of the others."""
    challenge, results, flags = read_challenge(stored.challenge), dict.fromkeys(stored.results), []
    names = {attempt_in(challenge, symbols).name.casefold() for symbols in results}
    for seen in sightings(text):
        reason: Reason | None = None
        who = seen.context
        if not seen.symbols:
            reason = "typo"
        elif seen.symbols[3] != VERSION:
            reason = "newer"
        elif seen.symbols[TAG] != challenge.tag:
            reason = "other round"
        else:
            try:
                who = attempt_in(challenge, seen.symbols).name
                reason = (
                    "duplicate"
                    if seen.symbols in results
                    else "repeat"
                    if who and who.casefold() in names
                    else None
                )
            except ValueError:
                reason = "typo"
        if reason:
            flags.append(Flag(reason, who, seen.line))
        else:
            results[seen.symbols] = None
            names.add(who.casefold())
    flags.sort(key=lambda flag: list(REASONS).index(flag.reason))
    return msgspec.structs.replace(stored, results=tuple(results), flags=tuple(flags[:MOST_FLAGS]))

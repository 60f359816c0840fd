"""Taking result codes in, from chat logs and files."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from engine.classroom import CHALLENGE_SUFFIX
from engine.classroom.challenge import Challenge, open_challenge, read_challenge
from engine.classroom.result_code import TAG, VERSION, attempt_in, sightings
from engine.classroom.round_file import Flag, Reason, Stored, load_round
from engine.files import MEGABYTE, blaming, read_limited
from engine.text import InputError, Text

MOST_MEGABYTES = 5


def chat_text(path: Path) -> str:
    import chardet

    with blaming(path):
        data = read_limited(path, MOST_MEGABYTES)
    return data.decode(chardet.detect(data)["encoding"] or "utf-8", errors="replace")


def challenge_in(files: Sequence[Path], text: str) -> Challenge | None:
    """A challenge's own file, or its code as the first line of the text."""
    if files and files[0].suffix.lower() == CHALLENGE_SUFFIX:
        return open_challenge(files[0])
    with suppress(InputError):
        return read_challenge(text.strip().partition("\n")[0][:MEGABYTE])
    return None


REASONS: dict[Reason, Text] = {
    "typo": Text("Mistyped or cut short"),
    "newer": Text("From a newer Leverlab"),
    "other round": Text("From another round"),
    "repeat": Text("A second attempt; the first counts"),
}
MOST_FLAGS = 1000


def taking_in(path: Path, stored: Stored, text: str) -> Generator[tuple[Path, Stored] | None]:
    """Yields the round with the text's codes in it, or None if the text has none."""
    with suppress(InputError):  # another window may have added to it
        results = tuple(dict.fromkeys(load_round(path).results + stored.results))
        stored = msgspec.structs.replace(stored, results=results)
    after = collect(stored, text)
    yield (path, after) if any(sightings(text)) else None


def collect(stored: Stored, text: str) -> Stored:
    """Add the good codes in the text, and flag each that is not counted."""
    challenge, results, flags = read_challenge(stored.challenge), dict.fromkeys(stored.results), []
    names = {attempt_in(challenge, symbols).name.casefold() for symbols in results}
    by_phone = set(stored.phones.values())
    for seen in sightings(text):
        reason: Reason | None = None
        who = seen.context
        if seen.symbols in results or seen.symbols in by_phone:
            continue
        if not seen.symbols:
            reason = "typo"
        elif seen.symbols[3] != VERSION:
            reason = "newer"
        elif seen.symbols[TAG] != challenge.tag:
            reason = "other round"
        else:
            try:
                who = attempt_in(challenge, seen.symbols).name
                reason = "repeat" if who and who.casefold() in names else None
            except ValueError:
                reason = "typo"
        if reason:
            flags.append(Flag(reason, who, seen.line))
        else:
            results[seen.symbols] = None
            names.add(who.casefold())
    flags.sort(key=lambda flag: list(REASONS).index(flag.reason))
    return msgspec.structs.replace(stored, results=tuple(results), flags=tuple(flags[:MOST_FLAGS]))

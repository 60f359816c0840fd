"""A lecturer hosts class rounds: begins or reopens one, takes its results in, and shows how it went."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.classroom.challenge import Challenge, level_challenge, new_challenge, read_challenge
from engine.classroom.intake import chat_text, taking_in
from engine.classroom.marking import Marker
from engine.classroom.round import Round
from engine.classroom.round_file import Stored, begin_round, load_round, round_of, saved_rounds
from engine.ladder.level import Level
from engine.play.match import PAR
from engine.room.messages import Status
from engine.scenarios.scenario import Scenario
from engine.text import InputError, _

MOST_LISTED = 20
Sorted = tuple[Path, Stored] | None


class OpenRound(NamedTuple):
    path: Path
    stored: Stored


class RoundSession:
    """It reads rounds from disk, and hands those that change to `keep`. What it has to say goes to `tell`."""

    def __init__(self, keep: Callable[[Path, Stored], object], tell: Callable[[str], object]) -> None:
        self.open: OpenRound | None = None
        self._keep, self._tell = keep, tell
        self._seen: dict[Path, Stored] = {}  # a full disk does not end a round, nor make it forget
        self._inbox: list[Path | str] = []
        self._marker: Marker | None = None

    @property
    def offered(self) -> list[Path]:
        """The rounds to choose from, the newest first."""
        return sorted({*saved_rounds()[:MOST_LISTED], *self._seen, *(self.open or ())[:1]}, reverse=True)

    def begin(self, subject: Scenario | Level) -> None:
        if isinstance(subject, Level):
            self._change(*begin_round(level_challenge(subject)))
            return
        built_in = tuple(entry for entry in subject.entries if not entry.policy.origin)
        if built_in != subject.entries:
            self._tell(_("Your own policies sit this round out, because a code never carries a program."))
        self._change(*begin_round(new_challenge(replace(subject, entries=built_in or (PAR,)))))

    def marking(self) -> Generator[Round | None]:
        """Work for any thread."""
        assert self.open
        if not self._marker or self._marker.symbols != self.open.stored.challenge:
            self._marker = Marker(self.open.stored.challenge)
        return self._marker.marking(self.open.stored)

    def writing(self, write: Callable[[Round], object]) -> Generator[None]:
        """Work for any thread. Places depend on the reviews, so it waits for them all."""
        marking = self.marking()

        def work() -> Generator[None]:
            scored = None
            for scored in marking:  # noqa: B007
                yield
            assert scored
            write(scored)
            yield

        return work()

    def has_seen(self, challenge: Challenge) -> bool:
        return any(stored.challenge == challenge.symbols for stored in self._seen.values())

    def is_playing_like(self, other: Challenge) -> bool:
        """Whether the open round is under way, and differs from that one only in its luck."""
        if not (self.open and self.open.stored.under_way):
            return False
        own = read_challenge(self.open.stored.challenge)
        return (replace(own.scenario, seed=0), own.lengths) == (
            replace(other.scenario, seed=0),
            other.lengths,
        )

    def set_under_way(self, under_way: bool) -> None:
        if self.open and self.open.stored.under_way != under_way:
            self._change(self.open.path, msgspec.structs.replace(self.open.stored, under_way=under_way))

    def take_phones(self, status: Status) -> None:
        """The last results of a round may come in after the next has begun."""
        for path, stored in list(self._seen.items()):
            phones = stored.phones | dict(status.results.get(stored.challenge, {}))
            if stored.challenge in status.results:
                phones = {player: code for player, code in phones.items() if player not in status.removed}
            if phones != stored.phones:
                self._change(path, msgspec.structs.replace(stored, phones=phones), turn_to=False)

    def reopen(self, challenge: Challenge) -> None:
        known = (opened for opened in self._seen.items() if opened[1].challenge == challenge.symbols)
        self._change(*(next(known, None) or round_of(challenge)))

    def load(self, path: Path) -> None:
        self._seen[path] = self._seen.get(path) or load_round(path)
        self.open = OpenRound(path, self._seen[path])

    def sorting(
        self, sources: Sequence[Path | str], complain: Callable[[InputError], object]
    ) -> Generator[Sorted]:
        """Work for any thread, whose outcome goes to `accept`. It takes the place of any that is unfinished."""
        assert self.open
        self._inbox += sources  # all is sorted again together, so that repeats are seen
        return sorting(self.open, tuple(self._inbox), complain)

    def accept(self, outcome: Sorted) -> None:
        self._inbox = []
        if not (outcome and self.open):
            self._tell(_("There is no result code in that. They begin with LVR."))
            return
        path, stored = outcome
        if stored.results == self.open.stored.results and not stored.flags:
            self._tell(_("Every result in that is already counted."))
        # Phones may have finished, or the round ended, while the codes were being sorted.
        self._change(
            path, msgspec.structs.replace(self._seen[path], results=stored.results, flags=stored.flags)
        )

    def _change(self, path: Path, stored: Stored, turn_to: bool = True) -> None:
        self._seen[path] = stored
        if turn_to or (self.open and self.open.path == path):
            self.open = OpenRound(path, stored)
        self._keep(path, stored)


def sorting(
    opened: OpenRound, inbox: Sequence[Path | str], complain: Callable[[InputError], object]
) -> Generator[Sorted]:
    texts = []
    for each in inbox:
        try:
            texts.append(each if isinstance(each, str) else chat_text(each))
        except InputError as refusal:  # the other files still count
            complain(refusal)
    yield from taking_in(*opened, "\n".join(texts))

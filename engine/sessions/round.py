"""A lecturer hosts class rounds: begins or reopens one, and takes its result codes in."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.classroom.challenge import Challenge, new_challenge
from engine.classroom.intake import chat_text, taking_in
from engine.classroom.round_file import Stored, begin_round, load_round, round_of, saved_rounds
from engine.play.match import PAR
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

    @property
    def offered(self) -> list[Path]:
        """The rounds to choose from, the newest first."""
        return sorted({*saved_rounds()[:MOST_LISTED], *self._seen, *(self.open or ())[:1]}, reverse=True)

    def begin(self, scenario: Scenario) -> None:
        built_in = tuple(entry for entry in scenario.entries if not entry.policy.origin)
        if built_in != scenario.entries:
            self._tell(_("Your own policies sit this round out, because a code never carries a program."))
        self._change(*begin_round(new_challenge(replace(scenario, entries=built_in or (PAR,)))))

    def reopen(self, challenge: Challenge) -> None:
        known = (opened for opened in self._seen.items() if opened[1].challenge == challenge.symbols)
        self._change(*(next(known, None) or round_of(challenge)))

    def load(self, path: Path) -> None:
        self.open = OpenRound(path, self._seen.get(path) or load_round(path))

    def sorting(
        self, sources: Sequence[Path | str], complain: Callable[[InputError], object]
    ) -> Generator[Sorted, None, None]:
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
        self._change(path, stored)

    def _change(self, path: Path, stored: Stored) -> None:
        self._seen[path], self.open = stored, OpenRound(path, stored)
        self._keep(path, stored)


def sorting(
    opened: OpenRound, inbox: Sequence[Path | str], complain: Callable[[InputError], object]
) -> Generator[Sorted, None, None]:
    texts = []
    for each in inbox:
        try:
            texts.append(each if isinstance(each, str) else chat_text(each))
        except InputError as refusal:  # the other files still count
            complain(refusal)
    yield from taking_in(*opened, "\n".join(texts))

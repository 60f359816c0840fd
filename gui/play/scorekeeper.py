"""Saves each finished match."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.play import scores
from engine.play.match import Match
from engine.play.scores import DamagedScoresError, Saved
from engine.text import InputError, _
from gui.disk import DISK
from gui.notices import NOTICES

RETRY_MILLISECONDS = 15_000


class Scorekeeper(QObject):
    """A match that cannot be saved now waits in memory, and is tried again."""

    changed = Signal(str)  # the id of the match that has been saved

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.latest: Saved | None = None
        self._waiting: dict[str, Saved] = {}
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.flush)

    def record(self, match: Match) -> None:
        self._keep(scores.saved_from(match))

    def name_latest(self, name: str) -> None:
        if self.latest and self.latest.player != scores.tidy_name(name):
            self._keep(replace(self.latest, player=scores.tidy_name(name)))

    def _keep(self, match: Saved) -> None:
        self.latest = self._waiting[match.id] = match
        self.flush(quietly=False)

    def flush(self, quietly: bool = True) -> None:
        if matches := list(self._waiting.values()):
            DISK.run(self, partial(save_all, matches), partial(self._take_outcome, matches, quietly))

    def _take_outcome(self, matches: list[Saved], quietly: bool, error: InputError | None) -> None:
        if not error:
            self._waiting = {key: match for key, match in self._waiting.items() if match not in matches}
            self.changed.emit(matches[-1].id)
            return
        self._retry.start()
        if not quietly:
            NOTICES.complain(
                _("{cause}\nThe match is not saved yet. Leverlab keeps trying while it is open.", cause=error)
            )


def save_all(matches: list[Saved]) -> InputError | None:
    try:
        for match in matches:
            try:
                scores.save(match)
            except DamagedScoresError as damage:
                NOTICES.report(damage)
                scores.save(match)
    except InputError as error:
        return error
    return None

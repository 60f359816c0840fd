"""The user's policy files: loading them off the GUI thread, and again whenever one is saved."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from engine.native import SOLO
from engine.native.store import KERNELS
from engine.own.library import interpreted_note, loading, register
from engine.policy import Policy
from engine.text import _
from gui.jobs import Job
from gui.notices import NOTICES

POLL_MILLISECONDS = 300


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None  # editors often save by removing the file and making it anew


class OwnPolicies(QObject):
    loaded = Signal(object, bool)  # the policy, and whether its file is new here

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._jobs: dict[Path, Job] = {}
        self._playing: set[Path] = set()
        self._compiling: list[Policy] = []
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def load(self, path: Path) -> None:
        self._playing.discard(path := path.resolve())
        self._load(path)

    def adopt(self, policy: Policy) -> None:
        """Follow the file of a policy that is already registered."""
        assert policy.origin
        self._playing.add(path := Path(policy.origin.path))
        self._stamps.setdefault(path, stamp_of(path))
        self._compiling.append(policy)
        self._timer.start()

    def _load(self, path: Path) -> None:
        self._stamps[path] = stamp_of(path)  # a file with a mistake is followed too, until it is mended
        self._timer.start()
        if path in self._jobs:
            self._jobs[path].cancel()
        self._jobs[path] = Job(self, loading(path), self._take)

    def _take(self, policy: Policy | None) -> None:
        if policy and policy.origin:
            new = Path(policy.origin.path) not in self._playing
            register(policy)
            self.adopt(policy)
            NOTICES.tell(_("{name} is loaded. Save its file to play a new version.", name=policy.name))
            self.loaded.emit(policy, new)

    def _poll(self) -> None:
        for path, stamp in self._stamps.items():
            if stamp_of(path) not in (stamp, None):
                self._load(path)
        for policy in [policy for policy in self._compiling if KERNELS.request(policy, SOLO).done()]:
            self._compiling.remove(policy)
            if reason := KERNELS.why_interpreted(policy):
                NOTICES.complain(interpreted_note(policy, reason))

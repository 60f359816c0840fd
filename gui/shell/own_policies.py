"""The user's policy files: loading them off the GUI thread, and again whenever one is saved."""

from concurrent.futures import Future
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from engine.native import SOLO
from engine.native.store import KERNELS
from engine.policy import Policy
from engine.policy_library import interpreted_note, loading, register
from engine.rewards import FAMILIES
from engine.text import _
from gui.jobs import JobSlot
from gui.notices import NOTICES

POLL_MILLISECONDS = 300


Stamp = tuple[int, int] | None


def stamp_of(path: Path) -> Stamp:
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None  # editors often save by removing the file and making it anew


class OwnPolicies(QObject):
    loaded = Signal(object, bool)  # the policy, and whether its file is new here

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._stamps: dict[
            Path, dict[Path, Stamp]
        ] = {}  # of each policy's file, and of those that it imports
        self._jobs: dict[Path, JobSlot] = {}
        self._playing: set[Path] = set()
        self._compiling: dict[Policy, Future[Any]] = {}
        self._timer = QTimer(self, interval=POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    def load(self, path: Path) -> None:
        self._playing.discard(path := path.resolve())
        self._load(path)

    def adopt(self, policy: Policy) -> None:
        """Follow the file of a policy that is already registered."""
        assert policy.origin
        self._playing.add(path := Path(policy.origin.path))
        for file in (path, *map(Path, policy.origin.helpers)):
            self._stamps.setdefault(path, {}).setdefault(file, stamp_of(file))
        self._compiling[policy] = KERNELS.request(policy, next(iter(FAMILIES.values())), SOLO)
        self._timer.start()

    def _load(self, path: Path) -> None:
        # A file with a mistake is followed too, until it is mended.
        self._stamps[path] = {file: stamp_of(file) for file in self._stamps.get(path, [path])}
        self._timer.start()
        self._jobs[path] = slot = self._jobs.get(path) or JobSlot(self)
        slot.start(loading(path), self._take)

    def _take(self, policy: Policy | None) -> None:
        if policy and policy.origin:
            new = Path(policy.origin.path) not in self._playing
            register(policy)
            self.adopt(policy)
            NOTICES.tell(_("{name} is loaded. Save its file to play a new version.", name=policy.name))
            self.loaded.emit(policy, new)

    def _poll(self) -> None:
        for path, stamps in self._stamps.items():
            if any(stamp_of(file) not in (stamp, None) for file, stamp in stamps.items()):
                self._load(path)
        for policy in [policy for policy, kernel in self._compiling.items() if kernel.done()]:
            del self._compiling[policy]
            if reason := KERNELS.why_interpreted(policy):
                NOTICES.complain(interpreted_note(policy, reason))

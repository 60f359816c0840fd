"""Every file that the user saves is written off the window's thread."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from engine.text import _
from gui.jobs import Job, Work
from gui.notices import NOTICES
from gui.widgets.banner import Banner

SILENT_MILLISECONDS = 200  # a quicker save needs no progress bar


def say_saved(path: Path) -> None:
    NOTICES.tell(_("Saved {name}", name=path))


class Saving(QObject):
    failed = Signal()

    def __init__(self, owner: QObject, banner: Banner) -> None:
        super().__init__(owner)
        self._banner = banner
        self._latest: dict[Path, Job] = {}

    @property
    def busy(self) -> bool:
        return any(not job.over.is_set() for job in self._latest.values())

    @property
    def unsaved(self) -> list[Path]:
        """Still being written, or failed without the user having been told yet."""
        return [
            path
            for path, job in self._latest.items()
            if not job.cancelled and (job.error or not job.over.is_set())
        ]

    def start(self, path: Path, work: Work, then: Callable[[Path], object] = say_saved) -> None:
        """`work` may yield the share done. It waits for an earlier save to `path`, so the later one wins."""

        def show_progress(share: float | None) -> None:
            self._banner.show_progress(job, share or 0)

        def show_banner() -> None:
            if not job.over.is_set():
                self._banner.track(_("Writing {name}…", name=path.name), job)

        def finish(error: BaseException | None) -> None:
            self._banner.release(job)
            if self._latest.get(path) is job:
                del self._latest[path]
            if error:
                self.failed.emit()
            else:
                then(path)

        self._latest[path] = job = Job(self, work, show_progress, finish, after=self._latest.get(path))
        QTimer.singleShot(SILENT_MILLISECONDS, job, show_banner)

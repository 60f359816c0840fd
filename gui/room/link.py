"""The window's link to the room's server."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from engine.room.messages import Command, Status
from gui.jobs import JobSlot
from gui.notices import NOTICES

if TYPE_CHECKING:
    from engine.room.host import Host


class RoomLink(QObject):
    opened = Signal()  # a screen with something to tell the phones says it now
    changed = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.host: Host | None = None
        self.status = Status()
        self.wifi: tuple[str, str] | None = None  # its name and password, for a QR code. They are never saved
        self._serving = JobSlot(self)

    @property
    def is_open(self) -> bool:
        return bool(self.host)

    def open(
        self,
        address: str,
        port: int,
        afresh: bool,
        on_failure: Callable[[BaseException], object] | None = None,
    ) -> None:
        from engine.room.host import Host

        def end(error: BaseException | None) -> None:
            self.close()
            if error and on_failure:
                on_failure(error)

        self.host, self.status = Host(address, port, afresh), Status()
        self.opened.emit()
        self._serving.start(self.host.serving(), self._take_status, end, gives_way=False)
        self.changed.emit()

    def close(self) -> None:
        self._serving.cancel()
        self.host, self.status = None, Status()
        self.changed.emit()

    def tell(self, command: Command) -> None:
        if self.host:
            self.host.tell(command)

    def _take_status(self, status: Status | None) -> None:
        if status and status is not self.status:
            if status.fault and not self.status.fault:
                NOTICES.complain(status.fault)
            self.status = status
            self.changed.emit()

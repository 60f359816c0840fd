"""The app's side of a room. It keeps a server running, and a new one is told everything that the last one was."""

import errno
import pickle
import queue
import subprocess
import threading
from collections.abc import Generator, Hashable
from contextlib import suppress
from ipaddress import ip_address

from engine.children import start_child
from engine.room.messages import Command, Start, Status, topic_of
from engine.text import InputError, _

PATIENCE = 0.05  # seconds between yields
MOST_FAILURES = 5  # of servers in a row that never came to listen


def checked_address(text: str) -> str:
    try:
        address = ip_address(text)
    except ValueError:
        raise InputError(_("“{text}” is not an IP address, such as 192.168.1.20.", text=text)) from None
    if address.is_unspecified or address.is_multicast:
        raise InputError(
            _("{address} is not one address of this computer. A room listens on just one.", address=text)
        )
    return str(address)


class Host:
    def __init__(self, address: str, port: int, afresh: bool) -> None:
        self._start = Start(checked_address(address), port, afresh, ())
        self._said: dict[Hashable, Command] = {}
        self._outbox: queue.SimpleQueue[Start | Command | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def tell(self, command: Command) -> None:
        """From any thread. It never waits."""
        with self._lock:
            self._said[topic_of(command)] = command
            self._outbox.put(command)

    def serving(self) -> Generator[Status | None]:
        """Yields the latest status, or None before the first. Closing it ends the server."""
        status, failures = None, 0
        while failures < MOST_FAILURES:
            failures, inbox = failures + 1, self._launch()
            try:
                while True:
                    with suppress(queue.Empty):
                        if (news := inbox.get(timeout=PATIENCE)) is None:
                            break
                        if isinstance(news, OSError):
                            raise InputError(self._refusal(news))
                        status, failures = news, 0
                        self._start = self._start._replace(port=news.port, afresh=False)
                    yield status
            finally:
                self._end()
        raise InputError(
            _("The room's server keeps failing. The file room.log in the data folder may say why.")
        )

    def _launch(self) -> queue.SimpleQueue[Status | OSError | None]:
        process = self.process = start_child("--room-server", urgent=True)
        inbox: queue.SimpleQueue[Status | OSError | None] = queue.SimpleQueue()
        with self._lock:
            outbox = self._outbox = queue.SimpleQueue()
            outbox.put(self._start._replace(commands=list(self._said.values())))

        def write() -> None:
            assert process.stdin
            with suppress(OSError), process.stdin as pipe:
                while (message := outbox.get()) is not None:
                    pickle.dump(message, pipe)
                    pipe.flush()

        def read() -> None:
            assert process.stdout
            with suppress(EOFError, OSError, pickle.UnpicklingError), process.stdout as pipe:
                while True:
                    inbox.put(pickle.load(pipe))
            inbox.put(None)

        for errand in (write, read):
            threading.Thread(target=errand, name="room", daemon=True).start()
        return inbox

    def _end(self) -> None:
        """By closing the pipe, which also reaches a server that a launcher on Windows has started."""
        assert self.process
        self._outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(2)
        self.process.kill()
        self.process.wait()

    def _refusal(self, error: OSError) -> str:
        place = {"address": self._start.address, "port": self._start.port}
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            return _(
                "Port {port} is taken by another program, or by another room. Choose another port.", **place
            )
        return _("The room cannot listen on {address}, port {port}: {cause}.", cause=error.strerror, **place)

"""Hands out kernels: from memory, from the cache, or from the compile server."""

import atexit
import itertools
import logging
import queue
import threading
from collections.abc import Iterable
from concurrent.futures import Future

from engine.native import SOLO, WIDE, cache
from engine.native.kernel import Kernel
from engine.native.server import CompileError, CompileServer
from engine.policy import Policy

log = logging.getLogger(__name__)
IDLE_SECONDS = 3  # then the server and its memory are let go


class KernelStore:
    def __init__(self) -> None:
        self._kernels: dict[tuple[Policy, int], Future[Kernel | None]] = {}
        self._reasons: dict[Policy, str] = {}
        self._wanted: queue.PriorityQueue[tuple[int, int, Policy, int]] = queue.PriorityQueue()
        self._urgent: set[tuple[Policy, int]] = set()
        self._tickets = itertools.count()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._server: CompileServer | None = None
        self._closed = False
        atexit.register(self.close)

    def request(self, policy: Policy, lanes: int, urgent: bool = True) -> "Future[Kernel | None]":
        """The kernel, now or later; None if it cannot be compiled and has to be interpreted."""
        key = policy, lanes
        with self._lock:
            new = key not in self._kernels
            future = self._kernels.setdefault(key, Future())
            if new and (object_code := cache.read(policy, lanes)):
                future.set_result(Kernel(object_code))
            if not future.done() and (new or (urgent and key not in self._urgent)):
                self._urgent.update([key] if urgent else [])
                self._wanted.put((not urgent, next(self._tickets), policy, lanes))
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, name="compiler", daemon=True)
                    self._thread.start()
        return future

    def ready(self, policy: Policy, lanes: int) -> Kernel | None:
        """The kernel if it is there. If not, it is on its way."""
        future = self.request(policy, lanes)
        return future.result() if future.done() else None

    def request_all(self, policies: Iterable[Policy]) -> "list[Future[Kernel | None]]":
        """Have these ready before anyone asks."""
        return [self.request(policy, lanes, urgent=False) for policy in policies for lanes in (SOLO, WIDE)]

    def why_interpreted(self, policy: Policy) -> str | None:
        return self._reasons.get(policy)

    def close(self) -> None:
        self._closed = True
        if server := self._server:
            server.kill()

    def _work(self) -> None:
        while not self._closed:
            try:
                *_order, policy, lanes = self._wanted.get(timeout=IDLE_SECONDS)
            except queue.Empty:
                self._dismiss_server()
                with self._lock:
                    if self._wanted.empty():
                        self._thread = None
                        return
            else:
                if not (future := self._kernels[policy, lanes]).done():
                    future.set_result(self._compile(policy, lanes))

    def _compile(self, policy: Policy, lanes: int) -> Kernel | None:
        try:
            self._server = self._server or CompileServer()
            object_code = self._server.compile(policy, lanes)
        except Exception as error:
            if not isinstance(error, CompileError):
                self._dismiss_server()
            if not self._closed:
                self._reasons[policy] = str(error) or type(error).__name__
                log.warning("%s runs interpreted: %r", policy.id, error)
            return None
        cache.write(policy, lanes, object_code)
        return Kernel(object_code)

    def _dismiss_server(self) -> None:
        server, self._server = self._server, None
        if server:
            server.close()


KERNELS = KernelStore()

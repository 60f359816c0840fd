"""Hands out kernels. Their parts come from memory, from the cache, or from a compile server."""

import atexit
import itertools
import logging
import queue
import threading
from collections.abc import Iterable
from concurrent.futures import Future

from engine.children import all_cores
from engine.native import SOLO, WIDE, cache
from engine.native.kernel import Kernel, LoadedPart
from engine.native.parts import LOOP, Part, parts_for
from engine.native.server import CompileError, CompileServer, OwnCompiler
from engine.policy import Policy
from engine.rewards import FAMILIES
from engine.rewards.family import Family

log = logging.getLogger(__name__)
IDLE_SECONDS = 3  # then a server and its memory are let go
MOST_SERVERS = 4  # each takes about 150 MB
Wanted = tuple[Part, int]  # and its lanes


class KernelStore:
    def __init__(self) -> None:
        self._kernels: dict[tuple[tuple[Part, ...], int], Future[Kernel | None]] = {}
        self._parts: dict[Wanted, Future[LoadedPart | None]] = {}
        self._reasons: dict[Part, str] = {}
        self._queue: queue.PriorityQueue[tuple[bool, int, Wanted]] = queue.PriorityQueue()
        self._queued: set[tuple[Wanted, bool]] = set()
        self._claimed: set[Wanted] = set()
        self._tickets = itertools.count()
        self._lock = threading.RLock()
        self._threads = 0
        self.compiler: type[OwnCompiler] = CompileServer
        self._servers: set[OwnCompiler] = set()
        self._closed = False
        atexit.register(self.close)

    def request(
        self,
        policy: Policy | None,
        family: Family,
        lanes: int,
        with_extras: bool = False,
        urgent: bool = True,
    ) -> Future[Kernel | None]:
        """The kernel, now or later; None if it cannot be compiled and has to be interpreted."""
        parts = parts_for(policy, family, with_extras)
        with self._lock:
            if (known := self._kernels.get((parts, lanes))) and known.done():
                return known
            pieces = [self._request_part((part, lanes), urgent) for part in parts]
            if known:
                return known
            kernel = self._kernels[parts, lanes] = Future()

            def join(_piece: object) -> None:
                with self._lock:
                    if all(piece.done() for piece in pieces) and not kernel.done():
                        loaded = [part for piece in pieces if (part := piece.result())]
                        kernel.set_result(Kernel(loaded) if len(loaded) == len(pieces) else None)

            for piece in pieces:
                piece.add_done_callback(join)
            return kernel

    def request_all(self, policies: Iterable[Policy]) -> list[Future[Kernel | None]]:
        """Have these ready for every kind of reward, before anyone asks."""
        wanted = itertools.product(policies, FAMILIES.values(), (SOLO, WIDE))
        return [self.request(*each, with_extras=True, urgent=False) for each in wanted]

    def why_interpreted(self, policy: Policy) -> str | None:
        parts = (part for family in FAMILIES.values() for part in parts_for(policy, family))
        return next(filter(None, map(self._reasons.get, parts)), None)

    def close(self) -> None:
        self._closed = True
        for server in self._servers.copy():
            server.kill()

    def _request_part(self, wanted: Wanted, urgent: bool) -> Future[LoadedPart | None]:
        if wanted not in self._parts:
            self._parts[wanted] = Future()
            if object_code := cache.read(*wanted):
                self._parts[wanted].set_result(self._load(wanted[0], object_code))
        if not self._parts[wanted].done() and (wanted, urgent) not in self._queued:
            self._queued.add((wanted, urgent))
            self._queue.put((not urgent, -1 if wanted[0] is LOOP else next(self._tickets), wanted))
            if self._threads < min(all_cores(), MOST_SERVERS):
                self._threads += 1
                threading.Thread(target=self._work, name="compiler", daemon=True).start()
        return self._parts[wanted]

    def _work(self) -> None:
        server = None
        while not self._closed:
            try:
                leisurely, _ticket, (part, lanes) = self._queue.get(timeout=IDLE_SECONDS)
            except queue.Empty:
                server = self._dismiss(server)
                with self._lock:
                    if self._queue.empty():
                        self._threads -= 1
                        return
                continue
            # A server that has made one width of a part makes the other in a fraction of the time.
            with self._lock:
                mine = [(part, each) for each in ((SOLO, WIDE) if leisurely else (lanes,))]
                mine = [each for each in mine if each in self._parts and each not in self._claimed]
                self._claimed.update(mine)
            for wanted in (each for each in mine if not self._parts[each].done()):
                loaded = None
                try:
                    self._servers.add(server := server or self.compiler())
                    object_code = server.compile(*wanted)
                    if loaded := self._load(part, object_code):
                        cache.write(cache.path_of(*wanted), object_code)
                except Exception as error:
                    server = server if isinstance(error, CompileError) else self._dismiss(server)
                    self._give_up(part, error)
                self._parts[wanted].set_result(loaded)

    def _load(self, part: Part, object_code: bytes) -> LoadedPart | None:
        try:
            return LoadedPart(part, object_code)
        except Exception as error:
            self._give_up(part, error)
            return None

    def _give_up(self, part: Part, error: Exception) -> None:
        if not self._closed:
            self._reasons[part] = str(error) or type(error).__name__
            # The reason for a user's policy is told to the user.
            own = part.policy and part.policy.origin
            log.log(logging.INFO if own else logging.WARNING, "%s runs interpreted: %r", part.name, error)

    def _dismiss(self, server: OwnCompiler | None) -> OwnCompiler | None:
        if server:
            self._servers.discard(server)
            server.close()
        return None


KERNELS = KernelStore()

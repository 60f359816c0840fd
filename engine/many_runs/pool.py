"""Spreads the chunks of several batches over the processor's cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from engine.children import all_cores
from engine.many_runs.batch import Batch
from engine.many_runs.result import Result
from engine.text import InputError

PATIENCE = 0.02  # seconds between yields, at the most
WORKING_BYTES = 170_000_000  # for all threads together
TAKING_TURNS = 8  # batches


def give_way() -> None:
    """Let the window go first. Only on Linux is this a property of the thread and not of the process."""
    if sys.platform == "linux":
        os.nice(2)


def run_batches(
    batches: Sequence[Batch], threads: int | None = None, tolerant: bool = False
) -> Generator[None]:
    """Work until every batch is finished, yielding often. Closing it keeps what has been merged.

    If `tolerant`, a fault in a user's policy marks its batch as failed, and the others go on.
    """
    room = max(1, WORKING_BYTES // max((batch.bytes_a_thread for batch in batches), default=1))
    threads = min(threads or all_cores(), room)
    stop, tasks = threading.Event(), chunks_in_turn(batches, min(TAKING_TURNS, room // threads))
    running: deque[tuple[Batch, Future[Result | None]]] = deque()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="batch", initializer=give_way)
    try:
        while unfinished := [batch for batch in batches if not batch.finished]:
            while len(running) < 6 * threads and (task := next(tasks, None)):
                running.append((task[0], pool.submit(task[0].work, task[1], stop)))
            if running:
                wait([running[len(running) // 2][1]], PATIENCE)  # each waking costs the workers time
            else:
                wait([batch.machine_code for batch in unfinished], PATIENCE, FIRST_COMPLETED)
            while running and running[0][1].done():
                batch, future = running.popleft()
                if tolerant and isinstance(future.exception(), InputError):
                    batch.failed, batch.result = True, None
                elif not batch.failed and (part := future.result()):
                    batch.merge(part)
                if batch.finished:
                    batch.rest()
            yield
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for batch in batches:
            batch.rest()


def chunks_in_turn(batches: Sequence[Batch], together: int) -> Iterator[tuple[Batch, int] | None]:
    """A few batches take turns, so that they sharpen together. None while all wait to be compiled."""
    upcoming = {batch: batch.merged for batch in batches if not batch.finished}
    turns: list[Batch] = []
    while upcoming:
        if len(turns) < together:
            ready = (batch for batch in upcoming if batch not in turns and batch.machine_code.done())
            turns += islice(ready, together - len(turns))
        if not turns:
            yield None
        for batch in list(turns):
            yield batch, upcoming[batch]
            upcoming[batch] += 1
            if batch.failed or upcoming[batch] == len(batch.chunks):
                del upcoming[batch]
                turns.remove(batch)

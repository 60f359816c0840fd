"""Spreads the chunks of several batches over the processor's cores."""

import os
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from engine.many_runs.batch import Batch
from engine.many_runs.result import Result

PATIENCE = 0.02  # seconds between yields, at the most


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def give_way() -> None:
    """Let the window go first. Only on Linux is this a property of the thread and not of the process."""
    if sys.platform == "linux":
        os.nice(2)


def run_batches(batches: Sequence[Batch], threads: int | None = None) -> Generator[None, None, None]:
    """Work until every batch is finished, yielding often. Closing it keeps what has been merged."""
    threads = threads or all_cores()
    stop, tasks = threading.Event(), chunks_in_turn(batches)
    running: deque[tuple[Batch, Future[Result | None]]] = deque()
    pool = ThreadPoolExecutor(threads, thread_name_prefix="batch", initializer=give_way)
    try:
        while unfinished := [batch for batch in batches if not batch.finished]:
            while len(running) < 3 * threads and (task := next(tasks, None)):
                running.append((task[0], pool.submit(task[0].work, task[1], stop)))
            if running:
                wait([running[0][1]], PATIENCE)
            else:
                wait([batch.kernel for batch in unfinished], PATIENCE, FIRST_COMPLETED)
            while running and running[0][1].done():
                batch, future = running.popleft()
                if part := future.result():
                    batch.merge(part)
                if batch.finished:
                    batch.rest()
            yield
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
        for batch in batches:
            batch.rest()


def chunks_in_turn(batches: Sequence[Batch], together: int = 8) -> Iterator[tuple[Batch, int] | None]:
    """A few batches take turns, so that they sharpen together. None while all wait to be compiled."""
    to_do = {batch: deque(range(batch.merged, len(batch.chunks))) for batch in batches if not batch.finished}
    while to_do:
        ready = [batch for batch in to_do if batch.kernel.done()][:together]
        if not ready:
            yield None
        for batch in ready:
            yield batch, to_do[batch].popleft()
            if not to_do[batch]:
                del to_do[batch]

"""Plays the built-in policies, and then every entry, on the same machines and luck."""

import queue
import tempfile
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from engine.children import all_cores
from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import bundled
from engine.scenarios.scenario import Scenario, fresh_seed
from engine.text import language
from engine.tournament import ASSIGNMENT, USUAL_SECONDS
from engine.tournament.entrants import Entrant
from engine.tournament.entry import Job
from engine.tournament.ranking import Contestant, Tournament
from engine.tournament.steward import Outcome, Steward

BUILT_INS = ("random", "thompson", "ucb", "epsilon-greedy")  # the first two are the yardsticks
MOST_AT_ONCE = 4  # each may take a gigabyte


def assignment(**overrides: object) -> list[Scenario]:
    settings = {"seed": fresh_seed(), "runs": 1000} | overrides
    return [bundled(name, **settings) for name in ASSIGNMENT]


def marking(
    entrants: Sequence[Entrant], scenarios: Sequence[Scenario], seconds: float = USUAL_SECONDS
) -> Generator[Tournament]:
    """Yields the tournament so far. Closing it ends every entry's process."""
    scenarios = [replace(scenario, entries=(), sweep=None) for scenario in scenarios]
    batches = {name: [Batch(scenario, Entry(POLICIES[name])) for scenario in scenarios] for name in BUILT_INS}
    so_far = Tournament(scenarios, (), len(entrants))
    with closing(run_batches([batch for row in batches.values() for batch in row])) as steps:
        for _step in steps:
            yield so_far
    built_ins = [
        Contestant(
            POLICIES[name].name, "ok", "", [batch.result for batch in row if batch.result], built_in=name
        )
        for name, row in batches.items()
    ]
    stop, cores = threading.Event(), min(all_cores(), MOST_AT_ONCE, len(entrants))
    stewards = [Steward(seconds, stop) for _core in range(cores)]
    idle: queue.SimpleQueue[Steward] = queue.SimpleQueue()
    tables = [scenario.as_table() | {"policy": [{"id": "random"}]} for scenario in scenarios]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ThreadPoolExecutor(cores, "steward") as pool,
    ):

        def mark(number: int, entrant: Entrant, spoken: str) -> Contestant:
            outcome, steward = Outcome("error", entrant.fault), idle.get()
            try:
                if not entrant.fault:
                    outcome = steward.outcome_of(Job(entrant.path, tables, spoken, Path(folder, str(number))))
            finally:
                idle.put(steward)
            return Contestant.of(entrant, outcome)

        try:
            for steward in stewards:
                idle.put(steward)
            work = [pool.submit(mark, number, entrant, language()) for number, entrant in enumerate(entrants)]
            while not so_far.finished:
                done = wait(work, 0.05).done
                if len(done) + len(built_ins) != len(so_far.contestants):
                    marked = [each.result() for each in work if each in done]
                    so_far = Tournament(scenarios, (*built_ins, *marked), len(entrants))
                yield so_far
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
            for steward in stewards:
                steward.close()

"""The process that plays one entry. Where it can, it is forked from one that has already warmed the compiler up."""

import hashlib
import os
import pickle
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import psutil

from engine.children import own_pipes
from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.many_runs.result import Result
from engine.native import WIDE
from engine.native.server import OwnCompiler, answer_for
from engine.native.store import KERNELS
from engine.policy import Entry, Policy
from engine.policy_files.source import TooSlow
from engine.policy_library import trying_out
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.text import InputError, set_language
from engine.work import outcome

PRACTICE_RUNS = 128


class Job(NamedTuple):
    path: Path
    scenarios: Sequence[dict[str, Any]]
    language: str
    mailbox: Path  # it appends each of its messages there, where a kill cannot garble anyone else's


class Played(NamedTuple):
    policy_id: str
    results: Sequence[Result]  # on each scenario
    bad_runs: Sequence[tuple[int, float]]  # on each one's practice seed: the run and its regret


def practice_of(scenario: Scenario) -> Scenario:
    """Feedback replays a run from here, so that the seed of the marking stays with the lecturer."""
    seed = int.from_bytes(hashlib.sha256(f"practice {scenario.seed}".encode()).digest()[:2])
    return replace(scenario, seed=seed, runs=min(scenario.runs, PRACTICE_RUNS))


def result_of(scenario: Scenario, policy: Policy) -> Result:
    batch = Batch(replace(scenario, entries=(entry := Entry(policy),)), entry)
    outcome(run_batches([batch], threads=1))
    assert batch.result
    return batch.result


def play(job: Job) -> None:
    def tell(kind: str, content: object) -> None:
        with job.mailbox.open("ab") as mailbox:
            pickle.dump((kind, content), mailbox)

    set_language(job.language)
    KERNELS.compiler = OwnCompiler
    try:
        scenarios = list(map(scenario_from_table, job.scenarios))
        policy = outcome(trying_out(job.path))
        for scenario in (*scenarios, *map(practice_of, scenarios)):
            Batch(replace(scenario, entries=(Entry(policy),)), Entry(policy)).machine_code.result()
        tell("ready", KERNELS.why_interpreted(policy) or "")
        results = [result_of(scenario, policy) for scenario in scenarios]
        tell("played", Played(policy.id, results, ()))
        practice = [result_of(practice_of(scenario), policy) for scenario in scenarios]
        tell("played", Played(policy.id, results, [(each.worst_run, each.worst_regret) for each in practice]))
    except InputError as fault:
        tell("timeout" if isinstance(fault, TooSlow) else "error", str(fault))
    except BaseException as fault:
        tell("error", f"{job.path.name}: {type(fault).__name__}: {fault}")
    tell("over", None)


def end_with(parent: psutil.Process) -> None:
    """If the app is killed, nobody is left to enforce the limits."""
    while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
        time.sleep(0.5)
    for child in psutil.Process().children(recursive=True):
        child.kill()
    os._exit(1)


def announce(answers: BinaryIO, pid: int) -> None:
    pickle.dump(pid, answers)
    answers.flush()


def serve() -> None:
    """For each job it answers with the id of the process that plays it. Without fork, that is this one, once."""
    requests, answers = own_pipes()
    app = psutil.Process(pickle.load(requests))
    if sys.platform == "linux":
        answer_for("ucb", None, False, WIDE)
    while requests.peek(1):
        job = pickle.load(requests)
        if sys.platform == "linux" and (pid := os.fork()):
            os.waitpid(pid, 0)
            continue
        announce(answers, os.getpid())
        requests.close()
        answers.close()
        threading.Thread(target=end_with, args=[app], daemon=True).start()
        play(job)
        time.sleep(60)  # the app ends this process, with any that the policy has started
        os._exit(0)

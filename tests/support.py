"""Short ways to set up and run an experiment."""

import math
import os
import subprocess
import sys
from collections import deque
from enum import IntEnum

import numpy as np

from engine.classroom.marking import Marker
from engine.many_runs.batch import Batch
from engine.many_runs.pool import run_batches
from engine.native import SOLO
from engine.native.store import KERNELS
from engine.one_run.run import Run, simulator_for
from engine.paths import ROOT
from engine.rewards import FAMILIES
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.trial import Trial
from engine.simulation.results import Pulls

at = IntEnum("at", [name.upper() for name in Pulls._fields], start=0)
STORED = ROOT / "tests" / "stored"
TESTBED = {"reward": "gaussian", "arms": 10, "draw": "normal"}
SLOTS = {"reward": "bernoulli", "arms": 10, "draw": "uniform"}


def rates(*means, **more):
    return {"reward": "bernoulli", "means": list(means), **more}


def amounts(*means, **more):
    return {"reward": "gaussian", "means": list(means), **more}


def scenario_of(machine, policy, pulls=100, runs=1000, seed=1, **parameters):
    table = {"machine": machine, "pulls": pulls, "runs": runs, "seed": seed}
    return scenario_from_table(table | {"policy": [{"id": policy, **parameters}]})


def results(scenario, threads=None):
    return results_of([Batch(scenario, entry) for entry in scenario.entries], threads)


def result(*arguments, **named):
    return results(scenario_of(*arguments, **named))[0]


def compiled(policy, lanes=SOLO):
    """For every kind of reward."""
    for kernel in [KERNELS.request(policy, family, lanes) for family in FAMILIES.values()]:
        assert kernel.result(), KERNELS.why_interpreted(policy)


def trace(scenario, run=0, fast=False, entry=0):
    """[pull, figure], with the columns that `at` names."""
    simulator = simulator_for(Trial(scenario, run), scenario.entries[entry], interpreted=not fast)
    assert not fast or simulator.machine_code.result(), KERNELS.why_interpreted(simulator.entry.policy)
    return np.column_stack(simulator.traced_step(0, scenario.pulls))


def after(scenario, *levers):
    """A run that has been made to pull these levers, and has then made one choice of its own."""
    run = Run(Trial(scenario), scenario.entries[0], following=levers)
    run.seek(len(levers) + 1)
    return run


def assert_agrees(moments, published, error=0.0):
    """Within four standard errors, both sides' errors combined."""
    allowed = 4 * math.hypot(float(moments.se), error)
    assert abs(float(moments.mean) - published) <= allowed, (float(moments.mean), published, allowed)


def leverlab(*words, cwd=None, **environment):
    return subprocess.run(
        [sys.executable, ROOT / "main.py", *map(str, words)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        timeout=280,
    )


def results_of(batches, threads=None):
    deque(run_batches(batches, threads), maxlen=0)
    return [batch.result for batch in batches]


def last(work):
    return deque(work, maxlen=1)[0]


def scored_round(stored):
    """As soon as it has its scores, before the reviews."""
    return next(filter(None, Marker(stored.challenge).marking(stored)))

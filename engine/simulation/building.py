"""The State for one player on one machine."""

from dataclasses import fields
from math import nan
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel.interpreter import NO_STEPS
from engine.kernel.layout import FIELDS
from engine.kernel.memory import sliding_window
from engine.kernel.state import (
    CURVES,
    FIXED,
    LANES,
    NORMAL,
    UNIFORM,
    Choice,
    Memory,
    Scratch,
    Setup,
    State,
    Tally,
    World,
)
from engine.policy import Entry
from engine.scenarios.scenario import Scenario
from engine.simulation.results import kept_places, kept_size

DRAWS = {None: FIXED, "uniform": UNIFORM, "normal": NORMAL}
RING_BYTES = 10  # for each pull
NEVER = 2**62  # a pull that no run reaches


class Sharing(NamedTuple):
    """What every run has in common with one particular run: so many of the streams in `luck`."""

    streams: int = 0
    run: int = 0


NOTHING_SHARED, SAME_MACHINE, SAME_LUCK = Sharing(), Sharing(luck.PAYOUT), Sharing(luck.COIN)


def same_as(run: int) -> Sharing:
    return Sharing(luck.STREAMS, run)


def window_of(scenario: Scenario, entry: Entry | None) -> int:
    """How many past pulls the policy's memory has to keep."""
    windowed = entry and entry.policy.memory is sliding_window
    return max(1, int(entry.values(scenario.told)["window"])) if entry and windowed else 0


def ring_length(scenario: Scenario, entry: Entry | None, wanted: int = 0) -> int:
    """Room for the window, or for more if that is wanted. A very long one needs only the pulls that expire."""
    window = window_of(scenario, entry)
    if 2 * window > scenario.pulls:
        return max(1, scenario.pulls - window)
    return min(scenario.pulls + 1, max(window, wanted)) if window else 0


def bytes_for(scenario: Scenario, entry: Entry, lanes: int) -> int:
    """About how much memory a state takes."""
    moves = sum(len(change.moves) for change in scenario.machine.change)
    return (
        lanes * (RING_BYTES * ring_length(scenario, entry) + 9 * kept_size(scenario.machine.levers))
        + 24 * moves
    )


def setup_for(scenario: Scenario, entry: Entry | None, sharing: Sharing) -> Setup:
    machine, family = scenario.machine, scenario.machine.family
    values = entry.values(scenario.told) if entry else {}
    changes = [(change.after, *move) for change in machine.change for move in change.moves]
    return Setup(
        draw=DRAWS[machine.draw],
        shift=machine.shift,
        scale=machine.scale,
        drift=machine.drift,
        lowest=family.lowest,
        highest=family.highest,
        win_lose=family.win_lose,
        start_means=np.array(machine.means or (0.0,) * machine.levers, float),
        # Where the noise follows the hidden mean, a policy that takes it for known must fail, and not mislead.
        noise=np.full(machine.levers, nan) if family.told_noise else np.array(machine.noise, float),
        truths=np.zeros(0),
        changes=np.array(changes, float).reshape(-1, 3),
        horizon=scenario.pulls,
        batch=scenario.batch,
        frozen_after=NEVER,
        last_pull=scenario.pulls,
        seed=np.array([scenario.seed], np.uint64),
        shared_streams=sharing.streams,
        shared_run=sharing.run,
        has_policy=entry is not None,
        softmax=bool(entry and entry.policy.softmax),
        first_estimate=values.get("initial", 0.0),  # part of the contract: see Policy.parameters
        seen_counts=np.zeros(machine.levers),
        seen_totals=np.zeros(machine.levers),
        given=np.array(list(values.values()) or [0.0], float),
        choices=np.zeros(0),
    )


def state_for(setup: Setup, lanes: int, ring: int) -> tuple[State, Floats]:
    """Also returns the block that holds everything a checkpoint needs."""
    levers = len(setup.start_means)
    block, places = aligned_zeros(kept_size(levers, lanes)), kept_places(levers, lanes)
    rows = {"keys": luck.STREAMS, "recent_levers": ring, "recent_rewards": ring, "samples": len(CURVES)}
    rows |= {"early_pulls": levers} | dict.fromkeys(
        ("marks", "origins", "sums", "squares", "finals", "trace"), 0
    )

    def value(path: str, name: str) -> Any:
        if name in ("levers", "lanes"):
            return levers if name == "levers" else lanes
        shape = FIELDS[path].kind
        row = () if not shape.width else (lanes if shape.width == LANES else shape.width,)
        if shape.kept:
            return block[places[path]].reshape(-1, *row)
        return aligned_zeros(rows.get(name, lanes), *row, dtype=shape.dtype)

    def group(kind: Any) -> Any:
        return kind(*(value(f"{kind.__name__.lower()}.{each.name}", each.name) for each in fields(kind)))

    groups = map(group, (World, Memory, Choice, Scratch, Tally))
    return State(levers, lanes, np.zeros(0), setup, *groups, steps=NO_STEPS), block  # type: ignore[misc]


def aligned_zeros(*shape: int, dtype: str = "float64") -> Any:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    size, each = shape[0] * (shape[1] if shape[1:] else 1), np.dtype(dtype).itemsize
    memory = np.zeros(size + 64 // each, dtype)
    offset = -memory.__array_interface__["data"][0] % 64 // each
    return memory[offset : offset + size].reshape(shape)

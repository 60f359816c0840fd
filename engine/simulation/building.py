"""The State for one player on one machine."""

from collections import defaultdict
from functools import lru_cache
from math import log, nan, prod
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel import luck
from engine.kernel.interpreter import NO_STEPS
from engine.kernel.layout import ARRAYS, Field, address_of
from engine.kernel.state import (
    BETA,
    FIXED,
    LANES,
    NORMAL,
    UNIFORM,
    Choice,
    Memory,
    Post,
    Scratch,
    Setup,
    Sizes,
    State,
    Tally,
    Visitors,
    World,
)
from engine.policy import Entry
from engine.scenarios.scenario import Scenario
from engine.simulation.results import kept_places, kept_size
from engine.simulation.sizes import keeps_apart, needs_extras

DRAWS = {None: FIXED, "uniform": UNIFORM, "normal": NORMAL, "beta": BETA}
GROUPS = {kind.__name__.lower(): kind for kind in (World, Memory, Visitors, Post, Choice, Scratch, Tally)}
NEVER = 2**62  # a pull that no run reaches


class Sharing(NamedTuple):
    """What every run has in common with one particular run: so many of the streams in `luck`."""

    streams: int = 0
    run: int = 0


NOTHING_SHARED, SAME_MACHINE, SAME_LUCK = Sharing(), Sharing(luck.PAYOUT), Sharing(luck.COIN)


def same_as(run: int) -> Sharing:
    return Sharing(luck.STREAMS, run)


def setup_for(scenario: Scenario, entry: Entry | None, sharing: Sharing) -> Setup:
    machine, family, lateness = scenario.machine, scenario.machine.family, scenario.lateness
    values = entry.values(scenario.told) if entry else {}
    changes = [(change.after, *move) for change in machine.change for move in change.moves]
    shares, outcomes = np.array([each.share for each in machine.segment]), machine.outcomes
    told_noise = family.takes_prize or not family.told_noise
    return Setup(
        draw=DRAWS[machine.draw],
        shape=np.array(machine.shape, float),
        shift=machine.shift,
        scale=machine.scale,
        drift=machine.drift,
        lowest=family.lowest,
        highest=family.highest,
        capped_by_prize=family.takes_prize,
        win_lose=family.win_lose,
        start_means=np.array(machine.means or (0.0,) * machine.levers, float),
        # Where the noise follows the hidden mean, a policy that takes it for known must fail, and not mislead.
        noise=np.array(machine.noise, float) if told_noise else np.full(machine.levers, nan),
        uneven_noise=told_noise and len(set(machine.noise)) > 1,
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
        first_estimate=float(
            np.ravel(values.get("initial", 0.0))[0]
        ),  # part of the contract: see Policy.parameters
        seen_counts=np.zeros(machine.levers),
        seen_totals=np.zeros(machine.levers),
        given=entry.policy.givens.packed(list(values.values()), machine.levers) if entry else np.zeros(1),
        choices=np.zeros(0),
        last_part_after=scenario.pulls - max(1, round(scenario.last_part * scenario.pulls)),
        outcomes=outcomes.rows,
        first_outcome=outcomes.first,
        guide=outcomes.guide,
        outcome_means=np.array(outcomes.means),
        outcomes_scale=bool(outcomes.means and outcomes.rows[:, 0].min() >= 0 and all(outcomes.means)),
        with_extras=needs_extras(scenario, entry),
        shares=shares / shares.sum(),
        visitor_means=np.ravel(machine.weights or [each.means for each in machine.segment]).astype(float),
        apart=keeps_apart(scenario, entry),
        linear=bool(entry and entry.policy.linear),
        late=bool(lateness),
        delay=lateness.delay,
        log_waiting=log(lateness.delay / (lateness.delay + 1))
        if lateness.random_delay and lateness.delay
        else 0.0,
        longest_wait=lateness.longest_wait,
        update_every=lateness.update_every,
    )


def state_for(setup: Setup, sizes: Sizes, lanes: int) -> tuple[State, Floats]:
    """Also returns the block that holds everything a checkpoint needs."""
    block, places = aligned_zeros((kept_size(sizes, lanes),), "float64"), kept_places(sizes, lanes)
    memory = {
        "levers": sizes.levers,
        "lanes": lanes,
        "in_step": not (setup.apart or setup.late),
        "keeps_doubts": bool(sizes.doubts) and not setup.linear,
        "noise": setup.noise,
        "ring": sizes.window // (len(setup.shares) if setup.apart else 1),
    }
    members: dict[str, dict[str, Any]] = defaultdict(dict)
    for field, group, name, shape in shapes_for(sizes, lanes):
        members[group][name] = (
            block[places[field.path]].reshape(shape)
            if field.kind.kept
            else aligned_zeros(shape, field.kind.dtype)
        )
    members["memory"] |= memory
    groups: dict[str, Any] = {name: kind(**members[name]) for name, kind in GROUPS.items()}
    return State(sizes.levers, lanes, np.zeros(0), setup, steps=NO_STEPS, **groups), block


@lru_cache(maxsize=64)
def shapes_for(sizes: Sizes, lanes: int) -> list[tuple[Field, str, str, tuple[int, ...]]]:
    """Of each array in the groups, with the group's name and its own."""
    shapes = []
    for field in ARRAYS:
        (group, _dot, name), (width, _dtype, _kept, rows) = field.path.partition("."), field.kind
        row = () if not width else (lanes if width == LANES else width,)
        if group in GROUPS:
            shapes.append((field, group, name, (getattr(sizes, rows) if rows else lanes, *row)))
    return shapes


def aligned_zeros(shape: tuple[int, ...], dtype: str) -> Any:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    if not shape[0]:
        return np.zeros(shape, dtype)
    memory = np.zeros(prod(shape) + 32, dtype)
    return np.ndarray(shape, dtype, memory, -address_of(memory) % 64)

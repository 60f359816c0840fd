"""What each lever is worth in a position: pull it, then play well to the end, on many plausible machines.

All levers meet the same machines and the same luck, so most of the noise cancels in their differences.
"""

import threading
from concurrent.futures import Future

import numpy as np

from engine.arrays import Floats
from engine.kernel.state import FINALS
from engine.native import WIDE
from engine.native.kernel import Kernel
from engine.native.store import KERNELS
from engine.policies import BUILT_IN
from engine.policy import Entry, Policy
from engine.review.position import QUANTILES, Position
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator

GOOD_PLAY, PERFECT_PLAY = BUILT_IN["horizon-gittins"], BUILT_IN["bayes-optimal"]
FEWEST_BLOCKS, MOST_BLOCKS, USUAL_BLOCKS = 3, 150, 24
USUAL_LEVERS, USUAL_LENGTH = 5, 50  # fewer levers leave time for more care, and a longer game for less
TOLERANCE = 0.025  # the standard error to reach, as a share of the sd of the prior
CLEAR = 3  # standard errors
KNOWN: dict[tuple[object, ...], Floats] = {}  # a class meets the same positions again and again
MOST_KNOWN = 20_000


def best_player(position: Position) -> Policy:
    told = position.told.told(position.turns)
    return GOOD_PLAY if PERFECT_PLAY.refusal(told) or told.usual_means != (0.5, 1.0) else PERFECT_PLAY


def machine_code_for(position: Position) -> Future[Kernel | None]:
    return KERNELS.request(best_player(position), position.told.family, WIDE)


def simulator_for(position: Position) -> Simulator:
    scenario, player = Scenario(position.told, (), position.turns, seed=0), best_player(position)
    simulator = Simulator(scenario, Entry(player), WIDE, following=[0])
    simulator.prepare()
    # Of two levers with equal records it then always takes the same, and the games stay alike for longer.
    nudge = 1e-9 * scenario.told.usual_sd * np.arange(len(position.counts)) * (player is GOOD_PLAY)
    simulator.take_over(position.counts, position.totals - nudge)
    return simulator


def values_in(position: Position, chosen: int, stop: threading.Event) -> Floats:
    """The reward to expect from here to the end. The order of the levers changes no digit."""
    order = sorted(range(len(position.records)), key=position.records.__getitem__)
    key = position.told, position.turns, position.records[chosen], *sorted(position.records)
    if (values := KNOWN.get(key)) is None:
        values = estimate(position.reordered(order), order.index(chosen), stop)
        if len(KNOWN) > MOST_KNOWN:
            KNOWN.clear()
        if not stop.is_set():
            KNOWN[key] = values
    return values[np.argsort(order)]


def estimate(position: Position, chosen: int, stop: threading.Event) -> Floats:
    """Only the levers that could beat the chosen one get many blocks."""
    first_of = [position.records.index(record) for record in position.records]
    chosen, simulator, left = first_of[chosen], simulator_for(position), position.left
    care = max(1.0, USUAL_LEVERS / len(first_of))
    luck, tolerance = np.random.default_rng(left), TOLERANCE / care * simulator.scenario.told.usual_sd
    allowed = round(USUAL_BLOCKS * care**2 * USUAL_LENGTH / max(USUAL_LENGTH, left))
    rivals = sorted(set(first_of) - {chosen})
    blocks, leads, squares, regret = *np.zeros((3, len(first_of))), 0.0

    def regrets_after(lever: int, block: int) -> Floats:
        simulator.choose(0, lever)
        simulator.step_runs((left * MOST_BLOCKS + block) * QUANTILES, 0, QUANTILES, 0, left)
        return np.asarray(simulator.sums().finals[FINALS.index("regret")])

    for block in range(min(MOST_BLOCKS, max(FEWEST_BLOCKS, allowed))):
        simulator.begin_tally(np.zeros(0), QUANTILES, position.machines(luck))
        own = regrets_after(chosen, block)
        regret += (own.mean() - regret) / (block + 1)
        for lever in rivals:
            lead = own - regrets_after(lever, block)
            blocks[lever] += 1
            leads[lever] += (lead.mean() - leads[lever]) / blocks[lever]
            squares[lever] += lead.var()
        errors = np.sqrt(squares / QUANTILES) / np.maximum(1, blocks)
        rivals = [k for k in rivals if errors[k] > tolerance and leads[k] + CLEAR * errors[k] > leads.max()]
        if (not rivals and block + 1 >= FEWEST_BLOCKS) or stop.is_set():
            break
    return np.asarray(left * position.best_mean - regret + leads[first_of])

"""Works a review out, as a generator that yields the share done."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from engine.children import all_cores
from engine.many_runs.pool import PATIENCE, give_way
from engine.review.position import Position, position_in
from engine.review.review import Played, Review
from engine.review.values import machine_code_for, simulator_for, values_in
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator
from engine.text import Text

SLIGHT = 0.035  # of the sd of the prior: 0.01 on win rates from 0 to 1
LARGEST_GAME = 2500  # pulls × levers; the work grows with its square


def refusal_of(scenario: Scenario) -> Text | None:
    machine = scenario.machine
    if not machine.is_steady(scenario.pulls):
        return Text("The review covers only machines that do not change.")
    if machine.has_visitors or scenario.lateness:
        return Text("The review covers no machines with visitors or late rewards.")
    if machine.shape:
        return Text("The review covers no means that are drawn from a Beta distribution.")
    if not (machine.win_lose or machine.family.takes_sd):
        return Text("The review covers only win/lose and Gaussian machines.")
    if scenario.told.choices * machine.levers > LARGEST_GAME:
        return Text(
            "The review covers only games whose pulls times levers come to {most:,} at most.",
            most=LARGEST_GAME,
        )
    return None


def position_before(scenario: Scenario, played: Played, turn: int) -> Position:
    seen = played.seen_before(turn, scenario.machine.levers)
    return position_in(scenario.machine, scenario.batch, scenario.told.choices, *seen)


def preparing(scenario: Scenario) -> Generator[float]:
    """The machine code and the table that a review needs. They are kept."""
    if not refusal_of(scenario):
        start = position_before(scenario, Played((), ()), 0)
        while not wait([machine_code_for(start)], PATIENCE).done:
            yield 0.0
        simulator_for(start)


def reviewing(scenario: Scenario, played: Played) -> Generator[float, None, Review]:
    """The scenario must have no refusal. Its hidden means and its seed play no part."""
    yield from preparing(scenario)
    stop, end = threading.Event(), position_before(scenario, played, len(played.levers))
    review = Review(scenario, played, slight=SLIGHT * end.told.told(1).usual_sd)
    pool = ThreadPoolExecutor(all_cores(), "review", give_way)
    try:
        turns = [
            pool.submit(values_in, position_before(scenario, played, turn), lever, stop)
            for turn, lever in enumerate(played.levers[played.given :], played.given)
        ]
        while waiting := wait(turns, PATIENCE).not_done:
            yield 1 - (len(waiting) / len(turns)) ** 2  # the early pulls take longest
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    for values in (*np.zeros((played.given, scenario.machine.levers)), *(turn.result() for turn in turns)):
        review.add(values)
    return review


def looking_back(scenario: Scenario, played: Played, seats: Sequence[int]) -> Generator[float, None, Review]:
    """Where there can be no review, each pull is held against the true means: its cost is its regret."""
    review, machine, batch = (
        Review(scenario, played, refusal_of(scenario)),
        Simulator(scenario, None),
        scenario.batch,
    )
    machine.step(0, 0)
    for turn in range(len(played.levers)):
        review.add(batch * machine.now.means[list(seats)])
        machine.step(turn * batch, (turn + 1) * batch)
        yield turn / len(played.levers)
    return review

"""The review against exact dynamic programming, and its speed: `python -m benchmarks.review`."""

from functools import cache
from itertools import product
from time import perf_counter

import numpy as np

from engine.arrays import Floats
from engine.review.review import Played
from engine.review.reviewing import reviewing
from engine.review.values import KNOWN
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.simulation.simulator import Simulator
from engine.work import outcome

PLAYERS, GAMES = ("random", "greedy", "ucb", "thompson"), 10
Records = tuple[tuple[int, int], ...]  # each lever's wins and losses


class Exact:
    """Every future of win/lose levers whose rates are uniform between two limits."""

    def __init__(self, low: float = 0.0, high: float = 1.0) -> None:
        rates = np.linspace(low, high, 4001)[1::2]
        self.chance = cache(
            lambda wins, losses: np.average(rates, weights=rates**wins * (1 - rates) ** losses)
        )
        self.best = cache(self._best)

    def _best(self, records: Records, left: int) -> float:
        return max(self.value(records, records.index(each), left) for each in set(records)) if left else 0.0

    def value(self, records: Records, lever: int, left: int) -> float:
        (wins, losses), others = records[lever], records[:lever] + records[lever + 1 :]
        won, lost = (
            self.best(tuple(sorted((*others, each))), left - 1)
            for each in ((wins + 1, losses), (wins, losses + 1))
        )
        return float(self.chance(wins, losses) * (1 + won) + (1 - self.chance(wins, losses)) * lost)

    def values(self, played: Played, levers: int) -> Floats:
        pulls = len(played.levers)
        seen = [played.seen_before(turn, levers) for turn in range(pulls)]
        records = [tuple((int(wins), int(n - wins)) for n, wins in zip(*each, strict=True)) for each in seen]
        return np.array(
            [[self.value(each, k, pulls - turn) for k in range(levers)] for turn, each in enumerate(records)]
        )


def played_by(scenario: Scenario, run: int = 0) -> Played:
    pulls = Simulator(scenario, scenario.entries[0], run=run).traced_step(0, scenario.pulls)
    return Played(pulls.lever.astype(int).tolist(), pulls.reward.tolist())


def games(reward: str, levers: int, pulls: int, count: int) -> list[tuple[Scenario, Played]]:
    machine = {"reward": reward, "arms": levers, "draw": "uniform" if reward == "bernoulli" else "normal"}
    tables = [{"machine": machine, "pulls": pulls, "seed": 7, "policy": [{"id": name}]} for name in PLAYERS]
    return [
        (each, played_by(each, run)) for each, run in product(map(scenario_from_table, tables), range(count))
    ]


def main() -> None:
    for levers, pulls in ((2, 50), (3, 22), (5, 15)):
        exact, errors = Exact(), []
        for scenario, played in games("bernoulli", levers, pulls, GAMES):
            values = exact.values(played, levers)
            error = outcome(reviewing(scenario, played)).costs - (
                values.max(axis=1) - values[np.arange(pulls), played.levers]
            )
            errors.append((abs(error).max(), abs(error.sum())))
        print(
            f"{levers} levers, {pulls} pulls: largest error of a pull {{:.3f}}, of a game {{:.3f}}".format(
                *np.max(errors, axis=0)
            )
        )
    for reward, levers, pulls in (
        ("bernoulli", 2, 50),
        ("bernoulli", 5, 50),
        ("gaussian", 5, 50),
        ("bernoulli", 10, 50),
        ("bernoulli", 5, 500),
    ):
        seconds = []
        for scenario, played in games(reward, levers, pulls, 3 if pulls <= 50 else 1):
            KNOWN.clear()
            began = perf_counter()
            outcome(reviewing(scenario, played))
            seconds.append(perf_counter() - began)
        print(
            f"{reward}, {levers} levers, {pulls} pulls: median {np.median(seconds):.2f} s, worst {max(seconds):.2f} s"
        )


if __name__ == "__main__":
    main()

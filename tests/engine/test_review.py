from functools import cache

import numpy as np
import pytest
from support import SLOTS, at, scenario_of, trace

from engine.review.review import Played
from engine.review.reviewing import reviewing
from engine.work import outcome


def played_by(scenario, run=0):
    pulls = trace(scenario, run, fast=True)
    return Played(pulls[:, at.LEVER].astype(int).tolist(), pulls[:, at.REWARD].tolist())


def exact_values(played, levers, pulls, low=0.0, high=1.0):
    """By dynamic programming over every future."""
    grid = np.linspace(low, high, 4001)[1::2]

    @cache
    def chance(wins, losses):
        return np.average(grid, weights=grid**wins * (1 - grid) ** losses)

    def value(records, lever, left):
        (wins, losses), others = records[lever], records[:lever] + records[lever + 1 :]
        won, lost = (
            best(tuple(sorted((*others, each))), left - 1)
            for each in ((wins + 1, losses), (wins, losses + 1))
        )
        return chance(wins, losses) * (1 + won) + (1 - chance(wins, losses)) * lost

    @cache
    def best(records, left):
        return max(value(records, records.index(each), left) for each in set(records)) if left else 0.0

    seen = [played.seen_before(turn, levers) for turn in range(len(played.levers))]
    records = [tuple((int(wins), int(n - wins)) for n, wins in zip(*each, strict=True)) for each in seen]
    return np.array(
        [[value(each, k, pulls - turn) for k in range(levers)] for turn, each in enumerate(records)]
    )


@pytest.mark.parametrize("policy", ["random", "thompson", "greedy"])
@pytest.mark.parametrize(
    ("levers", "pulls", "low", "high"), [(2, 40, 0, 1), (3, 20, 0, 1), (5, 14, 0, 1), (3, 15, 0.2, 0.7)]
)
def test_costs_agree_with_dynamic_programming(policy, levers, pulls, low, high):
    scenario = scenario_of(SLOTS | {"arms": levers, "shift": low, "scale": high - low}, policy, pulls)
    played = played_by(scenario)
    review, exact = outcome(reviewing(scenario, played)), exact_values(played, levers, pulls, low, high)
    costs = exact.max(axis=1) - exact[np.arange(pulls), played.levers]
    assert review.costs == pytest.approx(costs, abs=0.03)
    assert review.costs.sum() == pytest.approx(costs.sum(), abs=0.1)
    assert review.values == pytest.approx(exact, abs=0.15)

"""The Gittins index for the pulls that are left, with no discount. Bradt, Johnson and Karlin (1956)."""

from math import ceil, inf, log, sqrt

import numpy as np

from engine.arrays import Floats
from engine.parameter import LARGEST
from engine.policies.common import start_range
from engine.policy import Decision, Given, Lever, Parameter, Policy, Text, Told, Turn, Why
from engine.text import figure
from engine.theory.horizon_index import normal_bonus, normal_bonuses, win_lose_bonuses
from engine.theory.optimal_play import table_place
from engine.why import untried, with_ties

EXACT_PULLS = 200  # a longer win/lose game is looked up as if its rewards were Gaussian


def prior_pulls(win_lose: bool, noise: float, given: Given) -> float:
    """What the prior is worth, in pulls."""
    variance = max(given.prior_sd, 1e-100) ** 2
    if win_lose:
        return min(
            LARGEST, max(0.01, prior_mean(win_lose, given) * (1 - prior_mean(win_lose, given)) / variance - 1)
        )
    return min(LARGEST, noise * noise / variance)


def prior_mean(win_lose: bool, given: Given) -> float:
    return min(1.0, max(0.0, given.prior_mean)) if win_lose else given.prior_mean


def expected_payout(pulls: float, total: float, noise: float, win_lose: bool, given: Given) -> float:
    """The average of the lever's pulls and the prior's."""
    mean = prior_mean(win_lose, given)
    return mean + (total - mean * pulls) / max(pulls + prior_pulls(win_lose, noise, given), 1e-100)


def belief(lever: Lever, turn: Turn, given: Given) -> float:
    return expected_payout(lever.pulls, lever.total, lever.noise, turn.win_lose, given)


def score(lever: Lever, turn: Turn, given: Given) -> float:
    """The payout to expect, plus a bonus for what a pull teaches. It shrinks to nothing at the last choice."""
    expected, left = belief(lever, turn, given), max(1.0, turn.horizon - turn.t - turn.batch + 2)
    if turn.table[0] == 0.0:
        pulls, wins = int(lever.pulls), int(lever.total + 0.5)
        bonus: float = turn.table[1 + table_place(pulls + int(left) - 1, pulls, wins)]
        return expected + bonus
    known = lever.pulls + prior_pulls(turn.win_lose, lever.noise, given)
    if turn.win_lose:
        doubt = sqrt(max(0.0, expected * (1 - expected)) / (known + 1))
    else:
        doubt = lever.noise / sqrt(known) if lever.pulls > 0 else given.prior_sd
    return expected + doubt * normal_bonus(turn.table, known, left) if doubt < inf else inf


def table(given: Given, told: Told) -> Floats:
    weight = prior_pulls(told.win_lose, told.noise, given)
    if told.win_lose and told.pulls <= EXACT_PULLS:
        return np.append(0.0, win_lose_bonuses(told.pulls, prior_mean(True, given), weight))
    bonuses = normal_bonuses(2 ** ceil(log(told.pulls + min(weight, 1000), 2)))
    return np.append(len(bonuses), bonuses)


def explain(decision: Decision) -> Why:
    levers = zip(decision.pulls, decision.totals, decision.noise, strict=True)
    expected = np.array([expected_payout(*lever, decision.win_lose, decision.given) for lever in levers])
    sentence = Text(
        "Its index {index} is the highest: an expected payout of {payout}, plus the worth of learning in the time left.",
        index=figure(decision.score, 3),
        payout=figure(expected[decision.lever], 3),
    )
    sentence = untried(decision) if decision.score == inf else with_ties(sentence, decision)
    return Why(sentence, expected, Text("Gittins index"), decision.scores)


def refusal(told: Told) -> Text | None:
    fits = told.win_lose or told.family.takes_sd
    return None if fits else Text("it needs levers that win or lose, or Gaussian ones")


def unlike_any_rate(told: Told) -> bool:
    return not told.win_lose or told.usual_means not in (None, (0.5, 1.0))


PRIOR_MEAN = Parameter(
    "prior_mean",
    default=lambda told, chosen: told.usual_means[0] if told.usual_means else 0.5 * told.win_lose,
    low=-LARGEST,
    slider=lambda told: (0.0, 1.0) if told.win_lose else start_range(told),
    label=Text("Expected mean"),
    help=Text("What it expects of a lever before the first pull."),
    matters=unlike_any_rate,
)

PRIOR_SD = Parameter(
    "prior_sd",
    default=lambda told, chosen: told.usual_sd,
    high=inf,
    slider=lambda told: (0.0, 0.5 if told.win_lose else 4 * told.spread),
    label=Text("Doubt"),
    help=Text("How far it thinks that the means lie from that, as a standard deviation."),
    matters=unlike_any_rate,
)

POLICY = Policy(
    id="horizon-gittins",
    name=Text("Horizon Gittins"),
    idea=Text("Prices each lever for the pulls that are left, so it explores early and stops in time."),
    formula=Text("highest Gittins index\nfor the pulls left"),
    parameters=(PRIOR_MEAN, PRIOR_SD),
    table=table,
    score=score,
    belief=belief,
    explain=explain,
    refusal=refusal,
)

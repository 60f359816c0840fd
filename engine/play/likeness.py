"""“You played most like…”: which policy makes the person's choices most likely.

Each policy is made to follow the person's pulls many times over, with the same luck and fresh dice.
How often it would have picked the same lever by itself is its chance of that choice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import lgamma, log

import numpy as np

from engine.many_runs.batch import Batch
from engine.policies import POLICIES
from engine.policy import Entry, Policy
from engine.scenarios.scenario import Scenario
from engine.simulation.building import SAME_LUCK
from engine.text import Joined, Text

STYLES = (
    "random",
    "greedy",
    "epsilon-greedy",
    "optimistic",
    "softmax",
    "ucb",
    "thompson",
    "explore-then-commit",
)
REPEATS = 512
FEWEST_CHOICES = 10
SURE = 0.7
FAR_LIKELIER = 100  # times
# People slip. Each style is tried with a share of stray pulls: (that share, its prior chance).
SLIPS = ((0.01, 0.9), (0.25, 0.1))


@dataclass(frozen=True)
class Stays:
    """How often the person pulled the same lever again: (times that they did, times that they could have)."""

    after_good: tuple[int, int]
    after_poor: tuple[int, int]
    win_lose: bool

    def __str__(self) -> str:
        words = (
            Text("You stayed on a lever after {0} of {1} wins, and after {2} of {3} losses.")
            if self.win_lose
            else Text(
                "You stayed on a lever after {0} of {1} payouts above your average, and after {2} of {3} others."
            )
        )
        return str(words).format(*self.after_good, *self.after_poor)


def stays_in(choices: Sequence[int], paid: Sequence[float], win_lose: bool) -> Stays:
    stayed = np.diff(choices) == 0
    good = np.array(paid[:-1]) > (0 if win_lose else np.mean(paid))
    after_good, after_poor = ((int(stayed[kind].sum()), int(kind.sum())) for kind in (good, ~good))
    return Stays(after_good, after_poor, win_lose)


@dataclass(frozen=True)
class Likeness:
    ranked: tuple[tuple[Policy, float], ...]  # with the chance of each, given the choices
    choices: int
    stays: Stays
    unlike_all: bool  # a rule of thumb explains the choices far better than any of them

    @property
    def policy(self) -> Policy | None:
        policy, chance = self.ranked[0]
        return policy if chance >= SURE and self.choices >= FEWEST_CHOICES and not self.unlike_all else None

    @property
    def sentence(self) -> Text:
        if policy := self.policy:
            return Text("You played most like “{policy}”. {idea}", policy=policy.name, idea=policy.idea)
        if self.choices < FEWEST_CHOICES:
            return Text("There are too few pulls to tell which policy you played like.")
        if self.unlike_all:
            return Joined(Text("You had a style of your own."), self.stays)
        first, second = (policy.name for policy, _chance in self.ranked[:2])
        return Text(
            "No one policy fits your pulls best: “{first}” and “{second}” come closest.",
            first=first,
            second=second,
        )


def shadows(scenario: Scenario, choices: Sequence[int]) -> list[Batch]:
    """One batch for each style. Run them, then pass them to `likeness_of`."""
    marks = np.arange(1.0, scenario.pulls + 1, scenario.batch)
    repeated = replace(scenario, runs=REPEATS)
    return [
        Batch(repeated, Entry(POLICIES[name]), SAME_LUCK, marks, following=tuple(choices)) for name in STYLES
    ]


def likeness_of(batches: Sequence[Batch], paid: Sequence[float], given: int = 0) -> Likeness:
    """The first `given` pulls were not the person's choice."""
    agreement = np.array([batch.result.curve("agreement").mean[given:] for batch in batches if batch.result])
    levers = batches[0].scenario.machine.levers
    log_likelihoods = np.logaddexp.reduce(
        [np.log(prior) + np.log((1 - slip) * agreement + slip / levers).sum(axis=1) for slip, prior in SLIPS]
    )
    chances = np.exp(log_likelihoods - np.logaddexp.reduce(log_likelihoods))
    ranked = tuple((batches[index].entry.policy, float(chances[index])) for index in np.argsort(-chances))
    choices, scenario = batches[0].following[given:], batches[0].scenario
    stays = stays_in(choices, paid[given:], scenario.machine.win_lose and scenario.batch == 1)
    by_thumb = thumb_log_likelihood(choices, stays, levers)
    return Likeness(ranked, agreement.shape[1], stays, by_thumb > log_likelihoods.max() + log(FAR_LIKELIER))


def thumb_log_likelihood(choices: Sequence[int], stays: Stays, levers: int) -> float:
    """For someone who stays or moves on by the last payout alone, or keeps going back to favourites."""
    kinds = [(stayed, could - stayed) for stayed, could in (stays.after_good, stays.after_poor)]
    moves = sum(moved for _stayed, moved in kinds)
    staying = sum(by_unknown_chances(kind, 2) for kind in kinds) - log(levers) - moves * log(levers - 1)
    return max(staying, by_unknown_chances(list(Counter(choices).values()), levers))


def by_unknown_chances(counts: Sequence[int], outcomes: int) -> float:
    """The log chance of one sequence with these counts, if any fixed chances of the outcomes are equally likely."""
    return lgamma(outcomes) - lgamma(outcomes + sum(counts)) + sum(lgamma(count + 1) for count in counts)

"""“You played most like…”: which policy makes the person's choices most likely.

Each policy is made to follow the person's pulls many times over, with the same luck and fresh dice.
How often it would have picked the same lever by itself is its chance of that choice.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import lgamma, log

import numpy as np

from engine.kernel import state as at
from engine.many_runs.batch import SAME_LUCK, Batch
from engine.policies import POLICIES
from engine.policy import Entry, Policy
from engine.scenarios.scenario import Scenario
from engine.text import Text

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
class Likeness:
    ranked: tuple[tuple[Policy, float], ...]  # with the chance of each, given the choices
    choices: int
    habit: bool  # habit alone explains the choices far better than any of them

    @property
    def policy(self) -> Policy | None:
        policy, chance = self.ranked[0]
        return policy if chance >= SURE and self.choices >= FEWEST_CHOICES and not self.habit else None

    @property
    def sentence(self) -> Text:
        if policy := self.policy:
            return Text("You played most like “{policy}”. {idea}", policy=policy.name, idea=policy.idea)
        if self.choices < FEWEST_CHOICES:
            return Text("There are too few pulls to tell which policy you played like.")
        if self.habit:
            return Text(
                "You played like none of the policies: habit explains your pulls better than the payouts do."
            )
        first, second = (policy.name for policy, _chance in self.ranked[:2])
        return Text(
            "There are too few pulls to tell your style: it could be {first} or {second}.",
            first=first,
            second=second,
        )


def shadows(scenario: Scenario, choices: Sequence[int]) -> list[Batch]:
    """One batch for each style. Run them, then pass them to `likeness_of`."""
    marks = np.arange(1.0, scenario.pulls + 1, scenario.batch)
    repeated = replace(scenario, runs=REPEATS)
    return [
        Batch(repeated, Entry(POLICIES[name], script=tuple(choices)), SAME_LUCK, marks) for name in STYLES
    ]


def likeness_of(batches: Sequence[Batch]) -> Likeness:
    agreement = np.array(
        [batch.result.curves.part(at.AGREEMENT_CURVE).mean for batch in batches if batch.result]
    )
    levers = batches[0].scenario.machine.levers
    log_likelihoods = np.logaddexp.reduce(
        [np.log(prior) + np.log((1 - slip) * agreement + slip / levers).sum(axis=1) for slip, prior in SLIPS]
    )
    chances = np.exp(log_likelihoods - np.logaddexp.reduce(log_likelihoods))
    ranked = tuple((batches[index].entry.policy, float(chances[index])) for index in np.argsort(-chances))
    by_habit = habit_log_likelihood(batches[0].entry.script, levers)
    return Likeness(ranked, agreement.shape[1], by_habit > log_likelihoods.max() + log(FAR_LIKELIER))


def habit_log_likelihood(choices: Sequence[int], levers: int) -> float:
    """For someone who ignores the payouts, and either tends to stay put or keeps going back to favourites."""
    stays = sum(before == after for before, after in pairwise(choices))
    moves = len(choices) - 1 - stays
    staying = by_unknown_chances([stays, moves], 2) - log(levers) - moves * log(levers - 1)
    return max(staying, by_unknown_chances(list(Counter(choices).values()), levers))


def by_unknown_chances(counts: Sequence[int], outcomes: int) -> float:
    """The log chance of one sequence with these counts, if any fixed chances of the outcomes are equally likely."""
    return lgamma(outcomes) - lgamma(outcomes + sum(counts)) + sum(lgamma(count + 1) for count in counts)

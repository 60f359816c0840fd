"""The Beta priors of a policy that has `prior_wins` and `prior_losses`, to be shown and moved."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.policy import Entry, Told
from engine.rewards.bernoulli import beta_beliefs
from engine.rewards.family import Beliefs

PRIOR_KEYS = ("prior_wins", "prior_losses")
MOST_CURVES = 10  # more levers share one


class Priors(NamedTuple):
    wins: Floats
    losses: Floats

    @classmethod
    def of(cls, entry: Entry, told: Told) -> Priors | None:
        taken = {each.name for each in entry.policy.parameters if each.per_lever}
        if not (told.win_lose and taken.issuperset(PRIOR_KEYS)):
            return None
        values, curves = (
            [np.ravel(entry.values(told)[key]) for key in PRIOR_KEYS],
            told.levers if told.levers <= MOST_CURVES else 1,
        )
        return (
            cls(*(np.broadcast_to(each, curves) for each in values))
            if max(map(len, values)) <= curves
            else None
        )

    @property
    def centres(self) -> Floats:
        return self.wins / (self.wins + self.losses)

    @property
    def curves(self) -> Beliefs:
        return beta_beliefs(self.wins, self.losses)

    def moved(self, curve: int, centre: float, surer: float) -> Priors:
        """It keeps at least one win and one loss, so that its curve keeps one hump."""
        centre, wins, losses = min(0.99, max(0.01, centre)), self.wins.copy(), self.losses.copy()
        pulls = max(min(10_000.0, (wins[curve] + losses[curve]) * surer), 1 / min(centre, 1 - centre))
        wins[curve], losses[curve] = (float(f"{pulls * share:.2g}") for share in (centre, 1 - centre))
        return Priors(wins, losses)

    def given_to(self, entry: Entry) -> Entry:
        for key, row in zip(PRIOR_KEYS, self, strict=True):
            entry = entry.setting(key, row.tolist() if len(set(row)) > 1 else float(row[0]))
        return entry

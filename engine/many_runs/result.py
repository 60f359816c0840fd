"""What a batch has found."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.kernel.state import CURVES, FINALS
from engine.many_runs.moments import Moments


@dataclass(frozen=True)
class Result:
    """A policy's figures over the runs finished so far."""

    marks: Floats
    curves: Moments  # [mark, curve]
    finals: Moments  # [figure]
    kept: Floats  # [figure, run]: the first runs one by one, with their first two figures or all
    worst_run: int
    worst_regret: float
    lever_pulls: Floats  # [mark, lever]: since the mark before, over all runs. Empty unless it was asked for

    @property
    def regrets(self) -> Floats:
        return np.asarray(self.kept[FINALS.index("regret")])

    @property
    def rewards(self) -> Floats:
        return np.asarray(self.kept[FINALS.index("reward")])

    @property
    def lever_shares(self) -> Floats:
        return np.asarray(self.lever_pulls / self.lever_pulls.sum(axis=1, keepdims=True))

    @property
    def runs(self) -> int:
        return self.finals.count

    def final(self, name: str) -> Moments:
        return self.finals.part(FINALS.index(name))

    def curve(self, name: str) -> Moments:
        """At each mark."""
        return self.curves.part(CURVES.index(name))

    @property
    def regret(self) -> Moments:
        return self.final("regret")

    @property
    def reward(self) -> Moments:
        return self.final("reward")

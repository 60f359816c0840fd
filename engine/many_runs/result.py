"""What a batch has found."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.kernel import state as at
from engine.many_runs.moments import Moments
from engine.measure import Measure


@dataclass(frozen=True)
class Result:
    """A policy's figures over the runs finished so far."""

    marks: Floats
    curves: Moments  # [mark, curve]
    finals: Moments  # [row]
    kept: Floats  # [row, run]
    worst_run: int
    worst_regret: float

    @property
    def runs(self) -> int:
        return self.finals.count

    @property
    def regret(self) -> Moments:
        return self.finals.part(at.FINAL_REGRET)

    @property
    def reward(self) -> Moments:
        return self.finals.part(at.FINAL_REWARD)

    @property
    def best_at_end(self) -> Moments:
        return self.finals.part(at.FINAL_ON_BEST)

    @property
    def stuck(self) -> Moments:
        return self.finals.part(at.FINAL_STUCK)

    @property
    def names_best(self) -> Moments:
        """Whether the lever that the policy believes in at the end is a best one."""
        return self.finals.part(at.FINAL_NAMES_BEST)

    def curve(self, measure: Measure) -> Moments:
        """At each mark."""
        return self.curves.part(measure)

    @property
    def regrets(self) -> Floats:
        return np.asarray(self.kept[at.FINAL_REGRET])

    @property
    def rewards(self) -> Floats:
        return np.asarray(self.kept[at.FINAL_REWARD])

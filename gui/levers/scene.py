"""What the stage may say about the levers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.one_run.snapshot import Record
from engine.scenarios.stories import STORIES
from engine.text import _, compact, figure, percent


@dataclass(frozen=True)
class Truth:
    means: Floats
    best: NDArray[np.bool_]


@dataclass(frozen=True)
class Scene:
    """All that the stage knows. With no `truth` it has nothing to give away."""

    win_lose: bool
    names: tuple[str, ...]
    record: Record
    latest: int = -1  # the lever pulled last
    truth: Truth | None = None
    story: str = "casino"
    batch: int = 1  # above 1, a pull shows how many of so many won
    captioned: bool = True

    @property
    def levers(self) -> int:
        return len(self.record.pulls)

    @property
    def caption_lines(self) -> int:
        return self.captioned + bool(self.names) + bool(self.truth)

    def title(self, lever: int) -> str:
        number = str(STORIES[self.story].numbered.filled(number=lever + 1))
        return f"{number}: {self.names[lever]}" if self.names else number

    def record_words(self, lever: int) -> tuple[str, str]:
        """In full, and for a narrow place."""
        pulls, won = int(self.record.pulls[lever]), self.record.won[lever]
        if not pulls:
            return _("untried"), "–"
        if self.win_lose:
            counts = {"won": compact(won), "pulls": compact(pulls)}
            return str(STORIES[self.story].record.filled(**counts)), "{won}/{pulls}".format(**counts)
        average = figure(self.record.averages[lever])
        return _("{average} × {pulls}", average=average, pulls=compact(pulls)), average

    def roomy_record(self, lever: int) -> str:
        """Where there is room to say that it is an average."""
        pulls, average = int(self.record.pulls[lever]), self.record.averages[lever]
        if self.win_lose or not pulls:
            return self.record_words(lever)[0]
        return _(
            "average {average} in {pulls}",
            average=figure(average, 1 if abs(average) >= 10 else 2),
            pulls=compact(pulls),
        )

    def truth_words(self, lever: int) -> tuple[str, str]:
        assert self.truth
        if np.isnan(self.truth.means[lever]):  # still to be revealed
            return "?", "?"
        mean = self._mean_words(self.truth.means[lever], self._close_call)
        return _("true {mean}", mean=mean), mean

    def _mean_words(self, mean: float, finely: bool = False) -> str:
        if self.win_lose:
            return f"{mean:.1%}" if finely else percent(mean)
        return figure(mean, 2 + finely)

    @cached_property
    def _close_call(self) -> bool:
        """Whether a lever without a star would show the same figure as the one with it."""
        assert self.truth
        best, others = self.truth.means[self.truth.best], self.truth.means[~self.truth.best]
        return bool(len(best) and len(others)) and self._mean_words(best[0]) == self._mean_words(others.max())

    def description(self, lever: int) -> str:
        pulls, average = int(self.record.pulls[lever]), self.record.averages[lever]
        record = _("Pulls: {pulls:,}. Average reward: {average}.", pulls=pulls, average=figure(average))
        lines = [self.title(lever), record if pulls else _("untried")]
        return "\n".join(lines + ([self.truth_words(lever)[0]] if self.truth else []))

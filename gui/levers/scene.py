"""What the stage may say about the levers."""

from dataclasses import dataclass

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

    def truth_words(self, lever: int) -> tuple[str, str]:
        assert self.truth
        if np.isnan(self.truth.means[lever]):  # still to be revealed
            return "?", "?"
        mean = percent(self.truth.means[lever]) if self.win_lose else figure(self.truth.means[lever])
        return _("true {mean}", mean=mean), mean

    def description(self, lever: int) -> str:
        pulls, average = int(self.record.pulls[lever]), self.record.averages[lever]
        record = _("Pulls: {pulls:,}. Average reward: {average}.", pulls=pulls, average=figure(average))
        lines = [self.title(lever), record if pulls else _("untried")]
        return "\n".join(lines + ([self.truth_words(lever)[0]] if self.truth else []))

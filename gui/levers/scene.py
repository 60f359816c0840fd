"""What the stage may say about the levers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.one_run.record import Arrivals, Record
from engine.scenarios.stories import STORIES
from engine.text import _, compact, figure, percent

MOST_KINDS = 3


@dataclass(frozen=True)
class Truth:
    means: Floats
    best: NDArray[np.bool_]

    @classmethod
    def of(cls, means: Floats) -> Truth:
        return cls(means, means == means.max())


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
    arrivals: Arrivals | None = None
    truths: Sequence[Truth] = ()  # for each kind of visitor

    @property
    def kinds_shown(self) -> list[int]:
        """Those with a line under each lever. The visitor's own is always among them."""
        if not self.arrivals:
            return []
        first, visitor = list(range(len(self.arrivals.kinds)))[:MOST_KINDS], self.arrivals.visitor
        return [*first[:-1], max(first[-1], visitor.segment)] if first and visitor else first

    def for_kind(self, kind: int) -> Scene:
        assert self.arrivals
        return replace(
            self,
            record=self.arrivals.records[kind],
            truth=self.truths[kind] if self.truths else None,
            arrivals=None,
        )

    @property
    def has_a_doorway(self) -> bool:
        return bool(self.arrivals and (self.arrivals.visitor or self.arrivals.late))

    @property
    def levers(self) -> int:
        return len(self.record.pulls)

    @property
    def caption_lines(self) -> int:
        return bool(self.names) + (len(self.kinds_shown) or self.captioned + bool(self.truth))

    def title(self, lever: int) -> str:
        number = str(STORIES[self.story].numbered.filled(number=lever + 1))
        return f"{number}: {self.names[lever]}" if self.names else number

    def record_words(self, lever: int) -> tuple[str, str]:
        """In full, and for a narrow place."""
        pulls, won = int(self.record.pulls[lever]), self.record.won[lever]
        if not pulls:
            return _("no news yet") if self.record.waiting[lever] else _("untried"), "–"
        if self.arrivals and self.arrivals.forecasts is not None:
            return _(
                "forecast {amount}", amount=(forecast := figure(self.arrivals.forecasts[lever]))
            ), forecast
        if self.win_lose:
            counts = {"won": compact(won), "pulls": compact(pulls)}
            return str(STORIES[self.story].record.filled(**counts)), "{won}/{pulls}".format(**counts)
        average = figure(self.record.averages[lever])
        return _("{average} × {pulls}", average=average, pulls=compact(pulls)), average

    def roomy_record(self, lever: int) -> str:
        """Where there is room to say that it is an average."""
        pulls, average = int(self.record.pulls[lever]), self.record.averages[lever]
        if self.win_lose or not pulls or (self.arrivals and self.arrivals.forecasts is not None):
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
        lines = [self.title(lever), record if pulls else self.record_words(lever)[0]]
        return "\n".join(lines + ([self.truth_words(lever)[0]] if self.truth else []))

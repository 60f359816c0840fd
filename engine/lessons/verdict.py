"""The answer to a lesson's question, from the experiment that has just been run."""

import re
from dataclasses import dataclass

from engine.lessons.lesson import BEST_VALUE, PLACEHOLDER, Lesson
from engine.many_runs.comparison import Comparison
from engine.many_runs.metrics import METRICS, REGRET
from engine.many_runs.study import Study
from engine.text import short


@dataclass(frozen=True)
class Verdict:
    lesson: Lesson
    comparison: Comparison
    study: Study | None

    def value(self, name: str, policy: int) -> float:
        """`policy` counts from 1."""
        if name == BEST_VALUE:
            assert self.study
            regrets = self.study.series(REGRET)[0]
            return float(regrets.values[regrets.best])
        standings = self.comparison.standings
        return METRICS[name].value(
            standings[policy - 1].result, standings[0].result, self.comparison.scenario
        )

    @property
    def answer(self) -> int:
        """The right one, counted from 0."""
        (name, _dot, policy), answers = self.lesson.script.measure.partition("."), self.lesson.answers
        if answers[0].policy:
            values = [self.value(name, answer.policy) for answer in answers]
            return values.index(max(values) if METRICS[name].more_is_better else min(values))
        value = self.value(name, int(policy or 1))
        return next(index for index, answer in enumerate(answers) if value < answer.below)

    @property
    def as_expected(self) -> bool:
        return self.answer + 1 == self.lesson.script.expected

    def __str__(self) -> str:
        """The finding, with the measured figures in their places."""

        def measured(found: re.Match[str]) -> str:
            value = self.value(found[1], int(found[2] or 1))
            return short(value) if found[1] == BEST_VALUE else METRICS[found[1]].words(value)

        return PLACEHOLDER.sub(measured, str(self.lesson.words(self.lesson.script.finding)))

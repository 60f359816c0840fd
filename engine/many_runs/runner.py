"""Runs comparisons and studies, and remembers recent work so that only what changed is redone."""

from collections.abc import Callable, Generator, Hashable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from time import perf_counter

from engine.many_runs.batch import KEPT_RUNS, Batch
from engine.many_runs.comparison import Comparison
from engine.many_runs.pool import run_batches
from engine.many_runs.result import Result
from engine.many_runs.split import Split, sides_of
from engine.many_runs.study import Study
from engine.many_runs.sweeps import points_of
from engine.policy import Entry
from engine.scenarios.evidence import favourite_of
from engine.scenarios.scenario import Scenario
from engine.simulation.building import NOTHING_SHARED, Sharing, same_as
from engine.text import InputError, Text, _

SPARE_BATCHES = 16
REPORT_SECONDS = 0.012
HOUR = 3600
MOST_SHARES = 30  # levers


@dataclass(frozen=True)
class Progress[Findings]:
    findings: Findings
    share: float
    seconds_left: float | None
    compiling: bool
    finished: bool

    @property
    def outlook(self) -> Text:
        if self.compiling:
            return Text("Compiling a policy. This happens only once.")
        if self.seconds_left is None:
            return Text("Running…")
        if self.seconds_left < 90:
            return Text("About {seconds:.0f} s left", seconds=max(1, self.seconds_left))
        if self.seconds_left < 2 * HOUR:
            return Text("About {minutes:,.0f} min left", minutes=self.seconds_left / 60)
        if self.seconds_left < 48 * HOUR:
            return Text("About {hours:.0f} hours left", hours=self.seconds_left / HOUR)
        return Text("More than two days left")


class ExperimentRunner:
    """One generator at a time may use it."""

    def __init__(self, threads: int | None = None, every_run: bool = False) -> None:
        self._threads, self._every_run = threads, every_run
        self._batches: dict[Hashable, Batch] = {}

    def compare(
        self, scenario: Scenario, marked: tuple[int, int] | None = None, by_lever: bool = False
    ) -> Generator[Progress[Comparison]]:
        """`marked` names a policy and one of its runs, whose own curves are wanted too."""
        if by_lever and scenario.machine.levers > MOST_SHARES:
            raise InputError(_("Each lever's share is followed for up to {most} levers.", most=MOST_SHARES))
        batches = [self._batch(scenario, entry, KEPT_RUNS, by_lever=by_lever) for entry in scenario.entries]
        if marked:
            batches.append(
                self._batch(replace(scenario, runs=1), scenario.entries[marked[0]], 1, same_as(marked[1]))
            )

        def findings(results: tuple[Result | None, ...]) -> Comparison:
            return Comparison(scenario, results[: len(scenario.entries)], results[-1] if marked else None)

        yield from self._run(batches, findings)

    def study(self, scenario: Scenario) -> Generator[Progress[Study]]:
        points = tuple(points_of(scenario))
        batches = [self._batch(point.scenario, point.entry, 0) for point in points]
        yield from self._run(batches, lambda results: Study(scenario, points, results))

    def split(self, scenario: Scenario) -> Generator[Progress[Split]]:
        batches = [Batch(*side, keep=0, in_doubt=True) for side in sides_of(scenario)]
        favourite = favourite_of(scenario.machine)
        yield from self._run(batches, lambda results: Split(scenario, results, favourite))

    def _batch(
        self,
        scenario: Scenario,
        entry: Entry,
        keep: int,
        sharing: Sharing = NOTHING_SHARED,
        by_lever: bool = False,
    ) -> Batch:
        values = tuple(entry.values(scenario.told).values())
        key = (
            scenario.machine,
            scenario.told,
            scenario.runs,
            scenario.seed,
            entry.policy,
            values,
            entry.by_segment,
            scenario.last_part,
            keep,
            sharing,
            by_lever,
        )
        known = self._batches.pop(key, None)  # and put back last, as the most recently used
        self._batches[key] = known or Batch(
            scenario, entry, sharing, keep=keep, by_lever=by_lever, every_run=self._every_run
        )
        return self._batches[key]

    def _run[Findings](
        self, batches: Sequence[Batch], findings: Callable[[tuple[Result | None, ...]], Findings]
    ) -> Generator[Progress[Findings]]:
        for key in list(self._batches)[: -len(batches) - SPARE_BATCHES]:
            del self._batches[key]
        distinct = list(dict.fromkeys(batches))
        total = sum(batch.scenario.runs * batch.scenario.pulls for batch in distinct)

        def share_done() -> float:
            return min(1.0, sum(batch.pulls_done for batch in distinct) / total)

        began, first_share, next_report = perf_counter(), share_done(), 0.0
        with closing(run_batches(distinct, self._threads)) as steps:
            for _step in steps:
                if (now := perf_counter()) < next_report:
                    continue
                share, compiling = share_done(), not all(batch.machine_code.done() for batch in distinct)
                if compiling:
                    began, first_share = now, share
                pace = (share - first_share) / (now - began) if now - began > 0.3 else 0.0
                results = tuple(batch.result for batch in batches)
                yield Progress(
                    findings(results), share, (1 - share) / pace if pace else None, compiling, False
                )
                # However much a report costs its reader, most of the time goes to the work.
                next_report = now + max(REPORT_SECONDS, 5 * (perf_counter() - now))
        yield Progress(findings(tuple(batch.result for batch in batches)), 1.0, None, False, True)

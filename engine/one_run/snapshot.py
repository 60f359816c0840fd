"""What a race looks like at one pull. Snapshots own their arrays, so any thread may read them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.one_run.run import Run
from engine.scenarios.trial import Trial
from engine.simulation.results import Moment
from engine.text import Text
from engine.why import Decision, Why

STRIP_HEIGHT = 24
RECENT_SPANS = 6


@dataclass(frozen=True)
class Curves:
    """One player's results up to each of the snapshot's `times`."""

    regret: Floats
    earned: Floats
    reward: Floats  # per pull. NaN at pull 0, like `best_share`
    best_share: Floats


@dataclass(frozen=True)
class Record:
    """What each lever has done for one player."""

    pulls: Floats
    won: Floats
    explored: Floats
    last_paid: Floats

    @property
    def averages(self) -> Floats:
        return self.won / np.where(self.pulls > 0, self.pulls, np.nan)

    def most_pulled(self, count: int, including: Iterable[int] = ()) -> list[int]:
        """So many levers, the most pulled first. Those to include take the last places if they must."""
        ranked, wanted = np.argsort(-self.pulls, kind="stable").tolist(), set(including)
        kept = wanted.union([lever for lever in ranked[:count] if lever not in wanted][: count - len(wanted)])
        return [lever for lever in ranked if lever in kept]

    def reordered(self, levers: Sequence[int]) -> "Record":
        return Record(*(row[list(levers)] for row in (self.pulls, self.won, self.explored, self.last_paid)))

    @classmethod
    def blank(cls, levers: int) -> "Record":
        return cls(*np.zeros((4, levers)))

    @classmethod
    def of(cls, now: Moment) -> "Record":
        return cls(*np.array((now.pulls, now.won, now.explored, now.last_paid)))

    @property
    def exploited(self) -> Floats:
        return self.pulls - self.explored


@dataclass(frozen=True)
class Strip:
    """Who was pulled when: a column for each span of pulls, shared out among its levers."""

    levers: NDArray[np.int64]  # [row, column]
    pulls: int  # how many the columns cover


@dataclass(frozen=True)
class FrozenTest:
    learning: float  # reward per pull before the freeze
    testing: float  # and after it


@dataclass(frozen=True)
class Snapshot:
    """The levers, the record and the explanation are those of the trial's lead."""

    trial: Trial
    position: int
    lever: int  # -1 before the first pull
    reward: float
    why: Why
    record: Record
    recent: Floats  # each lever's share of the latest pulls
    times: Floats
    estimates: Floats  # [time, lever]
    means: Floats  # [time, lever]
    curves: tuple[Curves, ...]
    strip: Strip
    test: FrozenTest | None
    compiled: bool

    @property
    def best_levers(self) -> NDArray[np.bool_]:
        return np.asarray(self.means[-1] == self.means[-1].max())


def snapshot_of(runs: Sequence[Run]) -> Snapshot:
    lead = runs[runs[0].trial.lead]
    pulls, saved = lead.checkpoints(lead.position)
    before_now = saved[pulls < lead.position]
    times = np.append(pulls[: len(before_now)], lead.position).astype(float)

    def history(run: Run, name: str) -> Floats:
        return np.concatenate((getattr(run.saved, name)[before_now], [getattr(run.now, name)]))

    def curves_of(run: Run) -> Curves:
        regret, earned, best_pulls = (history(run, name) for name in ("regret", "earned", "best_pulls"))
        return Curves(regret, earned, earned * per_pull, best_pulls * per_pull)

    per_pull = 1 / np.where(times > 0, times, np.nan)
    recent = lead.now.pulls - lead.saved.pulls[saved[max(0, len(saved) - 1 - RECENT_SPANS)]]
    return Snapshot(
        trial=lead.trial,
        position=lead.position,
        lever=int(lead.now.lever),
        reward=float(lead.now.reward),
        why=explanation(lead),
        record=Record.of(lead.now),
        recent=recent / max(1.0, recent.sum()),
        times=times,
        estimates=history(lead, "estimates"),
        means=history(lead, "means"),
        curves=tuple(map(curves_of, runs)),
        strip=strip_of(lead),
        test=frozen_test(lead),
        compiled=lead.position > 0 and all(run.simulator.compiled for run in runs),
    )


def explanation(run: Run) -> Why:
    if run.position == 0:
        return Why(Text("Nothing has been pulled yet."), run.now.estimates.copy())
    why = reason_for(run, decision := run.decision())
    if why.beliefs or why.heights is not decision.estimates:
        return why
    return replace(why, moved_to=float(run.now.estimates[int(run.now.lever)]))


def reason_for(run: Run, decision: Decision) -> Why:
    if (run.position - 1) // decision.batch in dict(run.trial.by_hand):
        agreed, own = (
            Text("You pulled it, and so would the policy."),
            Text("You pulled it. The policy would have chosen number {number}.", number=decision.lever + 1),
        )
        return Why(agreed if decision.lever == run.now.lever else own, decision.estimates)
    frozen_after = run.trial.frozen_after
    if frozen_after is not None and run.position > frozen_after:
        sentence = Text("The policy is frozen: it picks the one it rates best, and learns nothing.")
        return Why(sentence, decision.estimates)
    if (run.position - 1) % decision.batch:
        return Why(
            Text("One choice stands for {batch:,} pulls, and this is one of them.", batch=decision.batch),
            decision.estimates,
        )
    return run.simulator.explain(decision)


def strip_of(run: Run) -> Strip:
    pulls, saved = run.checkpoints(run.reached)
    counts = np.diff(run.saved.pulls[saved], axis=0)
    slots = (np.arange(STRIP_HEIGHT)[:, None] + 0.5) / STRIP_HEIGHT * np.diff(pulls) + pulls[:-1]
    return Strip(np.searchsorted(counts.cumsum(), slots) % counts.shape[1], int(pulls[-1]))


def frozen_test(run: Run) -> FrozenTest | None:
    frozen_after = run.trial.frozen_after
    if not frozen_after or run.position <= frozen_after:
        return None
    tested = float(run.now.earned) - run.earned_when_frozen
    return FrozenTest(run.earned_when_frozen / frozen_after, tested / (run.position - frozen_after))

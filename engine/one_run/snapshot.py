"""What a race looks like at one pull. Snapshots own their arrays, so any thread may read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.one_run.record import Arrivals, Record, arrivals_at
from engine.one_run.run import Run
from engine.scenarios.bundled import kinds_of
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
    arrivals: Arrivals | None = None  # with the visitor of this pull, for whom the means and estimates are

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
        if run.trial.scenario.lateness:  # only what has come in
            earned = history(run, "won").sum(axis=1)
        return Curves(regret, earned, earned * per_pull, best_pulls * per_pull)

    def for_the_visitor() -> tuple[Floats, Floats]:
        moments = Moment(np.vstack((lead.saved.numbers[before_now], lead.now.numbers)), lead.now.sizes)
        estimates = moments.estimates_for(int(served.segment), served.features, len(machine.segment))
        return estimates, np.tile(served.means, (len(times), 1))

    machine, served = lead.trial.scenario.machine, lead.before if lead.position else lead.now
    estimates, means = (
        for_the_visitor() if machine.has_visitors else (history(lead, "estimates"), history(lead, "means"))
    )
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
        estimates=estimates,
        means=means,
        arrivals=arrivals_at(lead.simulator, lead.position, served, max(1, lead.position)),
        curves=tuple(map(curves_of, runs)),
        strip=strip_of(lead),
        test=frozen_test(lead),
        compiled=lead.position > 0 and all(run.simulator.compiled for run in runs),
    )


def explanation(run: Run) -> Why:
    if run.position == 0:
        return Why(Text("Nothing has been pulled yet."), run.now.estimates.copy())
    why = reason_for(run, decision := run.decision())
    scenario = run.trial.scenario
    if scenario.machine.has_visitors:
        return replace(why, sentence=for_whom(run, why.sentence))
    if why.beliefs or why.heights is not decision.estimates or scenario.lateness:
        return why
    return replace(why, moved_to=float(run.now.estimates[int(run.now.lever)]))


def for_whom(run: Run, reason: Text) -> Text:
    scenario, entry = run.trial.scenario, run.entry
    if scenario.machine.segment and entry.by_segment:
        return Text("For “{kind}”: {reason}", kind=kinds_of(scenario)[int(run.before.segment)], reason=reason)
    if scenario.machine.features and (entry.policy.linear or entry.policy.origin):
        return Text("For this visitor: {reason}", reason=reason)
    return Text("The policy is blind to who has come. {reason}", reason=reason)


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

"""Plays one policy, or one person, on one machine. It uses machine code as soon as there is some."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import cached_property
from operator import attrgetter

import numpy as np

from engine.arrays import Floats
from engine.kernel.interpreter import Span, interpret
from engine.kernel.layout import FIELDS, address_of, enter, header_of
from engine.kernel.state import CURVES, FINALS, TRACED
from engine.native import SOLO
from engine.native.kernel import Kernel
from engine.native.store import KERNELS
from engine.policy import Entry, no_table
from engine.policy_files import isolation
from engine.scenarios.scenario import Scenario
from engine.simulation.building import NEVER, NOTHING_SHARED, Sharing, setup_for, state_for
from engine.simulation.results import Moment, Pulls, Sums
from engine.simulation.sizes import sizes_for
from engine.why import Decision, Why


class Simulator:
    """Holds `lanes` runs side by side. With no entry, the player is a person, who is told to `choose`."""

    def __init__(
        self,
        scenario: Scenario,
        entry: Entry | None,
        lanes: int = SOLO,
        *,
        run: int = 0,
        sharing: Sharing = NOTHING_SHARED,
        following: Sequence[int] = (),
        frozen_after: int | None = None,
        last_pull: int | None = 0,
        ring: int = 0,
        interpreted: bool = False,
    ) -> None:
        """`following` lists a person's choices, which overrule the policy's own. -1 leaves one to the policy.

        The machine stops changing at `last_pull`: at the scenario's if that is 0, and never if it is None.
        """
        self.scenario, self.entry, self._run, self._interpreted = scenario, entry, run, interpreted
        self._policy, self._family = entry.policy if entry else None, scenario.machine.family
        setup = setup_for(scenario, entry, sharing)
        setup.frozen_after = NEVER if frozen_after is None else frozen_after
        setup.last_pull = NEVER if last_pull is None else last_pull or scenario.pulls
        setup.choices = np.array(following, float) if entry else np.zeros(scenario.told.choices)
        if not all(-1 <= lever < scenario.machine.levers for lever in following):
            raise ValueError("there is no such lever")
        self.sizes = sizes_for(scenario, entry, ring, lanes)
        self._state, self._block = state_for(setup, self.sizes, lanes)
        self._header = header_of(self._state)
        self._kernel: Kernel | None = None
        self._address = address_of(self._header)
        self.prepared = not entry or entry.policy.table is no_table
        (read_only := self._block.view()).flags.writeable = False
        self.now = Moment(read_only, self.sizes)
        """A single run as it stands."""

    @cached_property
    def machine_code(self) -> Future[Kernel | None]:
        return KERNELS.request(self._policy, self._family, self._state.lanes, self._state.setup.with_extras)

    @property
    def compiled(self) -> bool:
        if not self._kernel and not self._interpreted and self.machine_code.done():
            self._kernel = self.machine_code.result()
            if self._kernel:
                self._kernel.join(self._header)
        return self._kernel is not None

    @property
    def ring(self) -> int:
        """How many past pulls it holds for a policy with a window."""
        return self._state.memory.ring

    @property
    def in_step(self) -> bool:
        return self._state.memory.in_step

    def on_the_way(self, t: int, most: int) -> list[tuple[int, int]]:
        """(pull, lever) for the latest rewards that have not been taken in after pull t, which it has just made."""
        post = self._state.post
        if not (t and self.sizes.calendar):
            return []
        pulls = np.arange(max(1, t - min(self.scenario.most_waiting, 20 * most) + 1), t + 1)
        pulls = pulls[post.taken_after[pulls % self.sizes.letters, 0] > t][-most:]
        return list(zip(pulls.tolist(), post.lever[pulls % self.sizes.letters, 0].tolist(), strict=True))

    def prepare(self) -> None:
        """Work out the policy's table, which may take seconds. Otherwise the first pull does it."""
        if self._policy and not self.prepared:
            told, values = self.scenario.told, self._state.setup.given
            if origin := self._policy.origin:
                table = isolation.table_of(origin, values, told)
            else:
                table = self._policy.table(self._policy.givens.whole(values), told)
            self._attach("table", np.require(table, float, ("C", "W")).ravel())
            self.prepared = True

    def choose(self, turn: int, *levers: int) -> None:
        """A person's choices, beginning with that turn, from 0."""
        if not 0 <= min(levers) <= max(levers) < self._state.levers:
            raise ValueError("there is no such lever")
        self._state.setup.choices[turn : turn + len(levers)] = levers

    def take_over(self, counts: Floats, totals: Floats) -> None:
        """Runs now begin in mid-game, from this record. For a policy that reads only counts and totals."""
        self._attach("setup.seen_counts", counts.copy())
        self._attach("setup.seen_totals", totals.copy())
        self._attach("setup.horizon", self.scenario.pulls - round(counts.sum()))

    def step(self, start: int, stop: int) -> None:
        """Go on from `start` pulls to `stop`. A start of 0 deals the machine afresh."""
        self._simulate(Span(self._run, 0, 1, start, stop))

    def traced_step(self, start: int, stop: int) -> Pulls:
        untraced = self._state.tally.trace
        self._attach("tally.trace", trace := np.zeros((stop - start, len(TRACED))))
        try:
            self.step(start, stop)
        finally:
            self._attach("tally.trace", untraced)
        return Pulls(*trace.T)

    def checkpoint(self) -> Moment:
        return Moment(self._block.copy(), self.sizes)

    def restore(self, checkpoint: Moment) -> None:
        """A window's ring is no part of a checkpoint, and must still hold the pulls before it."""
        self._block[:] = checkpoint.numbers

    def inherit(self, other: Simulator) -> None:
        """Take over what checkpoints leave out, from a simulator with the same past."""
        rings = (
            "memory.recent_levers",
            "memory.recent_rewards",
            "post.lever",
            "post.reward",
            "post.taken_after",
            "post.chances",
        )
        for path in ("world.keys", "memory.dice", *rings):
            self._attach(path, attrgetter(path)(other._state))

    def decision(self, t: int, before: Moment) -> Decision:
        """The latest choice, with the memory as it was before the reward came in."""
        assert self._policy
        now, setup = self.checkpoint(), self._state.setup
        return Decision(
            t=int(before.own_pulls) + 1 if setup.apart else t,
            lever=int(now.pick),
            given=self._policy.givens.whole(setup.given),
            family=self._family,
            batch=setup.batch,
            exploration=float(now.explore_chance),
            coin=float(now.coin),
            ties=int(now.ties),
            pulls=before.counts,
            totals=before.totals,
            estimates=before.estimates,
            noise=setup.noise,
            scores=now.scores,
            chances=now.chances,
            overview=float(now.overview),
            doubts=before.doubts,
            squares=before.squares,
            largest=float(before.largest),
            late=setup.late,
        )

    def explain(self, decision: Decision) -> Why:
        assert self._policy
        explain, origin = self._policy.explain, self._policy.origin
        if origin and not getattr(explain, "__module__", "").startswith("engine."):
            return isolation.explain(origin, self._state.setup.given, decision)
        with np.errstate(all="ignore"):
            return explain(decision)

    def begin_tally(
        self, marks: Floats, runs: int, truths: Floats | None = None, by_lever: bool = False
    ) -> None:
        """Gather the curves and final figures of the next so many runs. `truths` gives each its own means."""
        self._attach("tally.marks", marks)
        for name in ("origins", "sums", "squares"):
            self._attach(f"tally.{name}", np.zeros((len(marks), len(CURVES))))
        self._attach("tally.lever_pulls", np.zeros(len(marks) * self.sizes.levers * by_lever))
        self._attach("tally.finals", np.zeros((runs, len(FINALS))))
        self._attach("setup.truths", np.zeros(0) if truths is None else truths.ravel())

    def step_runs(self, first_run: int, done: int, until: int, start: int, stop: int) -> None:
        """Runs `done` to `until` of the tally. To go a few pulls at a time, they must fit in the lanes."""
        if until > len(self._state.tally.finals):
            raise ValueError("the tally has no room for so many runs")
        self._simulate(Span(first_run, done, until, start, stop))

    def sums(self) -> Sums:
        tally = self._state.tally
        return Sums(
            tally.origins,
            tally.sums,
            tally.squares,
            np.ascontiguousarray(tally.finals.T),
            tally.lever_pulls.reshape(-1, self.sizes.levers),
        )

    def _attach(self, path: str, array: object) -> None:
        group, _dot, name = path.rpartition(".")
        setattr(getattr(self._state, group) if group else self._state, name, array)
        enter(self._header, self._state, FIELDS[path])

    def _simulate(self, span: Span) -> None:
        state, policy = self._state, self._policy
        if not span.stop:  # dealing the machine needs no policy, and no machine code
            interpret(None, self._family, state, span)
            return
        self.prepare()
        if self.compiled and self._kernel:
            sound = self._kernel.simulate(self._address, span)
        elif policy and policy.origin:
            isolation.advance(policy.origin, self._family, state, span)
            return
        else:
            sound = interpret(policy, self._family, state, span, policy.givens if policy else None)
        if not sound and policy:
            if policy.origin:
                isolation.diagnose(policy.origin, self._family, state)
            raise FloatingPointError(
                f"{policy.id} gave a score that is not a number at pull {state.scratch.now[0]:.0f}"
            )

"""One match. The person and every opponent go through the same step loop, on the same luck."""

import math
import random
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from engine.arrays import Floats
from engine.one_run.record import Arrivals, Record, arrivals_at
from engine.one_run.run import Run
from engine.one_run.snapshot import explanation
from engine.policies import POLICIES
from engine.policy import Entry
from engine.scenarios.bundled import names_of
from engine.scenarios.machine import MOST_PULLS, Machine
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.simulation.simulator import Simulator
from engine.text import InputError, Text, _

MOST_OPPONENTS = 3
MOST_TURNS = 100_000
TRACED_AT_ONCE = 100_000  # pulls of one turn
RARE = 0.1  # below this best rate, single pulls would show little but losses
PAR = Entry(POLICIES["thompson"])


def batch_for(machine: Machine) -> int:
    """How many visitors one pull stands for: enough for a win or so, in powers of ten."""
    if not machine.win_lose or not 0 < (best := machine.mean_range[1]) < RARE:
        return 1
    return int(10 ** min(4, math.ceil(-math.log10(best) - 1e-9)))


def match_scenario(scenario: Scenario) -> Scenario:
    """The scenario as it is played: `pulls` turns against its first policies."""
    batch = scenario.batch if scenario.batch > 1 else batch_for(scenario.machine)
    turns = scenario.told.choices
    if turns > MOST_TURNS:
        raise InputError(
            _("A match has at most {limit:,} pulls, not {pulls:,}.", limit=MOST_TURNS, pulls=turns)
        )
    if turns * batch > MOST_PULLS:
        raise InputError(
            _(
                "At these rates each pull stands for {batch:,} visitors, so a match has at most {limit:,} pulls.",
                batch=batch,
                limit=MOST_PULLS // batch,
            )
        )
    playable = replace(scenario, entries=scenario.entries[:MOST_OPPONENTS], batch=batch)
    return playable.with_number("pulls", turns * batch)


def leaders_by(scores: Sequence[float]) -> list[int]:
    """Sums of the same rewards in another order still tie."""
    return [place for place, score in enumerate(scores) if math.isclose(score, max(scores), rel_tol=1e-12)]


@dataclass
class Player:
    """What one player has done, turn by turn. Levers are in the order of the seats."""

    simulator: Simulator
    levers: list[int] = field(default_factory=list)
    paid: list[float] = field(default_factory=list)
    regrets: list[float] = field(default_factory=lambda: [0.0])
    means: list[float] = field(default_factory=list)  # what each chosen lever pays on average, over the turn
    expected: float = 0.0  # their sum
    segments: list[int] = field(default_factory=list)
    due: list[int] = field(default_factory=list)  # the pull after which all of the turn's reward is in
    news: list[float] = field(default_factory=list)  # what came in during each turn
    known_score: float = 0.0  # their sum. At the end, all that is on its way comes in

    @property
    def score(self) -> float:
        return float(self.simulator.now.earned)

    @property
    def luck(self) -> float:
        return self.score - self.expected


class Match:
    def __init__(
        self,
        scenario: Scenario,
        practice: bool = False,
        seats: Sequence[int] | None = None,
        opening: Sequence[int] = (),
    ) -> None:
        """`seats` lists the machine's levers in the order that the person sees them.

        Every player has to begin with the levers in `opening`, which are in the machine's own order.
        """
        self.scenario, self.practice, self.opening = match_scenario(scenario), practice, tuple(opening)
        levers, batch = scenario.machine.levers, self.scenario.batch
        self.seats = list(seats or (range(levers) if practice else random.sample(range(levers), levers)))
        self.turns = self.scenario.pulls // batch
        self.choices: list[int] = []  # the person's, in the machine's own order
        self.faults: list[str] = []
        self.you, *self.opponents, self.par = (
            Player(Simulator(self.scenario, entry, following=opening))
            for entry in (None, *self.scenario.entries, PAR)
        )
        self.you.simulator.step(0, 0)  # deals the machine
        self._forecaster: Simulator | None = None
        if scenario.machine.features:  # nobody can run a regression in their head
            self._forecaster = Simulator(self.scenario, Entry(POLICIES["linucb"]), following=[0] * self.turns)
            self._forecaster.step(0, 0)

    @property
    def players(self) -> list[Player]:
        return [self.you, *self.opponents]

    @property
    def turns_left(self) -> int:
        return self.turns - len(self.choices)

    @property
    def forced_seat(self) -> int | None:
        """The next pull, if it is part of the opening."""
        return next((self.seats.index(lever) for lever in self.opening[len(self.choices) :]), None)

    @property
    def names(self) -> tuple[str, ...]:
        names = names_of(self.scenario)
        return tuple(names[lever] for lever in self.seats) if names else ()

    @property
    def record(self) -> Record:
        return self.record_of(self.you)

    def record_of(self, player: Player) -> Record:
        if self.scenario.lateness and not self.turns_left:
            record = Record.from_pulls(player.levers, player.paid, len(self.seats), self.scenario.batch)
        else:
            record = Record.of(player.simulator.now).reordered(self.seats)
        for seat, paid in {seat: paid for seat, paid in self.seen(player) if paid is not None}.items():
            record.last_paid[seat] = paid  # by the whole batch
        return record

    def seen(self, player: Player) -> list[tuple[int, float | None]]:
        """Each turn's seat and reward, or None while that is on its way."""
        if not (self.scenario.lateness and self.turns_left):
            return list(zip(player.levers, player.paid, strict=True))
        now, turns = (
            len(self.choices) * self.scenario.batch,
            zip(player.levers, player.paid, player.due, strict=True),
        )
        return [(seat, paid if due <= now else None) for seat, paid, due in turns]

    @property
    def arrivals(self) -> Arrivals | None:
        """As the person sees them, with the visitor who is waiting."""
        you, batch, done = self.you, self.scenario.batch, len(self.choices)
        found = arrivals_at(you.simulator, done * batch, you.simulator.now, done + 1)
        if found and not self.turns_left:
            records = Record.by_segment(
                you.levers, you.paid, you.segments, len(self.seats), len(found.kinds), batch
            )
            return Arrivals(None, found.kinds, records, late=found.late)
        forecasts = self._forecaster.now.estimates.copy() if self._forecaster else None
        return found and replace(found, forecasts=forecasts).reordered(self.seats)

    @property
    def means_by_segment(self) -> list[Floats]:
        _secret_kept = self.means
        return [np.array(each.means)[self.seats] for each in self.scenario.machine.segment]

    @property
    def means_met(self) -> Floats:
        """With visitors, each lever's mean over those that the person pulled it for. NaN if there were none."""
        if not self.scenario.machine.has_visitors or self.turns_left:
            return self.means
        return Record.from_pulls(
            self.you.levers, self.you.means, len(self.seats), self.scenario.batch
        ).averages

    @property
    def means(self) -> Floats:
        """The truth as it stands now. A fair match keeps it until the end."""
        if self.turns_left and not self.practice:
            raise PermissionError("the true means are hidden until the match is over")
        return np.asarray(self.you.simulator.now.means[self.seats])

    @property
    def best(self) -> list[int]:
        return np.flatnonzero(self.means == self.means.max()).tolist()

    @property
    def winners(self) -> list[int]:
        """Places in `players`."""
        return leaders_by([player.score for player in self.players])

    @property
    def ready(self) -> bool:
        return all(opponent.simulator.prepared for opponent in self.opponents)

    def prepare(self) -> Generator[None]:
        """The opponents' thinking before the match, which the first pull would otherwise wait for."""
        for opponent in self.opponents:
            with suppress(InputError):  # the first pull reports it
                opponent.simulator.prepare()
            yield

    def pull(self, seat: int) -> float:
        """Everyone takes a turn. Returns what the person was paid."""
        if not self.turns_left:
            raise ValueError("the match is over")
        if not 0 <= seat < len(self.seats) or self.forced_seat not in (None, seat):
            raise ValueError("there is no such lever")
        self.you.simulator.choose(len(self.choices), self.seats[seat])
        for player in (*self.players, self.par):
            try:
                self._take_turn(player)
            except InputError as fault:  # in a user's policy; the person's match goes on
                self.faults.append(_("{fault}\nThat opponent pulls at random from here on.", fault=fault))
                self._hand_to_chance(player)
                self._take_turn(player)
        if self._forecaster:
            self._forecaster.choose(done := len(self.choices), self.seats[seat])
            self._forecaster.step(done * self.scenario.batch, (done + 1) * self.scenario.batch)
        self.choices.append(self.seats[seat])
        return self.you.paid[-1]

    def advice(self, entry: Entry) -> tuple[int, Text]:
        """The seat that this policy would pull, had it seen what the person has, and why."""
        run = Run(Trial(self.scenario), entry, following=self.choices)
        run.seek(len(self.choices) * self.scenario.batch + 1)
        return self.seats.index(run.decision().lever), explanation(run).sentence

    def _take_turn(self, player: Player) -> None:
        batch = self.scenario.batch
        paid, expected, due, first = 0.0, 0.0, 0, len(self.choices) * batch
        for start in range(first, first + batch, TRACED_AT_ONCE):
            pulls = player.simulator.traced_step(start, min(first + batch, start + TRACED_AT_ONCE))
            paid += float(pulls.reward.sum())
            expected += float(pulls.mean.sum())
            due = max(due, int(pulls.due.max()))
        waiting = self.scenario.lateness and self.turns_left > 1
        known = float(player.simulator.now.won.sum()) if waiting else player.score
        player.news.append(known - player.known_score if self.scenario.lateness else paid)
        player.expected, player.known_score = player.expected + expected, known
        player.means.append(expected)
        player.segments.append(int(pulls.segment[-1]))
        player.due.append(due)
        player.levers.append(self.seats.index(int(pulls.lever[-1])))
        player.paid.append(paid)
        player.regrets.append(float(pulls.regret[-1]))

    def _hand_to_chance(self, player: Player) -> None:
        so_far = [self.seats[seat] for seat in player.levers]
        following = [*so_far, *self.opening[len(so_far) :]]
        player.simulator = Simulator(self.scenario, Entry(POLICIES["random"]), following=following)
        player.simulator.step(0, len(so_far) * self.scenario.batch)


def replayed(
    scenario: Scenario,
    choices: Sequence[int],
    seats: Sequence[int] | None = None,
    opening: Sequence[int] = (),
) -> Match:
    """The match in which a person made these choices, given in the machine's own order."""
    match = Match(scenario, seats=seats or range(scenario.machine.levers), opening=opening)
    for lever in choices:
        match.pull(match.seats.index(lever))
    return match


@dataclass(frozen=True)
class Series:
    """Best of so many rounds."""

    rounds: int
    players: int
    winners: tuple[tuple[int, ...], ...]  # of each round so far

    @property
    def wins(self) -> list[int]:
        return [sum(place in winners for winners in self.winners) for place in range(self.players)]

    @property
    def over(self) -> bool:
        return len(self.winners) == self.rounds or (
            2 * max(self.wins) > self.rounds and len(self.leaders) == 1
        )

    @property
    def leaders(self) -> list[int]:
        return [place for place, wins in enumerate(self.wins) if wins == max(self.wins)]

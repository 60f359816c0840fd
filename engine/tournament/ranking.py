"""Who stands where, and which places are too close to call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.many_runs.comparison import Gap, gap_between, plus_minus
from engine.many_runs.result import Result
from engine.readable import Readable
from engine.scenarios.bundled import title_of
from engine.scenarios.scenario import Scenario
from engine.text import Joined, Text, _, listed
from engine.tournament.entrants import Entrant
from engine.tournament.steward import Outcome, Status

STATUS_WORDS = {"error": Text("error"), "timeout": Text("too slow")}


@dataclass(frozen=True, eq=False)
class Contestant:
    name: Text | str
    status: Status
    message: str
    results: Sequence[Result] = ()  # on each scenario
    built_in: str = ""  # its id
    file: str = ""
    policy_id: str = ""
    bad_runs: Sequence[tuple[int, float]] = ()

    @classmethod
    def of(cls, entrant: Entrant, outcome: Outcome) -> Contestant:
        policy_id, results, bad_runs = outcome.played or ("", (), ())
        return cls(
            entrant.name, outcome.status, outcome.message, results, "", entrant.file, policy_id, bad_runs
        )


class Place(NamedTuple):
    contestant: Contestant
    loss: float  # its regret as a share of that of random pulls, averaged over the scenarios
    rank: int | None  # among the entries; None for a built-in policy
    best_rank: int = 0  # that it could hold, given whom it is too close to
    worst_rank: int = 0

    @property
    def range_words(self) -> str:
        return (
            _("{best} to {worst}", best=self.best_rank, worst=self.worst_rank)
            if self.best_rank < self.worst_rank
            else ""
        )


@dataclass(frozen=True, eq=False)
class Tournament:
    scenarios: Sequence[Scenario]
    contestants: Sequence[Contestant]  # random pulls and Thompson come first
    expected: int  # entries

    @property
    def entries(self) -> list[Contestant]:
        return [each for each in self.contestants if not each.built_in]

    @property
    def finished(self) -> bool:
        return len(self.entries) == self.expected

    @property
    def par(self) -> Contestant:
        return self.contestants[1]

    @cached_property
    def _weights(self) -> list[float]:
        """So that every scenario counts alike, whatever the size of its regrets."""
        chance = [float(result.regret.mean) for result in self.contestants[0].results]
        return [1 / (regret * len(chance)) if regret else 0.0 for regret in chance]

    def loss_of(self, contestant: Contestant) -> float:
        return sum(
            weight * float(each.regret.mean)
            for weight, each in zip(self._weights, contestant.results, strict=True)
        )

    def lead_of(self, contestant: Contestant, shares: Floats) -> Floats:
        """At these shares of the run: the regret that it has saved against Thompson, in the units of the loss."""
        leads = np.zeros(len(shares))
        for weight, own, par in zip(self._weights, contestant.results, self.par.results, strict=True):
            saved = par.curve("regret").mean - own.curve("regret").mean
            leads += weight * np.interp(shares * own.marks[-1], own.marks, saved, left=0)
        return leads

    def leaders(self, most: int) -> list[Contestant]:
        return [place.contestant for place in self.places if place.rank][:most]

    def gap(self, one: Contestant, other: Contestant) -> Gap:
        """Run by run on the same luck. The scenarios may share a seed, so their runs are added up first."""
        if len(self.scenarios) == 1:
            return gap_between(one.results[0], other.results[0])
        runs = min(len(result.regrets) for result in one.results)
        pairs = zip(self._weights, one.results, other.results, strict=True)
        differences = np.sum(
            [weight * (mine.regrets[:runs] - theirs.regrets[:runs]) for weight, mine, theirs in pairs], axis=0
        )
        error = float(differences.std(ddof=1)) / runs**0.5 if runs > 1 else 0.0
        return Gap(self.loss_of(one) - self.loss_of(other), error, runs)

    @cached_property
    def places(self) -> list[Place]:
        """Of all that played to the end, the best first."""
        losses = {each: self.loss_of(each) for each in self.contestants if each.results}
        order = sorted(losses, key=losses.__getitem__)
        entries = [each for each in order if not each.built_in]

        def reach(place: int, step: int) -> int:
            """The furthest entry that way up to which none is clearly different."""
            far = place
            while 0 <= far + step < len(entries) and self.gap(entries[place], entries[far + step]).too_close:
                far += step
            return far + 1

        found = {
            each: Place(
                each,
                losses[each],
                1 + sum(losses[other] < losses[each] for other in entries),
                reach(place, -1),
                reach(place, 1),
            )
            for place, each in enumerate(entries)
        }
        return [found.get(each) or Place(each, losses[each], None) for each in order]

    @property
    def failed(self) -> list[Contestant]:
        return [each for each in self.entries if not each.results]

    @property
    def titles(self) -> list[str]:
        return [str(title_of(scenario)) for scenario in self.scenarios]

    def heading(self, with_seed: bool = True) -> str:
        return str(
            Joined(
                Text(
                    "Entries: {entries:,}. Marked: {marked:,}.",
                    entries=self.expected,
                    marked=len(self.entries) - len(self.failed),
                ),
                Text(
                    "Seed: {seeds}.",
                    seeds=listed(map(str, dict.fromkeys(each.seed for each in self.scenarios))),
                )
                if with_seed
                else "",
                Text(
                    "The loss is the regret as a share of that of random pulls, averaged over the scenarios."
                ),
            )
        )

    def readable_table(self) -> Readable:
        def row_at(index: int) -> list[str]:
            if index >= len(self.places):
                failed = self.failed[index - len(self.places)]
                return [str(failed.name), str(STATUS_WORDS[failed.status]), *[""] * (len(header) - 2)]
            each, loss, rank, *_range = place = self.places[index]
            figures = [f"{loss:.1%}", *(plus_minus(result.regret) for result in each.results)]
            return [str(each.name), str(rank or _("built in")), place.range_words, *figures]

        header = [_("Entry"), _("Place"), _("Too close to call"), _("Loss"), *self.titles]
        return Readable(header, len(self.places) + len(self.failed), row_at)

    def failures(self) -> Readable:
        rows = [
            (each.file, each.message.removeprefix(each.file.split("/")[-1]).lstrip(":,，： "))
            for each in self.entries
            if each.message
        ]
        return Readable([_("File"), _("What went wrong")], len(rows), rows.__getitem__, names=-1)

    def gradebook(self) -> Iterator[list[object]]:
        endings = (
            [f"_{number}" for number in range(1, len(self.scenarios) + 1)] if self.scenarios[1:] else [""]
        )
        figures = [name for end in endings for name in (f"regret{end}", f"regret{end}_se")]
        header = [
            "file",
            "name",
            "status",
            "message",
            "rank",
            "best_rank",
            "worst_rank",
            "loss",
            "against_thompson",
            *figures,
        ]
        yield [*header, "seed"]
        for each, loss, rank, best, worst in (place for place in self.places if place.rank):
            gap = self.gap(each, self.par)
            against = "too close" if gap.too_close else "worse" if gap.mean > 0 else "better"
            regrets = [
                float(figure) for result in each.results for figure in (result.regret.mean, result.regret.se)
            ]
            yield [
                each.file,
                each.name,
                each.status,
                each.message,
                rank,
                best,
                worst,
                loss,
                against,
                *regrets,
                self.scenarios[0].seed,
            ]
        for each in self.failed:
            yield [
                each.file,
                each.name,
                each.status,
                each.message,
                *[""] * (len(header) - 4),
                self.scenarios[0].seed,
            ]

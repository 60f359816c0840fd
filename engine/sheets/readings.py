"""Every way to read the columns that their figures allow, the likeliest first.

A title can speak for a reading or against it. Readings that the titles cannot tell apart are rivals,
and the user is asked to choose.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from engine.arrays import Floats
from engine.scenarios.machine import MOST_LEVERS
from engine.sheets.layout import Column, Layout, groups_in, names_of_columns
from engine.sheets.roles import COUNTS, LABELS, RATES, ROLE_WORDS, Choices, Role
from engine.sheets.totals import rounding_of
from engine.sheets.words import is_own_name, is_summary
from engine.text import InputError, Joined, Text, _

SHAPES = (  # the results come first
    (Role.SUCCESSES, Role.TRIALS),
    (Role.SUCCESSES, Role.FAILURES),
    (Role.FAILURES, Role.TRIALS),
    (Role.SUCCESSES, Role.TRIALS, Role.FAILURES),
    *(
        (*shape, *size)
        for shape in ((Role.RATE,), (Role.PERCENT,), (Role.MEAN, Role.SD))
        for size in ((), (Role.TRIALS,))
    ),
    (Role.RESULT, Role.WEIGHT),
    (Role.RESULT,),
)
MOST_CANDIDATES = 8  # columns for each role
Parts = dict[Column, Role]


def in_words(parts: Parts) -> str:
    by_role = {role: [column for column in parts if parts[column] == role] for role in ROLE_WORDS}
    return str(
        Joined(
            *(
                Text("{role}: {columns}.", role=ROLE_WORDS[role][0], columns=names_of_columns(columns))
                for role, columns in by_role.items()
                if columns
            )
        )
    )


def rates_of(figures: Parts) -> Floats | None:
    """Row by row, if these columns give any."""
    values = {role: column.values for column, role in figures.items()}
    if rate := next((role for role in RATES if role in values), None):
        return values[rate] / (100 if rate == Role.PERCENT else 1)
    if len(values.keys() & {Role.TRIALS, Role.SUCCESSES, Role.FAILURES}) < 2:
        return None
    trials = values[Role.TRIALS] if Role.TRIALS in values else values[Role.SUCCESSES] + values[Role.FAILURES]
    wins = values[Role.SUCCESSES] if Role.SUCCESSES in values else trials - values[Role.FAILURES]
    return np.asarray(wins / np.where(trials > 0, trials, np.nan))


@dataclass(frozen=True)
class Reading:
    levers: tuple[Column, ...]
    figures: Parts
    rank: tuple[int, ...]  # the first two count the titles against it, negated, and those for it
    doubtful: bool  # not to be taken without asking, even if it has no rival

    @property
    def parts(self) -> Parts:
        return dict.fromkeys(self.levers, Role.LEVER) | self.figures

    @property
    def results(self) -> Column:
        return next(iter(self.figures))

    def gives_the_machine_of(self, other: Reading) -> bool:
        """It differs only in what the levers are called, or in a rate that the other's counts work out to."""
        mine, theirs = rates_of(self.figures), rates_of(other.figures)
        if mine is None or theirs is None:
            same_figures = self.figures == other.figures
        else:
            same_figures = not (np.abs(mine - theirs) > rounding_of(mine)).any()
        sizes = {
            len(set(groups_in(each))) for each in (self.levers, other.levers, self.levers + other.levers)
        }
        return same_figures and len(sizes) == 1


class Readings:
    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout, self.given = layout, Parts()
        by_place = {column.place: column for column in layout.columns}
        for key, role in choices.roles.items():
            column = by_place.get(key) if isinstance(key, int) else layout.column(key)
            if column and self.given.setdefault(column, role) != role:
                raise InputError(_("{column} is given two roles.", column=column))
        self._reward = layout.column(choices.reward) if choices.reward else None
        if self._reward and self.given.get(self._reward) in (*LABELS, Role.TRIALS, Role.WEIGHT, Role.SD):
            raise InputError(_("{column} is given two roles.", column=self._reward))
        self._free = [c for c in layout.columns if c not in self.given and c.cells]
        self._figures = [c for c in self._free if c.numeric or c is self._reward]
        self._groups = cache(lambda *columns: Counter(groups_in(columns)))

    def rivals(self) -> list[Reading]:
        """The likeliest reading, and any that are as likely and give another machine."""
        every = [each for each in (*self._by_rows(), *self._by_columns()) if each.rank[0] >= -1]
        top = max((reading.rank for reading in every), default=())
        best = [reading for reading in every if reading.rank == top]
        rivals: list[Reading] = []
        for reading in best[: MOST_CANDIDATES**2]:
            rivals += [] if any(map(reading.gives_the_machine_of, rivals)) else [reading]
        return rivals + [other for other in every if len(rivals) == 1 and self._stands_in(other, rivals[0])]

    def choosing(self, reading: Reading, rivals: list[Reading]) -> Choices:
        """The least that has to be said to get this reading."""
        parts = {column: role for column, role in reading.parts.items() if column not in self.given}
        for rival in rivals:
            if reading.parts.items() < rival.parts.items():
                parts |= dict.fromkeys(rival.parts.keys() - reading.parts.keys(), Role.IGNORE)
        key = self.layout.key_for
        short = Choices(
            roles={key(c): Role.LEVER for c in reading.levers if c in parts}, reward=key(reading.results)
        )
        if not self._reward and reading.results in parts:
            given = Choices(roles={column.place: role for column, role in self.given.items()})
            found = Readings(self.layout, given | short).rivals()
            if [(each.parts, each.doubtful) for each in found] == [(reading.parts, False)]:
                return short
        return Choices(roles={key(column): role for column, role in parts.items()})

    def _having(self, role: Role) -> tuple[Column, ...]:
        return tuple(column for column in self.given if self.given[column] == role)

    def _named(self, column: Column, role: Role) -> bool:
        return column in self.given or role in column.suggests

    def _contradicted(self, column: Column, role: Role) -> bool:
        if self._named(column, role) or column is self._reward:
            return False
        # "Sales" may be a count of successes, and "count" a result.
        open_to = {Role.SUCCESSES: Role.MEAN, Role.RESULT: Role.WEIGHT, Role.WEIGHT: Role.TRIALS}.get(role)
        return bool(column.suggests) and open_to not in column.suggests

    def _lever_candidates(self) -> list[tuple[Column, ...]]:
        if given := self._having(Role.LEVER):
            return [given]
        free = [
            c for c in self._free if c is not self._reward and not c.dated and Role.STRATUM not in c.suggests
        ]
        free = [c for c in free if 2 * len(c.cells) >= len(c.sample) or Role.LEVER in c.suggests]
        names = [c for c in free if not c.numeric or Role.LEVER in c.suggests]
        nameless: list[tuple[Column, ...]] = [] if names else [()]
        names += [
            c for c in free if c not in names and (c.grouping or (not names and c is self.layout.columns[0]))
        ]
        names.sort(key=lambda column: (Role.LEVER not in column.suggests, column.numeric))
        return [*((column,) for column in names[:MOST_CANDIDATES]), *nameless]

    def _candidates(self, role: Role, results: bool) -> list[Column]:
        if given := self._having(role):
            return list(given)

        def allows(column: Column) -> bool:
            if column.answers or role == Role.PERCENT:
                return role == Role.RESULT or (role == Role.PERCENT and role in column.suggests)
            fits = {Role.RATE: column.fractions, Role.SD: (column.figures >= 0).all()}
            return role in column.suggests or bool(column.counts if role in COUNTS else fits.get(role, True))

        columns = (
            [self._reward]
            if results and self._reward
            else [c for c in self._figures if c.suggests != {Role.IGNORE}]
        )
        return sorted(filter(allows, columns), key=lambda c: (role not in c.suggests, bool(c.suggests)))[
            :MOST_CANDIDATES
        ]

    def _by_rows(self) -> Iterator[Reading]:
        """Each row is about one lever."""
        said = {column: role for column, role in self.given.items() if role not in LABELS}
        weight = {column: role for column, role in said.items() if role == Role.WEIGHT}
        for levers, shape in product(self._lever_candidates(), SHAPES):
            for columns in product(*(self._candidates(role, role is shape[0]) for role in shape)):
                figures = dict(zip(columns, shape, strict=True)) | (weight if shape[0] not in COUNTS else {})
                distinct = len({*levers, *columns}) == len(levers) + len(shape)
                if distinct and said.items() <= figures.items() and self._fits(levers, figures):
                    yield self._ranked(levers, figures)

    def _repeats(self, levers: tuple[Column, ...]) -> bool:
        return bool(levers) and max(self._groups(*levers).values(), default=0) > 1

    def _is_tally(self, levers: tuple[Column, ...], results: Column) -> bool:
        """Every lever has a row for each of a few results, as in a table of frequencies."""
        return results.grouping and len(set(self._groups(*levers, results).values())) == 1

    def _fits(self, levers: tuple[Column, ...], figures: Parts) -> bool:
        """Where titles name every column, a figure that does not fit is a mistake to point out later."""
        of, results = {role: column for column, role in figures.items()}, next(iter(figures))
        unnamed = {role for column, role in figures.items() if not self._named(column, role)}
        repeats, chosen = self._repeats(levers), results in self.given or results is self._reward
        meant = chosen or figures[results] not in unnamed
        if repeats and any(
            c.serial and c not in self.given and not (c is results and meant) for c in figures
        ):
            return False
        if not levers and unnamed and len(self._figures) > 1 and not self.given:
            return False
        if levers and levers[0].numeric and not self._named(levers[0], Role.LEVER):
            numbered = levers[0].serial and not self.layout.header_row
            if "" in levers[0].sample[:-1] or not (
                levers[0].grouping or numbered or len(unnamed) < len(figures)
            ):
                return False
            codes, values = set(levers[0].cells), set(results.cells)
            if 2 * len(codes & values) >= len(codes | values) and not chosen and not results.suggests:
                return False  # two columns of one kind, such as two levers' ratings
        if Role.RESULT in of:
            weighed = Role.WEIGHT not in unnamed or self._is_tally(levers, results)
            return weighed and (repeats or (chosen and bool(levers) and not unnamed))
        if figures[results] in COUNTS:
            if Role.FAILURES in unnamed:
                beside = abs(results.place - of[Role.FAILURES].place) == 1 or len(unnamed) == 1
                return beside and Role.TRIALS not in of and not (repeats and results.binary)
            excess = Role.TRIALS in of and (results.values > of[Role.TRIALS].values).any()
            if repeats and results.binary and results not in self.given:
                return not excess and Role.TRIALS not in unnamed
            return not (excess and unnamed)
        if Role.TRIALS in unnamed and not (repeats and len(unnamed) == 1) and self.layout.header_row:
            return False
        if unnamed & {Role.MEAN, Role.SD} and of[Role.SD].place != results.place + 1 and not chosen:
            return False
        return not (repeats and unnamed - {Role.TRIALS})

    def _ranked(self, levers: tuple[Column, ...], figures: Parts) -> Reading:
        results, repeats, roles = next(iter(figures)), self._repeats(levers), set(figures.values())
        against = sum(self._contradicted(column, role) for column, role in figures.items())
        against += sum(c.numeric and bool(c.suggests - set(LABELS)) and c not in self.given for c in levers)
        named = [column for column, role in figures.items() if self._named(column, role)]
        if repeats and (not self._is_tally(levers, results) if Role.WEIGHT in roles else results.binary):
            # Beside each visitor's page views, "converted" need not be a count of successes among them.
            named = [c for c in named if c is results or c.binary or c in self.given]
        # A column of rates that the counts work out to vouches for all of them.
        rates = rates_of(figures) if figures[results] in COUNTS else None
        vouched = rates is not None and any(
            not c.counts and c.figures.any() and not (np.abs(c.values - rates) > rounding_of(c.values)).any()
            for c in self._figures[: MOST_CANDIDATES**2]
            if Role.RATE in c.suggests
        )
        plausible = not (results.binary and Role.RATE in roles) and (
            not levers or 1 < len(self._groups(*levers)) <= MOST_LEVERS
        )
        weighable = not repeats or bool(roles & {Role.RESULT, *COUNTS})
        rank = (
            -against,
            len(figures) + 1 if vouched else len(named),
            any(is_own_name(column.title) for column in levers) and (repeats or bool(named)),
            plausible + weighable,
            bool(levers),
            0 if self.layout.header_row else len(figures),
        )
        unused = [c for c in self._figures if c not in figures and c not in levers and not c.serial]
        # With a column of visitors beside it, each "result" may be the sum for a whole day.
        summed = roles == {Role.RESULT} and not results.binary and results not in self.given
        doubtful = summed and any(Role.TRIALS in column.suggests for column in unused)
        guessed = (
            not named and len(figures) > 1 and bool(self.layout.header_row) and not (vouched or self._reward)
        )
        return Reading(levers, figures, rank, doubtful or guessed or (against > 0 and len(self._figures) > 1))

    def _by_columns(self) -> Iterator[Reading]:
        """Each column is a lever."""
        given = self._having(Role.OWN)
        if self._reward or set(self.given.values()) - {Role.OWN, Role.IGNORE}:
            return
        free = [
            c for c in self._figures if (c.title or not self.layout.header_row) and not self._is_derived(c)
        ]
        free = [c for c in free if not (c.serial and (c.suggests or not c.title))] if len(given) < 2 else []
        sure = [
            c
            for c in free
            if not (c.suggests & {Role.IGNORE, Role.STRATUM} or (c.serial and len(c.cells) > 4))
        ]
        for others in (free, sure):
            columns = sorted([*given, *others], key=lambda column: column.place)
            if len(columns) > 1 and (
                given or self.layout.header_row or len(self._figures) == len(self._free)
            ):
                kinds = {column.suggests for column in others}
                alike = len(kinds) == 1 and any(kinds)
                against = 0 if alike or given else sum(bool(c.suggests - set(LABELS)) for c in others)
                unalike = sum(is_own_name(c.title) for c in others) == 1 and not alike
                rank = (-against - unalike, int(alike), alike, 2, True, 0 if self.layout.header_row else 1)
                yield Reading((), dict.fromkeys(columns, Role.OWN), rank, rank[0] < 0)

    def _is_derived(self, column: Column) -> bool:
        """The sum of the columns on its left, or their mean if it is called that."""
        left = np.array([c.values for c in self._figures if c.place < column.place and not c.serial][-50:])
        if len(left) < 2 or (column.binary and not is_summary(column.title)):
            return False
        sums, slack = np.nansum(left, axis=0), rounding_of(column.values)
        means = sums / np.maximum(1, np.isfinite(left).sum(axis=0))
        made = [sums, means] if is_summary(column.title) else [sums]
        return any(not (np.abs(column.values - each) > slack).any() for each in made)

    def _stands_in(self, other: Reading, reading: Reading) -> bool:
        """A column of the same kind as the results is their rival, though its title is not understood."""
        results, (role, *_rest) = reading.results, reading.figures.values()
        return (
            role in (Role.RESULT, Role.SUCCESSES)
            and other.results is not results
            and not (other.results.suggests or is_own_name(results.title))
            and (other.levers, other.results.binary) == (reading.levers, results.binary)
            and list(other.figures.items()) == [(other.results, role), *list(reading.figures.items())[1:]]
        )

"""Which column is which. Where the sheet leaves a real doubt, it asks instead of guessing."""

from engine.sheets.cells import is_answer, plain
from engine.sheets.grid import letters
from engine.sheets.layout import Column, Layout, names_of_columns
from engine.sheets.roles import COUNTS, Choices, Role, Roles, Unsettled
from engine.sheets.words import Hint, is_summary, is_total, says_percent
from engine.text import InputError, _

ANY_ROLE = "--column COLUMN=ROLE"
MEASURES = (*COUNTS, Role.RATE, Role.MEAN, Role.SD, Role.RESULT)
SHAPES = (
    *({rate, *weight} for rate in (Role.RATE, Role.PERCENT) for weight in ((), (Role.TRIALS,))),
    {Role.TRIALS, Role.SUCCESSES},
    {Role.TRIALS, Role.FAILURES},
    {Role.SUCCESSES, Role.FAILURES},
    {Role.TRIALS, Role.SUCCESSES, Role.FAILURES},
    {Role.MEAN, Role.SD},
    {Role.MEAN, Role.SD, Role.TRIALS},
    {Role.RESULT},
    {Role.OWN},
)


class Understanding:
    """`roles` holds what has been settled so far, also after `settle` has refused."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self.layout = layout
        placed = {
            key if isinstance(key, int) else layout.column(key).place: role
            for key, role in choices.roles.items()
        }
        given = {column.place: placed[column.place] for column in layout.columns if column.place in placed}
        self.roles: Roles = {place: role for place, role in given.items() if role != Role.IGNORE}
        self._reward = layout.column(choices.reward) if choices.reward else None
        self._free = [c for c in layout.columns if c.place not in given and c is not self._reward]
        self._all_given = len(given) == len(layout.columns)

    def settle(self) -> None:
        if not self._all_given:
            if not self._having(Role.LEVER, Role.OWN):
                self._find_lever()
            if self._reward:
                self._give(self._reward, self._role_of(self._reward))
            elif set(self.roles.values()) <= {Role.LEVER, Role.TRIALS, Role.SD}:
                self._find_reward()
            self._complete()
        self._check()

    def _having(self, *roles: Role) -> list[Column]:
        return [column for column in self.layout.columns if self.roles.get(column.place) in roles]

    def _give(self, column: Column, role: Role) -> None:
        self.roles[column.place] = role
        self._free = [other for other in self._free if other is not column]

    def _hinted(self, *hints: Role | Hint) -> list[Column]:
        return [column for column in self._figures() if column.hint in hints]

    def _figures(self) -> list[Column]:
        """The columns that might hold results."""
        usable = [c for c in self._free if c.hint != Hint.ASIDE and not c.dated]
        titled = [c for c in usable if c.title or not self.layout.header_row]
        return [c for c in titled if c.numeric or (c.numbers and c.hint in MEASURES)]

    @property
    def _repeats(self) -> bool:
        return any(column.repeats for column in self._having(Role.LEVER))

    def _find_lever(self) -> None:
        figures = self._figures()
        places = {column.place for column in figures}
        texts = [c for c in self._free if c.cells and not c.dated and not c.numeric and c.place not in places]
        texts = [
            c for c in texts if c.hint != Hint.ASIDE or (c.title and len(figures) == 1 and len(texts) == 1)
        ]
        measured = self._reward or self.roles or self._hinted(*MEASURES)
        names = texts + (self._hinted(Role.LEVER, Hint.NAME) if measured else [])
        names = [c for c in names if c.distinct > 1] or names
        candidates = (
            [c for c in names if c.hint == Role.LEVER]
            or [
                c
                for c in names
                if c.hint == Hint.NAME and (c.repeats or not any(n.repeats and n.long for n in names))
            ]
            or [c for c in names if c.hint not in MEASURES]
            or names
        )
        if len(candidates) > 1:
            message = _(
                "The levers could be named by {columns}. Choose one.", columns=names_of_columns(candidates)
            )
            raise Unsettled(message, "--lever COLUMN")
        if candidates and (
            candidates[0].distinct > 1 or candidates[0].hint != Hint.NONE or len(figures) < 2 or measured
        ):
            self._give(candidates[0], Role.LEVER)
        elif len(figures) == 2 and not self.layout.header_row and figures[0].serial:
            self._give(figures[0], Role.LEVER)

    def _find_reward(self) -> None:
        figures = self._figures()
        if not figures:
            raise InputError(
                _(
                    "There are no results in {columns}. A column needs numbers, or yes and no.",
                    columns=names_of_columns(self._free or self.layout.columns),
                )
            )
        own = [column for column in figures if not is_total(column.title)]
        kinds = {column.hint for column in own}
        if not self.roles and len(own) > 1 and (len(kinds) == 1 or not kinds & set(MEASURES)):
            return self._one_column_each([column for column in own if not is_summary(column.title)] or own)
        bare_pair = not self.layout.header_row and len(figures) == 2 and not self._repeats
        if bare_pair and not all(c.whole for c in figures) and not any(c.has_percent_signs for c in figures):
            self._give(figures[0], Role.MEAN)
            return self._give(figures[1], Role.SD)
        reward = self._likeliest(figures)
        return self._give(reward, self._role_of(reward))

    def _likeliest(self, figures: list[Column]) -> Column:
        trials = self._having(Role.TRIALS) or self._hinted(Role.TRIALS)
        successes, failures = self._hinted(Role.SUCCESSES), self._hinted(Role.FAILURES)
        spread = self._having(Role.SD) or self._hinted(Role.SD)
        others = [c for c in figures if c.hint not in (Role.TRIALS, Role.SD) and not (c.serial and c.long)]
        candidates = (
            (successes if trials or failures else [])
            or (self._hinted(Role.MEAN) if spread else [])
            or self._hinted(Role.RATE)
            or (failures if trials else [])
            or [
                c
                for c in others
                if c.hint in (Role.RESULT, Role.MEAN) or (c.hint == Role.SUCCESSES and c.binary)
            ]
            or others
            or figures
        )
        if len(candidates) == 1:
            return candidates[0]
        if all(column.hint == Hint.NONE for column in candidates) and not self._repeats:
            raise Unsettled(
                _(
                    "The figures in {columns} could be trials, successes, means or spreads. "
                    "Say which is which, or give them such titles.",
                    columns=names_of_columns(candidates),
                ),
                ANY_ROLE,
            )
        message = _("The results could be in {columns}. Choose one.", columns=names_of_columns(candidates))
        raise Unsettled(message, "--reward COLUMN")

    def _one_column_each(self, figures: list[Column]) -> None:
        first, titles = figures[0], {plain(column.title) for column in figures}
        named = [
            c
            for c in figures
            if c.hint in (Role.LEVER, Hint.NAME) and c.title.isalpha() and c.title.isascii()
        ]
        coded = not first.title and len(figures) == 2 and first.whole and not all(c.binary for c in figures)
        if (
            coded
            or (len(named) == 1 and "control" not in titles)
            or (first.serial and len(first.numbers) > 4)
        ):
            raise Unsettled(
                _(
                    "The numbers in {column} could be labels, or the results of one lever. Say which.",
                    column=names_of_columns(named[:1] or [first]),
                ),
                ANY_ROLE,
            )
        for column in figures:
            self._give(column, Role.OWN)

    def _role_of(self, reward: Column) -> Role:
        """What kind of results a column holds."""
        trials = self._having(Role.TRIALS) or self._hinted(Role.TRIALS)
        if (self._having(Role.SD) or self._hinted(Role.SD)) and reward.hint not in COUNTS:
            return Role.MEAN
        if reward.hint == Role.RATE or reward.has_percent_signs:
            return self._kind_of_rate(reward)
        counted = reward.hint in COUNTS or (reward.whole and reward.hint not in (Role.RESULT, Role.MEAN))
        if trials and counted and not self._is_yes_or_no(reward, trials):
            return Role.FAILURES if reward.hint == Role.FAILURES else Role.SUCCESSES
        if reward.hint == Role.SUCCESSES and self._hinted(Role.FAILURES):
            return Role.SUCCESSES
        if self._repeats:
            return Role.RESULT
        if not reward.fractions:
            raise Unsettled(
                _(
                    "{column} holds one figure a lever, but not a rate from 0 to 1. "
                    "Percentages need a % sign, counts a column of trials, and means a column of sd.",
                    column=names_of_columns([reward]),
                ),
                ANY_ROLE,
            )
        return Role.RATE

    def _is_yes_or_no(self, reward: Column, trials: list[Column]) -> bool:
        """Beside each visitor's page views, "converted" is no count of successes among them."""
        if not (self._repeats and reward.binary) or self._having(Role.TRIALS):
            return False
        if all(column.binary for column in trials):  # shown or not, and clicked or not
            return False
        if any(map(is_answer, reward.cells)) or all(column.serial for column in trials):
            return True
        message = _(
            "{column} could be one result a row, or count the successes in {trials}. Say which.",
            column=names_of_columns([reward]),
            trials=names_of_columns(trials),
        )
        raise Unsettled(message, f"--column {letters(reward.place)}=result|successes")

    def _kind_of_rate(self, column: Column) -> Role:
        if column.has_percent_signs or not says_percent(column.title):
            return Role.RATE
        if column.fractions:  # a workbook stores 12% as 0.12
            raise Unsettled(
                _(
                    "{column} says percent, but no figure is above 1: 0.5 could be 50% or 0.5%. Say which.",
                    column=names_of_columns([column]),
                ),
                f"--column {letters(column.place)}=rate|percent",
            )
        return Role.PERCENT

    def _complete(self) -> None:
        """Add the columns that go with the results."""
        present = set(self.roles.values()) - {Role.LEVER}
        if present == {Role.OWN} and len(self.roles) == 1:
            self.roles.update({column.place: Role.OWN for column in self._figures()})
        if present == {Role.MEAN}:
            self._add(Role.SD, self._hinted(Role.SD))
        if present in ({Role.SUCCESSES}, {Role.FAILURES}):
            if trials := self._hinted(Role.TRIALS):
                self._add(Role.TRIALS, trials)
            elif present == {Role.SUCCESSES}:
                self._add(Role.FAILURES, self._hinted(Role.FAILURES))
        elif (
            self._repeats and self._having(Role.RATE, Role.PERCENT, Role.MEAN) and Role.TRIALS not in present
        ):
            self._add(Role.TRIALS, self._hinted(Role.TRIALS))

    def _add(self, role: Role, candidates: list[Column]) -> None:
        if len(candidates) > 1:
            message = _(
                "{columns} seem to say the same thing. Choose one.", columns=names_of_columns(candidates)
            )
            raise Unsettled(message, f"--column COLUMN={role}")
        if candidates:
            self._give(candidates[0], role)

    def _check(self) -> None:
        for role in set(self.roles.values()) - {Role.OWN}:
            if len(columns := self._having(role)) > 1:
                self._add(role, columns)
        present = set(self.roles.values())
        if present - {Role.LEVER} not in SHAPES or present == {Role.LEVER, Role.OWN}:
            raise Unsettled(
                _(
                    "The columns {columns} make no machine. Beside the names it needs a rate, or trials and "
                    "successes, or a mean and sd, or one result a row; or else a column for each lever.",
                    columns=names_of_columns(self._having(*Role) or self.layout.columns),
                ),
                ANY_ROLE,
            )
        dated = any(column.dated for column in self._free)
        if not present & {Role.LEVER, Role.OWN} and (Role.RESULT in present or dated):
            message = _(
                "No column names the levers that {columns} belong to. Add or choose one.",
                columns=names_of_columns(self._having(*Role)),
            )
            raise Unsettled(message, "--lever COLUMN")

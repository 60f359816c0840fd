"""From a grid to a scenario, with all that a preview needs to show on the way."""

from collections.abc import Generator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.sheets.grid import Grid
from engine.sheets.layout import Layout, lay_out
from engine.sheets.measuring import Levers, Measuring, within
from engine.sheets.reading import read_sheet
from engine.sheets.roles import Choices, Role, Roles, Unsettled
from engine.sheets.understanding import Understanding
from engine.text import InputError, _, listed

LENGTHS = (1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000)
SHOWN_ROWS = 50
READING_SHARE = 0.7  # of the time that a large sheet takes; the rest goes to `interpret`


@dataclass
class Interpretation:
    """Either a scenario or a refusal, and whatever was understood before it."""

    grid: Grid | None = None
    layout: Layout | None = None
    first_rows: list[list[str]] = field(default_factory=list)
    roles: Roles = field(default_factory=dict)
    levers: Levers | None = None
    left_out: list[int] = field(default_factory=list)  # the first rows taken for totals, from 1
    scenario: Scenario | None = None
    refusal: InputError | None = None

    @property
    def best(self) -> list[int]:
        means = self.scenario.machine.means if self.scenario else ()
        highest = max(means, default=0)
        return [lever for lever, mean in enumerate(means) if mean == highest]

    def corrected(self, choices: Choices, place: int, role: Role) -> Choices:
        """One column gets another role, and a column that had it loses it. In a sheet that made a
        machine nothing else moves; in one that was refused, what is still open is worked out afresh."""
        roles = dict(choices.roles)
        if self.scenario and self.layout:
            roles = {column.place: Role.IGNORE for column in self.layout.columns}
        for other, old in self.roles.items():
            roles[other] = Role.IGNORE if old == role != Role.OWN else old
        return replace(choices, roles=roles | {place: role})


def importing(
    source: Path | str, tab: str, choices: Choices, grid: Grid | None = None
) -> Generator[float, None, Interpretation]:
    """Yields the share done. A `str` is pasted text, and is read only if there is no grid yet."""
    title, done = source.stem if isinstance(source, Path) else "", 0 if grid else READING_SHARE
    grid = grid or (yield from within(read_sheet(source, tab), 0, done))
    return (yield from within(interpret(grid, choices, title), done, 1))


def interpret(grid: Grid, choices: Choices, title: str = "") -> Generator[float, None, Interpretation]:
    found = Interpretation(grid)
    try:
        found.layout = yield from lay_out(grid, choices.header_row)
        found.first_rows = grid.rows(found.layout.start, SHOWN_ROWS)
        if grid.rival_tab:
            message = _(
                "The sheets “{one}” and “{other}” both hold a table. Choose one.",
                one=grid.tab,
                other=grid.rival_tab,
            )
            raise Unsettled(message, "--sheet NAME")
        understanding = Understanding(found.layout, choices)
        found.roles = understanding.roles
        understanding.settle()
        measuring = Measuring(found.layout, found.roles, choices.decimal)
        found.levers = yield from measuring.levers()
        found.left_out = (np.flatnonzero(measuring.body.left_out)[:100] + found.layout.start + 1).tolist()
        machine = machine_table(found.levers, choices.lower_is_better)
        pulls = pulls_for(found.levers, choices.lower_is_better)
        found.scenario = scenario_from_table({"title": title, "pulls": pulls, "machine": machine})
    except InputError as refusal:
        found.refusal = refusal
    return found


def machine_table(levers: Levers, lower_is_better: bool) -> dict[str, Any]:
    """Policies seek the highest reward, so a cost is negated, and a failure rate becomes its complement."""
    means = levers.means
    if lower_is_better:
        means = (1 if levers.sds is None else 0) - means
    table = {"reward": "bernoulli", "means": [tidy(mean) for mean in means], "names": levers.names}
    if levers.sds is None:
        return table
    return table | {"reward": "gaussian", "sd": [tidy(sd) for sd in levers.sds]}


def tidy(value: float) -> float:
    """Without the last digits, which depend on the order of the rows."""
    return float(f"{value:z.10g}")


def pulls_for(levers: Levers, lower_is_better: bool) -> int:
    """About long enough to tell the best lever from the next."""
    variance = np.mean(levers.means * (1 - levers.means) if levers.sds is None else levers.sds**2)
    gaps = np.diff(np.unique(levers.means))
    gap = max(1e-12, gaps[0 if lower_is_better else -1]) if len(gaps) else np.inf
    needed = len(levers.means) * max(20, 16 * variance / gap**2)
    return next((length for length in LENGTHS if length >= needed), LENGTHS[-1])


def left_out_words(rows: list[int]) -> str:
    shown = listed([*(_("row {row}", row=row) for row in rows[:5]), *["…"] * (len(rows) > 5)])
    return _("Left out as totals, notes or repeated titles: {rows}.", rows=shown) if rows else ""

"""From a comparison or a study to its lines."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPen

from engine.many_runs.comparison import Comparison, Standing
from engine.many_runs.lower_bound import lai_robbins_line
from engine.many_runs.metrics import REGRET, REWARD, Metric
from engine.many_runs.study import Study
from engine.scenarios.scenario import Scenario
from engine.text import _, percent, short
from gui.plots.axes import Axis, finite_range, log_axis, number_axis, share_axis
from gui.plots.lines import Line, Lines
from gui.style.appearance import APPEARANCE
from gui.style.colours import lever_colour, pen
from gui.widgets.faces import DASHES, policy_pens

MOST_PLOTTED = 10


def plotted(comparison: Comparison, selected: int, most: int = MOST_PLOTTED) -> list[Standing]:
    """The best few and the selected one, in the scenario's order. The table has them all."""
    best = sorted(comparison.ranking, key=lambda standing: standing.index != selected)[
        : min(most, MOST_PLOTTED)
    ]
    return sorted(best, key=lambda standing: standing.index)


def measure_axis(metric: Metric, lines: list[Line], share_name: str) -> Axis:
    if metric.is_share:
        return share_axis(share_name)
    low, high = finite_range(
        *(line.y + sign * line.margin for line in lines if line.margin is not None for sign in (-1, 1))
    )
    return (
        number_axis(_("Mean regret"), 0, high, ticks=7)
        if metric is REGRET
        else number_axis(_("Mean reward per pull"), low, high, ticks=9)
    )


def comparison_lines(
    comparison: Comparison, metric: Metric, log_time: bool, selected: int, bound_wanted: bool
) -> Lines | None:
    scenario, lines, pens = comparison.scenario, [], policy_pens(comparison.scenario.entries)
    for standing in plotted(comparison, selected):
        curve = standing.result.curve(metric.curve)
        lines.append(
            Line(
                standing.result.marks,
                curve.mean,
                pens[standing.index],
                standing.label,
                margin=curve.margin,
            )
        )
    if not lines:
        return None
    up, marks = measure_axis(metric, lines, _("Pulls on the best lever")), lines[0].x
    if metric is REGRET:
        if comparison.marked:
            own = comparison.marked.curve(REGRET.curve).mean
            up = number_axis(up.name, 0, max(up.high, own[-1]))
            lines.append(
                Line(
                    marks,
                    own,
                    pen(APPEARANCE.theme.accent_text, APPEARANCE.line_width * 0.6),
                    _("The run you came from"),
                )
            )
        bound = lai_robbins_line(scenario.machine, marks) if bound_wanted else None
        # Where the long run is far off, it would leave the plot at once, and tell nothing.
        if bound is not None and np.interp(scenario.pulls / 4, marks, bound) <= up.high:
            dotted = pen(APPEARANCE.theme.muted, APPEARANCE.line_width * 0.6, (2, 2))
            lines.append(
                Line(marks, np.where(bound <= up.high, bound, np.nan), dotted, _("Lai-Robbins (long run)"))
            )
    return over_the_run(scenario, up, lines, log_time)


def over_the_run(scenario: Scenario, up: Axis, lines: list[Line], log_time: bool) -> Lines:
    across = (
        log_axis(_("Pull (log scale)"), 1, scenario.pulls)
        if log_time
        else number_axis(_("Pull"), 0, scenario.pulls, whole=True, tight=True)
    )
    changes = [(change.after, _("change")) for change in scenario.machine.changes_within(scenario.pulls)]
    return Lines(across, up, lines, changes)


def share_lines(comparison: Comparison, selected: int, log_time: bool) -> Lines | None:
    result = next((each.result for each in comparison.standings if each.index == selected), None)
    if not (result and result.lever_pulls.size):
        return None
    by_rank, lines = comparison.levers_go_by_rank, []
    for lever, shares in enumerate(result.lever_shares.T):
        name = _("rank {number}", number=lever + 1) if lever else _("the best")
        line = pen(lever_colour(lever), APPEARANCE.line_width)
        lines.append(
            Line(result.marks, shares, line, name)
            if by_rank
            else Line(result.marks, shares, line, lever=lever)
        )
    lines = sorted(lines, key=lambda line: -line.y.mean())[:MOST_PLOTTED]
    return over_the_run(comparison.scenario, share_axis(_("Share of the pulls")), lines, log_time)


def in_order(line: QPen, order: int | None) -> QPen:
    """One policy's lines for the values of a second key share its colour, and differ in their dashes."""
    return pen(line.color(), line.widthF(), DASHES[order % len(DASHES)]) if order is not None else line


def study_lines(study: Study, metric: Metric) -> Lines | None:
    tuning = not study.scenario.sweep  # a length or a noise has no best value
    pens = policy_pens(study.scenario.entries)
    lines = [
        Line(
            each.values,
            each.means,
            in_order(pens[each.index], each.order),
            each.label,
            margin=each.margins,
            dots=each.swept,
            best=(each.best, short(float(f"{each.values[each.best]:.3g}")))
            if each.swept and tuning
            else None,
        )
        for each in study.series(metric)[:MOST_PLOTTED]
    ]
    if not lines:
        return None
    low, high = study.span
    across = (
        log_axis(study.axis_name, low, high)
        if 0 < 15 * low <= high
        else number_axis(study.axis_name, low, high, tight=True)
    )
    up, last = measure_axis(metric, lines, _("Runs that end on the best lever")), study.scenario.last_part
    if metric is REWARD and last < 1:
        up = replace(up, name=_("Reward per pull, last {share}", share=percent(last)))
    return Lines(across, up, lines)

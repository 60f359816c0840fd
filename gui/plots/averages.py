"""From a comparison or a study to its lines."""

import numpy as np

from engine.many_runs.comparison import Comparison, Standing
from engine.many_runs.lower_bound import lai_robbins_line
from engine.many_runs.metrics import REGRET, Metric
from engine.many_runs.study import Study
from engine.text import _, short
from gui.plots.axes import Axis, finite_range, log_axis, number_axis, share_axis
from gui.plots.lines import Line, Lines
from gui.style.appearance import APPEARANCE
from gui.style.colours import pen
from gui.widgets.faces import policy_pens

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
        if bound_wanted and (bound := lai_robbins_line(scenario.machine, marks)) is not None:
            dotted = pen(APPEARANCE.theme.muted, APPEARANCE.line_width * 0.6, (2, 2))
            lines.append(
                Line(marks, np.where(bound <= up.high, bound, np.nan), dotted, _("Lai-Robbins (long run)"))
            )
    across = (
        log_axis(_("Pull (log scale)"), 1, scenario.pulls)
        if log_time
        else number_axis(_("Pull"), 0, scenario.pulls, whole=True, tight=True)
    )
    changes = [(change.after, _("change")) for change in scenario.machine.changes_within(scenario.pulls)]
    return Lines(across, up, lines, changes)


def study_lines(study: Study, metric: Metric) -> Lines | None:
    tuning = not study.scenario.sweep  # a length or a noise has no best value
    pens = policy_pens(study.scenario.entries)
    lines = [
        Line(
            each.values,
            each.means,
            pens[each.index],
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
    return Lines(across, measure_axis(metric, lines, _("Runs that end on the best lever")), lines)

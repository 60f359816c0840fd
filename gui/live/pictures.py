"""From a snapshot to what the stage, the figures and the plots over time show."""

import numpy as np

from engine.many_runs.metrics import PLOTTED, REGRET, REGRET_TIP, Metric
from engine.one_run.snapshot import Snapshot
from engine.scenarios.bundled import names_of
from engine.scenarios.stories import STORIES
from engine.text import Text, _, compact, figure
from gui.levers.scene import Scene, Truth
from gui.plots.axes import Axis, finite_range, number_axis, share_axis
from gui.plots.lines import Line, Lines
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, lever_colour, pen
from gui.widgets.faces import policy_pens
from gui.widgets.figures import Figure

MOST_LINES = 10
PLOT_CHOICES = [(metric.curve_name or metric.name or "", metric.curve_tip) for metric in PLOTTED]
WON_TIP = Text("The sum of all rewards so far.")
HEARD_TIP = Text("The sum of the rewards that have come in.")
LEARNING_TIP = Text("The average reward up to the freeze, exploring included.")
TEST_TIP = Text("The average reward since the freeze, with exploration off.")


def scene_of(snapshot: Snapshot, revealed: bool) -> Scene:
    machine = snapshot.trial.scenario.machine
    truth = Truth(snapshot.means[-1], snapshot.best_levers) if revealed else None
    return Scene(
        machine.win_lose,
        names_of(snapshot.trial.scenario),
        snapshot.record,
        snapshot.lever,
        truth,
        machine.story,
        arrivals=snapshot.arrivals,
        truths=[Truth.of(np.array(each.means)) for each in machine.segment if revealed],
    )


def figures_of(snapshot: Snapshot) -> list[Figure]:
    trial, curves = snapshot.trial, snapshot.curves[snapshot.trial.lead]
    story = STORIES[trial.scenario.machine.story]
    pull = Figure(str(story.pull), f"{snapshot.position:,}", _("of {pulls}", pulls=compact(trial.length)))
    if test := snapshot.test:
        return [
            pull,
            Figure(_("While learning"), figure(test.learning), _("a pull"), LEARNING_TIP),
            Figure(_("In the test"), figure(test.testing), _("a pull"), TEST_TIP),
        ]
    late, won = bool(trial.scenario.lateness), trial.scenario.machine.score_words(curves.earned[-1])
    return [
        pull,
        Figure(str(story.won), won, tip=HEARD_TIP if late else WON_TIP),
        Figure(_("Regret"), figure(curves.regret[-1], 1), tip=REGRET_TIP),
    ]


def over_time(snapshot: Snapshot, up: Axis, lines: list[Line]) -> Lines:
    trial = snapshot.trial
    across = number_axis(
        str(STORIES[trial.scenario.machine.story].pull), 0, max(10, snapshot.position), ticks=4, whole=True
    )
    if across.high > trial.length:
        across = number_axis(across.name, 0, trial.length, ticks=4, whole=True, tight=True)
    marks = [
        (change.after, _("lever {number} changed", number=change.lever) if change.lever else _("change"))
        for change in trial.scenario.machine.change
        if change.after <= snapshot.position and (change.dragged or change.after < trial.length)
    ]
    frozen = None if trial.frozen_after is None else (trial.frozen_after, _("frozen"))
    return Lines(across, up, lines, marks, frozen)


def race_lines(snapshot: Snapshot, metric: Metric) -> Lines:
    rows = [getattr(curves, metric.curve) for curves in snapshot.curves]
    labels, (low, high) = snapshot.trial.scenario.labels(), finite_range(*rows)
    if metric is REGRET:
        up = number_axis(_("Regret (lower is better)"), 0, high, ticks=4)
    elif metric.is_share:
        up = share_axis(_("Pulls on the best lever"))
    else:
        low = 0 if snapshot.trial.scenario.machine.win_lose else low
        up = number_axis(_("Reward per pull"), low, high)
    lines = [
        Line(snapshot.times, row, line, label)
        for row, line, label in zip(rows, policy_pens(snapshot.trial.racers), labels, strict=False)
    ]
    return over_time(snapshot, up, lines)


def estimate_lines(snapshot: Snapshot, revealed: bool) -> Lines:
    levers, times = sorted(snapshot.record.most_pulled(MOST_LINES)), snapshot.times
    lines = [
        Line(
            times,
            snapshot.estimates[:, lever],
            pen(lever_colour(lever), APPEARANCE.line_width * 0.8),
            lever=lever,
        )
        for lever in levers
    ]
    for lever in levers if revealed else ():
        lines.append(
            Line(
                times,
                snapshot.means[:, lever],
                pen(faded(lever_colour(lever), 0.8), APPEARANCE.line_width * 0.7, (4, 3)),
            )
        )
    low, high = finite_range(*(line.y[line.y != 0] for line in lines))
    if snapshot.trial.scenario.machine.win_lose:
        low = min(low, 0)
    return over_time(snapshot, number_axis(_("Estimated reward"), low, high), lines)

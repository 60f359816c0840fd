"""The debrief's plot of regret: the match, or the long game that the opponents go on to."""

import numpy as np

from engine.play.debrief import LongGame
from engine.play.match import Match
from engine.text import _
from gui.plots.axes import finite_range, number_axis
from gui.plots.lines import Line, Lines
from gui.style.appearance import APPEARANCE
from gui.style.colours import pen
from gui.table.scoreboard import player_names
from gui.widgets.basics import Words
from gui.widgets.faces import policy_pens


def long_names(match: Match, long_game: LongGame) -> list[Words]:
    names = dict(zip(match.scenario.labels(), player_names(match)[1:], strict=True))
    return [names.get(str(entry.label), entry.policy.name) for entry in long_game.snapshot.trial.racers]


def regret_lines(match: Match, long_game: LongGame | None) -> Lines:
    names, entries = player_names(match), match.scenario.entries
    curves = [(np.arange(match.turns + 1.0), np.array(player.regrets)) for player in match.players]
    if long_game:
        snapshot = long_game.snapshot
        entries, names[1:] = snapshot.trial.racers, long_names(match, long_game)
        curves[1:] = [(snapshot.times / match.scenario.batch, each.regret) for each in snapshot.curves]
    pens = [pen(APPEARANCE.theme.accent, APPEARANCE.line_width), *policy_pens(entries, beside_a_person=True)]
    lines = [Line(*curve, line, str(name)) for curve, line, name in zip(curves, pens, names, strict=True)]
    across = number_axis(_("Pull"), 0, max(line.x[-1] for line in lines), whole=True, tight=True)
    up = number_axis(_("Regret (lower is better)"), 0, finite_range(*(line.y for line in lines))[1], ticks=4)
    return Lines(across, up, lines)

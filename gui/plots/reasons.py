"""The marks that explain a choice: beliefs, draws, chances and the coin."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.text import _, percent
from engine.why import Beliefs
from gui.levers.symbols import coin
from gui.plots.columns import Columns
from gui.plots.strokes import polygon_of, rule
from gui.style.colours import faded, lever_colour, pen
from gui.style.look import LOOK
from gui.style.painting import LEFT, RIGHT, disc, fill, polygon, text_width, write


def draw_beliefs(painter: QPainter, columns: Columns, beliefs: Beliefs) -> None:
    """Each curve stands on its side, mirrored, so that all share the axis of means."""
    y = columns.frame.y(beliefs.means)
    if not columns.roomy:
        quarter = y.shape[1] // 4
        columns.bars(painter, y[:, quarter], y[:, -quarter - 1], 0.6)
        return
    reach = beliefs.density * min(columns.pitch * 0.45, LOOK.px(44))
    for lever in np.flatnonzero(np.isfinite(y[:, 0])).tolist():
        x = columns.x[lever] + np.append(reach[lever], -reach[lever, ::-1])
        outline = polygon_of(x, np.append(y[lever], y[lever, ::-1]))
        fill(painter, faded(lever_colour(lever), 0.75)).setPen(pen(lever_colour(lever), 1))
        painter.drawPolygon(outline)


def draw_draws(painter: QPainter, columns: Columns, draws: Floats, chosen: int | None) -> None:
    y, theme, drawn = columns.frame.y(draws), LOOK.theme, np.isfinite(draws)
    if columns.roomy:
        radius = min(LOOK.px(4), columns.pitch * 0.3)
        for lever in np.flatnonzero(drawn).tolist():
            disc(painter, columns.x[lever], y[lever], radius + 1.2, theme.panel)
            disc(painter, columns.x[lever], y[lever], radius, theme.text)
    else:
        painter.setPen(pen(theme.text, 1))
        painter.drawPoints(polygon_of(columns.x[drawn], y[drawn]))
    if chosen is not None and drawn[chosen]:
        box = columns.frame.box
        rule(painter, box.left(), y[chosen], box.right(), y[chosen], pen(theme.text, LOOK.scale, (4, 4)))
        disc(painter, columns.x[chosen], y[chosen], LOOK.px(6), theme.text)


def draw_infinities(painter: QPainter, columns: Columns, values: Floats) -> None:
    """An arrow off the top of the plot."""
    top, size = columns.frame.box.top(), min(LOOK.px(7), columns.pitch * 0.35)
    for lever in np.flatnonzero(values == np.inf).tolist() if columns.roomy else ():
        x = columns.x[lever]
        polygon(
            painter, lever_colour(lever), (x - size, top - 3), (x + size, top - 3), (x, top - 3 - size * 1.2)
        )


def draw_chances(painter: QPainter, columns: Columns, chances: Floats, chosen: int | None) -> None:
    font = LOOK.font(12 if columns.pitch > LOOK.px(32) else 10, bold=True)
    every = text_width("88%", font) <= columns.pitch + 1
    for lever in range(len(chances)) if every else [] if chosen is None else [chosen]:
        place = QRectF(columns.x[lever] - 40, 0, 80, LOOK.px(16))
        words = percent(chances[lever]) if not every else f"{chances[lever]:.0%}"
        write(painter, place, words, font, LOOK.theme.text if lever == chosen else LOOK.theme.muted)


def draw_coin(painter: QPainter, box: QRectF, toss: float, epsilon: float, tossed: bool) -> None:
    """The line from 0 to 1, split at ε, and where the coin fell on it."""
    theme, font, middle = LOOK.theme, LOOK.font(12), LOOK.px(9)
    explore, exploit, gap = _("explore"), _("exploit"), LOOK.px(9)
    left, right = (
        box.left() + text_width(explore, font) + gap - LOOK.px(20),
        box.right() - text_width(exploit, font) - gap,
    )
    exploring = toss < epsilon
    write(
        painter,
        QRectF(0, 0, left - gap, 2 * middle),
        explore,
        font,
        theme.text if tossed and exploring else theme.muted,
        RIGHT,
    )
    write(
        painter,
        QRectF(right + gap, 0, 200, 2 * middle),
        exploit,
        font,
        theme.text if tossed and not exploring else theme.muted,
        LEFT,
    )
    rule(painter, left, middle, right, middle, pen(theme.hover, LOOK.px(6)))
    rule(painter, left, middle, left + epsilon * (right - left), middle, pen(theme.text, LOOK.px(6)))
    if tossed:
        coin(painter, left + toss * (right - left), middle, LOOK.px(8))


def draw_update(painter: QPainter, x: float, old: float, new: float) -> None:
    """An arrow from the estimate that was used to the one that the reward has made."""
    size = LOOK.px(5)
    if abs(new - old) >= size:
        back = size * (1.4 if old > new else -1.4)
        rule(painter, x, old, x, new + back * 0.8, pen(LOOK.theme.text, LOOK.px(2)))
        polygon(painter, LOOK.theme.text, (x, new), (x - size, new + back), (x + size, new + back))

"""The marks that explain a choice: beliefs, draws, chances and the coin."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.text import _, percent
from engine.why import Beliefs, Why
from gui.levers.symbols import coin
from gui.plots.columns import Columns
from gui.style.appearance import APPEARANCE
from gui.style.colours import faded, pen
from gui.style.lettering import LEFT, RIGHT, text_width, write
from gui.style.painting import disc, fill, polygon
from gui.style.strokes import polygon_of, rule


def draw_why(painter: QPainter, columns: Columns, why: Why, chosen: int | None) -> None:
    """What lies beneath the marks of the truth. `chosen` is a column."""
    frame = columns.frame
    heights = frame.y(why.heights)
    if chosen is not None:
        columns.spotlight(painter, chosen)
    if why.beliefs:
        draw_beliefs(painter, columns, why.beliefs)
    else:
        columns.bars(painter, frame.y(np.zeros(len(heights))), heights)
        columns.caps(painter, heights, APPEARANCE.px(2))
    if why.tops is not None:
        columns.bars(painter, heights, frame.y(why.tops), 0.32)
        columns.caps(painter, frame.y(why.tops), APPEARANCE.px(2))
        if chosen is not None and np.isfinite(why.tops[chosen]):
            draw_winning_level(painter, frame.box, float(frame.y(why.tops[chosen])))
    draw_infinities(
        painter, columns, next(row for row in (why.tops, why.draws, why.heights) if row is not None)
    )
    if why.chances is not None:
        draw_chances(painter, columns, why.chances, chosen)
    if why.coin:
        draw_coin(painter, frame.box, *why.coin, tossed=chosen is not None)


def draw_winning_level(painter: QPainter, box: QRectF, y: float) -> None:
    rule(painter, box.left(), y, box.right(), y, pen(APPEARANCE.theme.text, APPEARANCE.scale, (4, 4)))


def draw_beliefs(painter: QPainter, columns: Columns, beliefs: Beliefs) -> None:
    """Each curve stands on its side, mirrored, so that all share the axis of means."""
    y = columns.frame.y(beliefs.means)
    reach = beliefs.density * min(columns.pitch * 0.45, APPEARANCE.px(44))
    for column in np.flatnonzero(np.isfinite(y[:, 0])).tolist():
        x = columns.x[column] + np.append(reach[column], -reach[column, ::-1])
        outline = polygon_of(x, np.append(y[column], y[column, ::-1]))
        fill(painter, faded(columns.colour(column), 0.75)).setPen(pen(columns.colour(column), 1))
        painter.drawPolygon(outline)


def draw_draws(painter: QPainter, columns: Columns, draws: Floats, chosen: int | None) -> None:
    y, theme, drawn = columns.frame.y(draws), APPEARANCE.theme, np.isfinite(draws)
    radius = min(APPEARANCE.px(4), columns.pitch * 0.3)
    for column in np.flatnonzero(drawn).tolist():
        disc(painter, columns.x[column], y[column], radius + 1.2, theme.panel)
        disc(painter, columns.x[column], y[column], radius, theme.text)
    if chosen is not None and drawn[chosen]:
        draw_winning_level(painter, columns.frame.box, y[chosen])
        disc(painter, columns.x[chosen], y[chosen], APPEARANCE.px(6), theme.text)


def draw_infinities(painter: QPainter, columns: Columns, values: Floats) -> None:
    """An arrow off the top of the plot."""
    top, size = columns.frame.box.top(), min(APPEARANCE.px(7), columns.pitch * 0.35)
    for column in np.flatnonzero(values == np.inf).tolist():
        x = columns.x[column]
        polygon(
            painter,
            columns.colour(column),
            (x - size, top - 3),
            (x + size, top - 3),
            (x, top - 3 - size * 1.2),
        )


def draw_chances(painter: QPainter, columns: Columns, chances: Floats, chosen: int | None) -> None:
    font = APPEARANCE.font(12 if columns.pitch > APPEARANCE.px(32) else 10, bold=True)
    every = text_width("88%", font) <= columns.pitch + 1
    for column in range(len(chances)) if every else [] if chosen is None else [chosen]:
        place = QRectF(columns.x[column] - 40, 0, 80, APPEARANCE.px(16))
        words = whole_percent(chances[column]) if every else percent(chances[column])
        write(
            painter, place, words, font, APPEARANCE.theme.text if column == chosen else APPEARANCE.theme.muted
        )


def whole_percent(chance: float) -> str:
    """Short, but never “never” or “always” unless it is so."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def draw_coin(painter: QPainter, box: QRectF, toss: float, epsilon: float, tossed: bool) -> None:
    """The line from 0 to 1, split at ε, and where the coin fell on it."""
    theme, font, middle = APPEARANCE.theme, APPEARANCE.font(12), APPEARANCE.px(9)
    explore, exploit, gap = _("explore"), _("exploit"), APPEARANCE.px(9)
    left, right = (
        box.left() + text_width(explore, font) + gap - APPEARANCE.px(20),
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
    rule(painter, left, middle, right, middle, pen(theme.hover, APPEARANCE.px(6)))
    rule(painter, left, middle, left + epsilon * (right - left), middle, pen(theme.text, APPEARANCE.px(6)))
    if tossed:
        coin(painter, left + toss * (right - left), middle, APPEARANCE.px(8))


def draw_update(painter: QPainter, x: float, old: float, new: float) -> None:
    """An arrow from the estimate that was used to the one that the reward has made."""
    size = APPEARANCE.px(5)
    if abs(new - old) >= size:
        back = size * (1.4 if old > new else -1.4)
        rule(painter, x, old, x, new + back * 0.8, pen(APPEARANCE.theme.text, APPEARANCE.px(2)))
        polygon(painter, APPEARANCE.theme.text, (x, new), (x - size, new + back), (x + size, new + back))

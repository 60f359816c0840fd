"""The words under each lever."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.levers.arrangement import Arrangement
from gui.levers.scene import Scene
from gui.style.lettering import fitted, text_width, write
from gui.style.look import LOOK, font_of
from gui.style.painting import star


def draw_caption(painter: QPainter, arrangement: Arrangement, scene: Scene, lever: int) -> None:
    theme, size = LOOK.theme, max(LOOK.px(12), round(arrangement.line * 0.74))
    room = arrangement.boxes[0].width() / size  # in letter heights
    narrow = room < (8.2 if scene.win_lose else 5.4)
    lines = [(scene.names[lever], True, theme.text)] if scene.names else []
    tried = scene.record.pulls[lever] > 0
    lines.append(
        (
            scene.record_words(lever)[narrow],
            bool(tried) and not scene.names,
            theme.text if tried else theme.muted,
        )
    )
    best = bool(scene.truth and scene.truth.best[lever])
    if scene.truth:
        lines.append((scene.truth_words(lever)[room < 5.6], best, theme.accent_text))
    for line, (words, bold, colour) in enumerate(lines[: scene.caption_lines]):
        box = arrangement.caption(lever, line)
        starred = best and line == len(lines) - 1
        font = fitted(
            words,
            font_of(size, bold),
            box.width() - size * (starred + (0.2 if narrow else 0.9)),
            smallest=round(size * 0.75),
        )
        if starred:
            box.translate(size * 0.5, 0)
            star(
                painter,
                box.center().x() - text_width(words, font) / 2 - size * 0.65,
                box.center().y(),
                size * 0.52,
                colour,
            )
        write(painter, box, words, font, colour)


def draw_tile_caption(painter: QPainter, box: QRectF, scene: Scene, lever: int) -> None:
    lines = [scene.record_words(lever)[1], *([scene.truth_words(lever)[0]] if scene.truth else [])]
    for line, words in enumerate(lines):
        place = QRectF(
            box.left() + 5,
            box.top() + box.height() * (0.42 + 0.23 * line),
            box.width() - 10,
            box.height() * 0.23,
        )
        write(
            painter,
            place,
            words,
            fitted(words, font_of(round(place.height() * 0.85), False), place.width()),
            LOOK.theme.text,
        )

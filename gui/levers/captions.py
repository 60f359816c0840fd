"""The words under each lever."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.levers.arrangement import Arrangement
from gui.levers.scene import Scene
from gui.style.appearance import APPEARANCE, font_of
from gui.style.lettering import fitted, text_width, write
from gui.style.painting import star


class Caption(NamedTuple):
    words: str
    bold: bool
    colour: str
    starred: bool = False


def captions_of(scene: Scene, lever: int, room: float) -> list[Caption]:
    """Its lines, in fewer words where the room, in letter heights, is short."""
    theme, tried = APPEARANCE.theme, bool(scene.record.pulls[lever])
    if kinds := scene.kinds_shown:
        names = [Caption(scene.names[lever], True, theme.text)] if scene.names else []
        return names + [kind_caption(scene, kind, lever, room) for kind in kinds]
    record = (
        scene.roomy_record(lever)
        if room > 11.5
        else scene.record_words(lever)[room < (8.2 if scene.win_lose else 5.4)]
    )
    lines = [Caption(scene.names[lever], True, theme.text)] if scene.names else []
    lines.append(Caption(record, tried and not scene.names, theme.text if tried else theme.muted))
    if scene.truth:
        best = bool(scene.truth.best[lever])
        lines.append(Caption(scene.truth_words(lever)[room < 5.6], best, theme.accent_text, starred=best))
    return lines[: scene.caption_lines]


def kind_caption(scene: Scene, kind: int, lever: int, room: float) -> Caption:
    """Bright for the visitor who is there."""
    assert scene.arrivals
    theme, own, visitor, name = (
        APPEARANCE.theme,
        scene.for_kind(kind),
        scene.arrivals.visitor,
        scene.arrivals.kinds[kind],
    )
    figures = [own.record_words(lever)[1], *([own.truth_words(lever)[room < 13]] if own.truth else [])]
    letters = max(1, int(1.9 * room) - len(" · ".join(figures)))
    words = f"{name if len(name) <= letters else name[: letters - 1] + '…' if letters > 3 else name[0]} {' · '.join(figures)}"
    best, here = bool(own.truth and own.truth.best[lever]), not visitor or visitor.segment == kind
    return Caption(
        words,
        bool(visitor and here),
        theme.muted if not here else theme.accent_text if best else theme.text,
        best,
    )


def draw_captions(painter: QPainter, arrangement: Arrangement, scene: Scene) -> None:
    """Each line is in one size of type under all the levers."""
    usual, width = max(APPEARANCE.px(12), round(arrangement.line * 0.74)), arrangement.caption(0, 0).width()
    steady = font_of(usual, bold=True)  # its digits are all as wide, so the size does not flicker
    every = [captions_of(scene, lever, width / usual) for lever in range(scene.levers)]
    for line, captions in enumerate(zip(*every, strict=True)):
        widest = max(text_width(each.words, steady) + usual * each.starred for each in captions)
        size = max(round(usual * 0.75), min(usual, int(usual * 0.93 * width / max(1, widest))))
        for lever, (words, bold, colour, starred) in enumerate(captions):
            box, font = arrangement.caption(lever, line), font_of(size, bold)
            if starred:
                box.translate(size * 0.5, 0)
                x = box.center().x() - text_width(words, font) / 2 - size * 0.65
                star(painter, x, box.center().y(), size * 0.52, colour)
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
            APPEARANCE.theme.text,
        )

"""What the stage may say about the levers, and the words under each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.arrays import Floats
from engine.one_run.snapshot import Record
from engine.scenarios.stories import STORIES
from engine.text import _, figure, percent
from gui.levers.arrangement import Arrangement
from gui.style.look import LOOK, font_of
from gui.style.painting import fitted, star, text_width, write


@dataclass(frozen=True)
class Truth:
    means: Floats
    best: NDArray[np.bool_]


@dataclass(frozen=True)
class Scene:
    """All that the stage knows. With no `truth` it has nothing to give away."""

    win_lose: bool
    names: tuple[str, ...]
    record: Record
    latest: int = -1  # the lever pulled last
    truth: Truth | None = None
    story: str = "casino"
    batch: int = 1  # above 1, a pull shows how many of so many won
    captioned: bool = True

    @property
    def levers(self) -> int:
        return len(self.record.pulls)

    @property
    def caption_lines(self) -> int:
        return self.captioned + bool(self.names) + bool(self.truth)

    def title(self, lever: int) -> str:
        number = str(STORIES[self.story].numbered.filled(number=lever + 1))
        return f"{number}: {self.names[lever]}" if self.names else number

    def record_words(self, lever: int) -> tuple[str, str]:
        """In full, and for a narrow place."""
        pulls, won = int(self.record.pulls[lever]), self.record.won[lever]
        if not pulls:
            return _("untried"), "–"
        if self.win_lose:
            counts = {"won": compact(won), "pulls": compact(pulls)}
            return str(STORIES[self.story].record.filled(**counts)), "{won}/{pulls}".format(**counts)
        average = figure(self.record.averages[lever])
        return _("{average} × {pulls}", average=average, pulls=compact(pulls)), average

    def truth_words(self, lever: int) -> tuple[str, str]:
        assert self.truth
        if np.isnan(self.truth.means[lever]):  # still to be revealed
            return "?", "?"
        mean = percent(self.truth.means[lever]) if self.win_lose else figure(self.truth.means[lever])
        return _("true {mean}", mean=mean), mean

    def description(self, lever: int) -> str:
        pulls, average = int(self.record.pulls[lever]), self.record.averages[lever]
        record = _("Pulls: {pulls:,}. Average reward: {average}.", pulls=pulls, average=figure(average))
        lines = [self.title(lever), record if pulls else _("untried")]
        return "\n".join(lines + ([self.truth_words(lever)[0]] if self.truth else []))


def compact(count: float) -> str:
    if count >= 1e6:
        return f"{count / 1e6:.3g}M"
    return f"{count / 1e3:.0f}k" if count >= 1e4 else f"{count:,.0f}"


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

"""Plots as pictures, side by side as on screen."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from engine.files import write_whole
from gui.jobs import Work, in_one_step
from gui.plots.card import ChartCard
from gui.style.appearance import APPEARANCE
from gui.style.lettering import LEFT, write
from gui.style.painting import SMOOTH, kept
from gui.style.vectors import as_svg

PNG_ZOOM = 3


def size_of(cards: Sequence[ChartCard]) -> QSize:
    margin = APPEARANCE.px(16)
    width = sum(card.chart.width() + margin for card in cards) + margin
    return QSize(width, max(card.chart.height() for card in cards) + APPEARANCE.px(28) + 2 * margin)


def draw(painter: QPainter, cards: Sequence[ChartCard]) -> None:
    margin, title_height, size = APPEARANCE.px(16), APPEARANCE.px(28), size_of(cards)
    painter.fillRect(QRectF(0, 0, size.width(), size.height()), QColor(APPEARANCE.theme.panel))
    painter.setRenderHint(SMOOTH)
    left = margin
    for card in cards:
        chart = card.chart
        write(
            painter,
            QRectF(left, margin, chart.width(), APPEARANCE.px(20)),
            card.title.text(),
            APPEARANCE.font(15, True),
            APPEARANCE.theme.text,
            LEFT,
        )
        source = QRectF(0, 0, chart.width(), chart.height())
        chart.set_cached(False)
        with kept(painter):
            chart.scene().render(painter, source.translated(left, margin + title_height), source)
        chart.set_cached(True)
        left += chart.width() + margin


def image_of(cards: Sequence[ChartCard]) -> QImage:
    zoom = PNG_ZOOM / APPEARANCE.scale
    image = QImage(size_of(cards) * zoom, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        draw(painter, cards)
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(cards: Sequence[ChartCard]) -> bytes:
    return as_svg(size_of(cards), lambda painter: draw(painter, cards))


def exporting(cards: Sequence[ChartCard], path: Path) -> Work:
    """Draws at once, on this thread. Compressing and writing are left to whoever runs the result."""
    picture = svg_of(cards) if path.suffix.lower() == ".svg" else image_of(cards)
    return in_one_step(lambda: write_whole(path, png_of(picture) if isinstance(picture, QImage) else picture))

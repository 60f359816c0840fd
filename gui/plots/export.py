"""A plot as a picture, at a size in centimetres."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter

from engine.files import write_whole
from engine.text import InputError, _
from gui.jobs import Work, in_one_step
from gui.plots.card import ChartCard
from gui.style.appearance import APPEARANCE
from gui.style.lettering import LEFT, write
from gui.style.painting import SMOOTH, kept
from gui.style.vectors import as_svg, screen_dots

Centimetres = tuple[float, float]
USUAL_SIZE, IN_A_REPORT = (16, 9), (22, 9)
INCH, DOTS_AN_INCH = 2.54, 300
PIXELS_A_CENTIMETRE = 96 / INCH  # so the smallest type comes out at 9 points


@contextmanager
def on_paper(light: bool = True) -> Iterator[None]:
    """Nothing is painted on the screen meanwhile."""
    before = APPEARANCE.theme_name
    if light and before != "light":
        APPEARANCE.theme_name = "light"
        APPEARANCE.apply()
    try:
        yield
    finally:
        if APPEARANCE.theme_name != before:
            APPEARANCE.theme_name = before
            APPEARANCE.apply()


def pixels_of(size: Centimetres, a_centimetre: float = PIXELS_A_CENTIMETRE) -> QSize:
    return (QSizeF(*size) * a_centimetre).toSize()


def draw(card: ChartCard, size: Centimetres, title: str, painter: QPainter) -> None:
    """It fills the painter's device."""
    whole, chart = pixels_of(size, PIXELS_A_CENTIMETRE * APPEARANCE.scale), card.chart
    margin, top = APPEARANCE.px(6), APPEARANCE.px(28 if title else 2)
    painter.scale(*[painter.device().width() / whole.width()] * 2)
    painter.fillRect(QRectF(0, 0, whole.width() + 1, whole.height() + 1), QColor(APPEARANCE.theme.panel))
    painter.setRenderHint(SMOOTH)
    box = QRectF(0, 0, whole.width() - 2 * margin, whole.height() - top - margin)
    heading = QRectF(margin, margin, box.width(), APPEARANCE.px(20))
    write(painter, heading, title, APPEARANCE.font(15, True), APPEARANCE.theme.text, LEFT)
    with chart.for_print(box.size().toSize()), kept(painter):
        chart.scene().render(painter, box.translated(margin, top), box)


def image_of(card: ChartCard, size: Centimetres, title: str) -> QImage:
    image = QImage(pixels_of(size, DOTS_AN_INCH / INCH), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        draw(card, size, title, painter)
    image.setDotsPerMeterX(dots := round(100 * DOTS_AN_INCH / INCH))
    image.setDotsPerMeterY(dots)
    return image


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(card: ChartCard, size: Centimetres, title: str) -> bytes:
    return as_svg(pixels_of(size, screen_dots() / INCH), partial(draw, card, size, title))


def pdf_of(card: ChartCard, size: Centimetres, title: str) -> bytes:
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(QSizeF(*size) * 10, QPageSize.Unit.Millimeter, "", exactly))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(screen_dots())
    writer.setCreator("Leverlab")
    with QPainter(writer) as painter:
        draw(card, size, title, painter)
    return bytes(buffer.data().data())


def for_a_report(card: ChartCard, title: str = "") -> tuple[str, bytes]:
    return (title := title or card.title.text()), svg_of(card, IN_A_REPORT, title)


def maker_for(path: Path) -> Callable[[ChartCard, Centimetres, str], bytes | QImage]:
    for suffix, maker in ((".pdf", pdf_of), (".svg", svg_of), (".png", image_of)):
        if path.suffix.lower() == suffix:
            return maker
    raise InputError(_("{file}: A plot's name must end in .pdf, .svg or .png.", file=path))


def exporting(card: ChartCard, size: Centimetres, title: str, path: Path) -> Work:
    """Draws at once, on this thread. Compressing and writing are left to whoever runs the result."""
    picture = maker_for(path)(card, size, title)
    return in_one_step(lambda: write_whole(path, png_of(picture) if isinstance(picture, QImage) else picture))

"""Whatever a painter draws, as SVG."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QRect, QSize
from PySide6.QtGui import QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator


def screen_dots() -> int:
    """To an inch. A plot's axes are recorded pictures, which any other resolution would stretch."""
    return QPicture().logicalDpiX()


def as_svg(size: QSize, draw: Callable[[QPainter], object]) -> bytes:
    buffer = QBuffer()
    # Tiny has no clipping. In SVG 1.1, Qt leaves the last axis's clip on the data, and browsers hide it all.
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.SvgTiny12)
    generator.setOutputDevice(buffer)
    generator.setSize(size)
    generator.setResolution(screen_dots())
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("Leverlab")
    generator.setDescription("")
    with QPainter(generator) as painter:
        draw(painter)
    return bytes(buffer.data().data()).replace(b'font-family="Inter"', b'font-family="Inter, sans-serif"')

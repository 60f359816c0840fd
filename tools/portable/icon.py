"""The program's icon as a picture, from which PyInstaller makes what Windows and macOS want."""

from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from engine.paths import ASSETS


def draw(path: Path) -> Path:
    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ASSETS / "icons" / "leverlab.svg")).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        raise OSError(f"{path} could not be written")
    return path

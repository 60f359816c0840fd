"""A QR code, black on white in both themes."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from engine.text import Text
from gui.widgets.basics import describe


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text, self._image = "", QImage()
        describe(self, Text("QR code"))

    def show_text(self, text: str) -> None:
        import segno

        if text != self.text:
            rows = list(segno.make_qr(text, error="m").matrix_iter(border=3)) if text else []
            pixels = bytes(0 if dark else 255 for line in rows for dark in line)
            self.text = text
            self._image = QImage(
                pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8
            ).copy()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if modules := self._image.width():
            side = max(1, min(self.width(), self.height()) // modules) * modules  # whole pixels keep it sharp
            with QPainter(self) as painter:
                painter.drawImage(
                    QRect((self.width() - side) // 2, (self.height() - side) // 2, side, side), self._image
                )

"""Keys and clicks, sent as the window system would send them."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from gui.disk import DISK
from gui.notices import NOTICES

LEFT_BUTTON = Qt.MouseButton.LeftButton
PATIENCE = 120_000  # milliseconds; enough for a policy to be compiled first


def press(window, *keys):
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers())


def click(widget, point=None):
    window = widget.window()
    assert widget.isVisible()
    place = widget.mapTo(window, QPointF(widget.rect().center()) if point is None else point)
    QTest.mouseClick(window.windowHandle(), LEFT_BUTTON, pos=place.toPoint())


def turn_wheel(chart, place, notches):
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    turn = QWheelEvent(
        place, place, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, keys, phase, False
    )
    QApplication.sendEvent(chart.viewport(), turn)


def let_the_disk_finish():
    DISK.wait()
    QApplication.processEvents()


def finished(qtbot, compare):
    worker = compare.worker
    qtbot.waitUntil(
        lambda: (
            not worker.running
            and compare.results.findings is worker.progress.findings
            and worker.progress.finished
        ),
        timeout=PATIENCE,
    )
    QApplication.sendPostedEvents()  # so that the layout has made room for the table
    assert compare.results.findings.scenario is compare.scenario
    return compare.results.findings


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def choose(chooser, words):
    index = chooser.findText(words)
    assert index >= 0
    chooser.setCurrentIndex(index)
    chooser.activated.emit(index)


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    details = (Qt.DropAction.CopyAction, data, LEFT_BUTTON, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(QPointF(window.rect().center()), *details))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *details))


def answer_file_dialog(window, path):
    (dialog,) = [dialog for dialog in window.findChildren(QFileDialog) if dialog.isVisible()]
    dialog.setDirectory(str(path.parent))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(path.name)
    dialog.accept()
    window.activateWindow()
    QApplication.processEvents()


def save_as(qtbot, window, path):
    with qtbot.waitSignal(
        NOTICES.posted, timeout=PATIENCE, check_params_cb=lambda text, _fault: path.name in text
    ):
        answer_file_dialog(window, path)


def settle(qtbot, screen):
    """Wait until the levers show the pull that was asked for."""
    playback, run_view = screen.playback, screen.run_view
    qtbot.waitUntil(
        lambda: playback.settled and not playback.running and run_view.snapshot is playback.snapshot,
        timeout=PATIENCE,
    )
    return run_view.snapshot

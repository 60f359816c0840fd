"""Messages and progress, floating over the window. Nothing here blocks a talk."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from engine.text import Text
from gui.jobs import Job
from gui.style.appearance import APPEARANCE
from gui.widgets.basics import Button, Label
from gui.widgets.layouts import column, row

NEWS_MILLISECONDS, LETTER_MILLISECONDS = 2500, 80
LONGEST_MESSAGE = 700


class Banner(QFrame):
    """News goes away by itself, a fault stays until dismissed, and closing a job's banner cancels it."""

    clearance = 66

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setProperty("role", "notice")
        self.label = Label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._job: Job | None = None
        self.close_button = Button(on_click=self.dismiss, symbol="close", role="quiet", tip=Text("Close"))
        self.setLayout(row((column(self.label, self._bar), 1), self.close_button, margin=(14, 10)))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.dismiss)
        self.hide()

    def announce(self, text: str, fault: bool) -> None:
        self._open(text, fault, progress=False)
        if not fault:
            self._timer.start(NEWS_MILLISECONDS + LETTER_MILLISECONDS * len(text))

    def track(self, text: str, job: Job) -> None:
        self._job = job
        self._bar.setValue(0)
        self._open(text, fault=False, progress=True)

    def show_progress(self, job: Job, share: float) -> None:
        if job is self._job:
            self._bar.setValue(round(share * self._bar.maximum()))

    def release(self, job: Job) -> None:
        if job is self._job:
            self._job = None
            self.hide()

    def dismiss(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
        self.hide()

    def place(self) -> None:
        window = self.parentWidget()
        assert window
        width = min(APPEARANCE.px(640), window.width() - APPEARANCE.px(32))
        height = self.heightForWidth(width)
        top = window.height() - height - APPEARANCE.px(self.clearance + 84 * bool(self._job))
        self.setGeometry((window.width() - width) // 2, top, width, height)

    def _open(self, text: str, fault: bool, progress: bool) -> None:
        self._timer.stop()
        self.label.set_text(text if len(text) <= LONGEST_MESSAGE else f"{text[:LONGEST_MESSAGE]}…")
        self._bar.setVisible(progress)
        self.setProperty("fault", fault)
        self.style().polish(self)
        self.show()
        self.place()
        self.raise_()

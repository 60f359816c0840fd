"""The main window: the frame, with its header and menus, from opening to closing."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QByteArray, QDeadlineTimer, QEvent, QSize, Qt, QThread, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QResizeEvent,
    QShowEvent,
    QWindowStateChangeEvent,
)
from PySide6.QtWidgets import QHBoxLayout, QLabel

from engine.paths import ASSETS
from engine.text import LANGUAGES, Text
from gui.clock import OnePaintAFrame
from gui.jobs import JobSlot
from gui.keys import trigger_by_place
from gui.notices import NOTICES
from gui.screen import Screen
from gui.settings import Settings
from gui.shell.course_bar import CourseBar
from gui.shell.frame import Frame
from gui.shell.kiosk import KioskController
from gui.shell.menus import Menus
from gui.shell.opening import Opening
from gui.shell.quitting import Quitting
from gui.shell.screen_specs import CLASS, TABS, ScreenSpec
from gui.shell.warm_up import WarmUp
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.language import other_language
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, column, holder, row

STOP_MILLISECONDS = 5000
FIRST_SIZE, SMALLEST_SIZE = QSize(1280, 780), QSize(460, 380)


class Window(Frame):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        OnePaintAFrame(self)
        self.garbage_collector: object = None
        self._warm_up = WarmUp(self)
        self.keeps_settings = True
        self._first_steps: list[Callable[[], object]] = []
        self.opening, self.kiosk = Opening(self), KioskController(self)
        self.menus = Menus(self, self.opening, self.kiosk)
        self.screen_shown.connect(self._point_to)
        self.tabs = Segments([(place.name, place.tip) for place in TABS], role="tab")
        self.tabs.chosen.connect(self.choose_tab)
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "leverlab.svg")))
        self.setWindowTitle("Leverlab")
        self.setAcceptDrops(True)
        self.header = holder(self._make_header())
        # Room for Chinese, which is taller and would otherwise shift everything.
        on_appearance_change(self, lambda: self.header.setMinimumHeight(APPEARANCE.px(34)))
        on_appearance_change(self, lambda: self.menuBar().setMinimumHeight(APPEARANCE.px(26)))
        self.kiosk.duty_changed.connect(self.header.setHidden)
        self.setCentralWidget(holder(column(self.header, (self._stack, 1), gap=6, margin=(10, 8))))
        self.quitting = Quitting(self, self.keeper, self.saving)
        styled(self.menuBar(), self.header, self.banner, self.progress)
        NOTICES.posted.connect(self.banner.announce)
        self._rescale_timer = QTimer(self, singleShot=True, interval=120)
        self._rescale_timer.timeout.connect(self.rescale)
        self.setMinimumSize(SMALLEST_SIZE)
        if not self.restoreGeometry(QByteArray(settings.geometry)):
            room = self.screen().availableSize()
            self.resize(FIRST_SIZE.boundedTo(room))
            if room.height() < FIRST_SIZE.height() + 60:  # no room for the title bar as well
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.rescale()

    def _make_header(self) -> QHBoxLayout:
        logo = QLabel()
        on_appearance_change(
            logo,
            lambda: logo.setPixmap(
                self.windowIcon().pixmap(QSize(26, 26) * APPEARANCE.scale, self.devicePixelRatioF())
            ),
        )
        language_button = Button(role="quiet", tip=Text("Switch the language")).stand_for(self.menus.language)
        on_appearance_change(language_button, lambda: language_button.set_text(LANGUAGES[other_language()]))
        self.room_button = Button(
            on_click=lambda: self.go_to(CLASS), symbol="phone", role="quiet", tip=Text("The room is open.")
        )
        self.room.changed.connect(self._show_room)
        self.course_bar = CourseBar(self)
        extras = holder(row(self.course_bar, self.room_button))
        self.room_button.hide()
        mute = self.menus.mute
        sound_button = Button(role="quiet", tip=Text("Sound on or off")).stand_for(mute)
        sound_button.setCheckable(False)
        mute.toggled.connect(lambda muted: sound_button.set_text("", "muted" if muted else "sound"))
        mute.toggled.emit(mute.isChecked())
        sound = holder(row(sound_button))
        on_appearance_change(sound, lambda: sound_button.setHidden(APPEARANCE.upright))
        name = Label("Leverlab", "brand")
        brand = holder(row(logo, name, margin=(6, 0)))
        on_appearance_change(name, lambda: name.setHidden(APPEARANCE.upright))
        return row(
            brand,
            self.tabs,
            STRETCH,
            extras,
            language_button,
            sound,
            Button(symbol="theme", role="quiet", tip=Text("Dark or light")).stand_for(self.menus.theme),
            Button(symbol="present", role="quiet", tip=Text("Present")).stand_for(self.menus.present),
        )

    def _show_room(self) -> None:
        self.room_button.setVisible(self.room.is_open and not APPEARANCE.upright)
        if (people := f"{len(self.room.status.people):,}") != self.room_button.accessibleName():
            self.room_button.set_text(people)

    def _point_to(self, place: ScreenSpec[Any], screen: Screen) -> None:
        self.tabs.show_index(TABS.index(place) if place in TABS else -1)
        self.menus.show_screen(screen, place.name)

    def when_shown(self, step: Callable[[], object]) -> None:
        self._first_steps.append(step)

    def showEvent(self, event: QShowEvent) -> None:
        self._warm_up.start()
        self.windowHandle().screenChanged.connect(self._restyle, Qt.ConnectionType.UniqueConnection)
        while self._first_steps:
            QTimer.singleShot(0, self, self._first_steps.pop(0))

    def _restyle(self) -> None:
        """Another screen may have another pixel ratio."""
        APPEARANCE.apply()

    def changeEvent(self, event: QEvent) -> None:
        left_full_screen = isinstance(event, QWindowStateChangeEvent) and not self.isFullScreen()
        if (
            left_full_screen and APPEARANCE.presenting and not self.isMinimized()
        ):  # as by the green button of macOS
            self.set_presenting(False)
        super().changeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not trigger_by_place(self, event):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rescale_timer.start()
        for banner in (self.banner, self.progress):
            banner.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opening.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.current.setFocus()  # a field that is being edited has its say now, and not after the threads have stopped
        for screen in self.screens.values():
            screen.leave()
        if not self.quitting.may_quit():
            event.ignore()
            return
        for timer in self.findChildren(QTimer):
            timer.stop()
        if not APPEARANCE.presenting:
            self.settings.geometry = bytes(self.saveGeometry().data())
        if not self.quitting.lost:  # otherwise the disk would hold this up too
            if self.keeps_settings:
                self.settings.save()
            self.stop_threads()

    def stop_threads(self) -> bool:
        """False if one will not stop."""
        for slot in self.findChildren(JobSlot):
            slot.closed = True
        threads, deadline = self.findChildren(QThread), QDeadlineTimer(STOP_MILLISECONDS)
        for thread in threads:
            thread.requestInterruption()
        return all(thread.wait(deadline) for thread in threads)

"""The main window: a header, the screens, and the services that they share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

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
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMainWindow, QStackedWidget

from engine.classroom.challenge import Challenge
from engine.paths import ASSETS
from engine.scenarios.bundled import bundled
from engine.scenarios.scenario import Scenario
from engine.scenarios.trial import Trial
from engine.text import LANGUAGES, Text
from gui.clock import OnePaintAFrame
from gui.disk import Keeper
from gui.jobs import Work
from gui.keys import trigger_by_place
from gui.notices import NOTICES, refusals_shown
from gui.screen import Screen
from gui.settings import Settings
from gui.shell.attendant import Attendant
from gui.shell.file_dialogs import FileQuestion
from gui.shell.menus import Menus
from gui.shell.opening import Opening
from gui.shell.places import CLASS, COMPARE, PLAY, TABS, WATCH, Kind, Place
from gui.shell.quitting import Quitting
from gui.shell.saving import Saving, say_saved
from gui.shell.warm_up import WarmUp
from gui.style.language import other_language
from gui.style.look import LOOK, follow, set_following
from gui.style.style_sheet import styled
from gui.widgets.banner import Banner
from gui.widgets.basics import Button, Label, Words
from gui.widgets.inputs import Segments
from gui.widgets.layouts import STRETCH, column, holder, row

if TYPE_CHECKING:
    from engine.play.match import Match

STOP_MILLISECONDS = 5000
FIRST_SIZE, SMALLEST_SIZE = QSize(1280, 780), QSize(460, 380)
# The size that the screens are drawn for, and the least that they need; lying and upright
DESIGN_SIZES = {False: (QSize(1280, 680), QSize(1000, 600)), True: (QSize(720, 1120), QSize(640, 1000))}


class Window(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        OnePaintAFrame(self)
        self.settings = settings
        self.garbage_collector: object = None
        self.screens: dict[Place[Any], Screen] = {}  # those in use
        self._prepared: dict[Place[Any], Screen] = {}
        self._warm_up, self.keeper = WarmUp(self), Keeper(self)
        self.keeps_settings = True
        self._first_steps: list[Callable[[], object]] = []
        self._stack = QStackedWidget()
        self.opening = Opening(self)
        self.menus = Menus(self)
        self.tabs = Segments([(place.name, place.tip) for place in TABS], role="tab")
        self.tabs.chosen.connect(self.choose_tab)
        self.setWindowIcon(QIcon(str(ASSETS / "icons" / "leverlab.svg")))
        self.setWindowTitle("Leverlab")
        self.setAcceptDrops(True)
        self.header = holder(self._make_header())
        # Room for Chinese, which is taller and would otherwise shift everything.
        follow(self, lambda: self.header.setMinimumHeight(LOOK.px(34)))
        follow(self, lambda: self.menuBar().setMinimumHeight(LOOK.px(26)))
        self.attendant = Attendant(self)
        self.setCentralWidget(holder(column(self.header, (self._stack, 1), gap=6, margin=(10, 8))))
        self.banner, self.progress = Banner(self), Banner(self)
        self.saving = Saving(self, self.progress)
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
        follow(
            logo,
            lambda: logo.setPixmap(
                self.windowIcon().pixmap(QSize(26, 26) * LOOK.scale, self.devicePixelRatioF())
            ),
        )
        language_button = Button(role="quiet", tip=Text("Switch the language")).stand_for(self.menus.language)
        follow(language_button, lambda: language_button.say(LANGUAGES[other_language()]))
        name = Label("Leverlab", "brand")
        brand = holder(row(logo, name, margin=(6, 0)))
        follow(name, lambda: name.setHidden(LOOK.upright))
        return row(
            brand,
            self.tabs,
            STRETCH,
            language_button,
            Button(symbol="theme", role="quiet", tip=Text("Dark or light")).stand_for(self.menus.theme),
            Button(symbol="present", role="quiet", tip=Text("Present")).stand_for(self.menus.present),
        )

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def prepared(self, place: Place[Kind]) -> Kind:
        if place not in self._prepared:
            self._prepared[place] = screen = place.screen_class()(self)
            self._stack.addWidget(screen)
            styled(screen)
            set_following(screen, screen is self.current)
        return cast(Kind, self._prepared[place])

    def built(self, place: Place[Kind]) -> Kind:
        self.screens[place] = screen = self.prepared(place)
        return screen

    def go_to(self, place: Place[Kind]) -> Kind:
        screen = self.built(place)
        if screen is not self.current:
            self.current.leave()
            set_following(self.current, False)
            set_following(screen, True)
            self._stack.setCurrentWidget(screen)
        screen.enter()
        if place in TABS:
            self.tabs.show_index(TABS.index(place))
        self.menus.show_screen(screen, place.name)
        screen.setFocus()
        return screen

    def choose_tab(self, index: int) -> None:
        self.banner.dismiss()  # it was about the screen that is being left
        self.go_to(TABS[index])

    def watch(self, trial: Trial, position: int = 0) -> None:
        self.go_to(WATCH).open(trial, position)

    def replay(self, trial: Trial) -> None:
        self.go_to(WATCH).replay(trial)

    def watched_scenario(self) -> Scenario:
        return self.built(WATCH).trial.scenario

    def compare(self, trial: Trial, marked: bool = True, your_regret: float | None = None) -> None:
        self.go_to(COMPARE).open(trial, marked, your_regret)

    def played_scenario(self) -> Scenario:
        return self.built(PLAY).lobby.scenario if PLAY in self.screens else bundled("quick-match")

    def play(self, scenario: Scenario) -> None:
        self.go_to(PLAY).open(scenario)

    def join(self, challenge: Challenge) -> None:
        self.banner.dismiss()
        self.go_to(PLAY).join(challenge)

    def replay_match(self, match: "Match", who: Words) -> None:
        self.go_to(PLAY).replay(match, who, then=lambda: self.go_to(CLASS))

    def show_demo(self) -> None:
        self.attendant.show_demo()

    def show_settings(self, shown: bool = True) -> None:
        """Presenting hides the sliders; this brings them back without leaving the full screen."""
        LOOK.settings_shown = shown
        LOOK.upright, LOOK.scale = self._fitting_shape()
        LOOK.apply()

    def scenario_in_view(self) -> Scenario:
        return self.current.scenario_in_view() or self.watched_scenario()

    def type_levers(self) -> None:
        with refusals_shown():
            self.opening.type_levers()

    def ask_about_split(self) -> None:
        from gui.panels.split_dialog import SplitDialog

        with refusals_shown():
            scenario = self.scenario_in_view()
            (self.findChild(SplitDialog) or SplitDialog(self)).ask_about(scenario)

    def save_as(
        self,
        name: str,
        kind: Words,
        writing: Callable[[Path], Work],
        then: Callable[[Path], object] = say_saved,
    ) -> None:
        def save(path: Path) -> None:
            self.saving.start(path, writing(path), then)

        FileQuestion(self, self.settings, f"{kind} (*{Path(name).suffix})", save, save_as=name)

    def set_presenting(self, presenting: bool) -> None:
        if self.attendant.on_duty and not presenting:
            self.attendant.set_on_duty(False)
        LOOK.presenting = presenting
        state = self.windowState() & ~Qt.WindowState.WindowFullScreen
        self.setWindowState(state | Qt.WindowState.WindowFullScreen if presenting else state)
        self.menuBar().setHidden(presenting)
        self.show_settings(not presenting)

    def open_booth(self) -> None:
        self.set_presenting(True)
        self.attendant.set_on_duty(True)

    def rescale(self) -> None:
        if (LOOK.upright, LOOK.scale) != (shape := self._fitting_shape()):
            LOOK.upright, LOOK.scale = shape
            LOOK.apply()

    def _fitting_shape(self) -> tuple[bool, float]:
        """Type grows with the window in steps, and faster when presenting without the settings. It shrinks only if it must."""
        upright = self.height() > self.width()
        usual, least = (
            min(self.width() / size.width(), self.height() / size.height()) for size in DESIGN_SIZES[upright]
        )
        grown = math.floor(usual * (1.26 if LOOK.presenting and not LOOK.settings_shown else 0.86) * 4) / 4
        return upright, min(max(1.0, grown), math.floor(least * 20) / 20)

    def when_shown(self, step: Callable[[], object]) -> None:
        self._first_steps.append(step)

    def showEvent(self, event: QShowEvent) -> None:
        self._warm_up.start()
        self.windowHandle().screenChanged.connect(self._redress, Qt.ConnectionType.UniqueConnection)
        while self._first_steps:
            QTimer.singleShot(0, self, self._first_steps.pop(0))

    def _redress(self) -> None:
        """Another screen may have another pixel ratio."""
        LOOK.apply()

    def changeEvent(self, event: QEvent) -> None:
        left_full_screen = isinstance(event, QWindowStateChangeEvent) and not self.isFullScreen()
        if left_full_screen and LOOK.presenting and not self.isMinimized():  # as by the green button of macOS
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
        if not LOOK.presenting:
            self.settings.geometry = bytes(self.saveGeometry().data())
        if not self.quitting.lost:  # otherwise the disk would hold this up too
            if self.keeps_settings:
                self.settings.save()
            self.stop_threads()

    def stop_threads(self) -> bool:
        """False if one will not stop, as when a user's policy sleeps."""
        threads, deadline = self.findChildren(QThread), QDeadlineTimer(STOP_MILLISECONDS)
        for thread in threads:
            thread.requestInterruption()
        return all(thread.wait(deadline) for thread in threads)

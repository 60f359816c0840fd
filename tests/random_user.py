"""Somebody who presses, clicks, types, drops and closes at random."""

import faulthandler
import random
from collections import Counter
from contextlib import suppress
from urllib.error import URLError

import numpy as np
from driving import LEFT_BUTTON, answer_file_dialog, drop, press, settle, turn_wheel, type_into
from phones import Phone
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QTableView,
    QWidget,
)
from support import STORED

from engine.classroom.result_code import result_code
from engine.one_run.race import Race
from engine.paths import ASSETS
from gui.classroom.room_dialog import RoomDialog
from gui.levers.stage import Stage
from gui.live.timeline import Timeline
from gui.plots.chart import Chart
from gui.shell.screen_specs import CLASS, COMPARE, PLAY, WATCH

KEYS = [
    *"1234567890",
    *"TFNRCL+-",
    "Space",
    "Space",
    "Left",
    "Right",
    "Right",
    "Up",
    "Down",
    "Home",
    "End",
    "PgUp",
    "PgDown",
    "Tab",
    "Return",
    "Esc",
]
TYPED = [
    "",
    "0",
    "1",
    "2",
    "3",
    "7",
    "12",
    "31",
    "200",
    "1000",
    "10000000",
    "0.5",
    "-4",
    "1e30",
    "inf",
    "nan",
    "x",
    "<b>&",
    "0.1 0.3 2",
]
POINTED_AT = (Stage, Timeline, Chart, QTableView, QAbstractSlider)
PASTED = ["A\t0.1\nB\t0.3\n", "name,mean,sd\nx,300,10\ny,310,90\n", "nonsense", "", "C1AA-AAAA-AAAA"]
SECONDS_TO_CALL_IT_A_HANG = 150
SMOOTHING = 8  # of 255: the edge of a line is rounded differently off the screen


def pixels_of(image):
    image = image.convertToFormat(image.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).astype(np.int16)


class RandomUser:
    def __init__(self, seed, open_window, qtbot, folder):
        self.dice, self.open_window, self.qtbot, self.folder = random.Random(seed), open_window, qtbot, folder
        self.window = open_window()
        self.done = Counter()
        QApplication.setCursorFlashTime(0)
        folder.mkdir()
        (folder / "sheet.csv").write_text("Button,Views,Clicks\nRed,2000,24\nGreen,1000,30\n")
        (folder / "broken.toml").write_text("pulls = ")
        self.habits = {
            self.press_a_key: 30,
            self.click_a_button: 22,
            self.point_and_drag: 14,
            self.choose_from_a_list: 7,
            self.type_in_a_field: 6,
            self.change_screen: 5,
            self.use_a_menu: 3,
            self.wait: 6,
            self.pull_levers: 1,
            self.drop_a_file: 1.5,
            self.paste: 1,
            self.turn_the_wheel: 2,
            self.use_a_phone: 2,
            self.resize: 0.4,
            self.check_the_picture: 1,
            self.check_the_pixels: 1,
            self.close_and_reopen: 0.15,
        }

    def act(self):
        faulthandler.dump_traceback_later(SECONDS_TO_CALL_IT_A_HANG, exit=True)
        dialog = next((each for each in self.window.findChildren(QDialog) if each.isVisible()), None)
        if dialog:
            self.deal_with(dialog)
        else:
            self.window.activateWindow()
            (habit,) = self.dice.choices(list(self.habits), list(self.habits.values()))
            habit()
            self.done[habit.__name__] += 1
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        faulthandler.cancel_dump_traceback_later()

    def any_of(self, kinds, within=None):
        widgets = (within or self.window).findChildren(QWidget)
        usable = [
            each for each in widgets if isinstance(each, kinds) and each.isVisible() and each.isEnabled()
        ]
        return self.dice.choice(usable) if usable else None

    def deal_with(self, dialog):
        self.done["dialog"] += 1
        if isinstance(dialog, RoomDialog):  # only ever on loopback
            dialog.reject()
            self.window.room.open("127.0.0.1", 0, afresh=self.dice.random() < 0.5)
        elif self.dice.random() < 0.25:
            dialog.reject()
        elif isinstance(dialog, QFileDialog) and dialog.fileMode() == QFileDialog.FileMode.Directory:
            answer_file_dialog(self.window, self.folder)
        elif isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            known = sorted(self.folder.glob("*.py" if "*.py" in dialog.nameFilters()[0] else "[!.]*"))
            if saving or known:
                answer_file_dialog(
                    self.window,
                    self.folder / f"file{self.done.total()}" if saving else self.dice.choice(known),
                )
            else:
                dialog.reject()
        else:
            self.dice.choice([self.click_a_button, self.choose_from_a_list, self.type_in_a_field])(dialog)

    def press_a_key(self):
        press(self.window, self.dice.choice(KEYS))
        if popup := QApplication.activePopupWidget():
            popup.close()

    def pull_levers(self):
        press(self.window, *self.dice.choices("12", k=50))

    def click_a_button(self, within=None):
        if button := self.any_of(QAbstractButton, within):
            button.click()
        if popup := QApplication.activePopupWidget():
            popup.close()

    def point_and_drag(self):
        if widget := self.any_of(POINTED_AT):
            widget = widget.viewport() if hasattr(widget, "viewport") else widget
            start, end = (
                QPointF(self.dice.random() * widget.width(), self.dice.random() * widget.height()).toPoint()
                for _ in range(2)
            )
            QTest.mousePress(widget, LEFT_BUTTON, pos=start)
            QTest.mouseMove(widget, end)
            QTest.mouseRelease(widget, LEFT_BUTTON, pos=end)

    def turn_the_wheel(self):
        if chart := self.any_of(Chart):
            place = QPointF(self.dice.random() * chart.width(), self.dice.random() * chart.height())
            turn_wheel(chart, place, self.dice.randint(-5, 20))

    def use_a_phone(self):
        if link := self.window.room.is_open and self.window.room.status.link:
            with suppress(URLError, ConnectionError):  # the room may be closing
                phone = Phone(link)
                for _pull in range(self.dice.choice((0, 3, 40))):
                    if "turn" in phone.view:
                        phone.pull(self.dice.randrange(2))
                phone.ask(do="vote", about=self.window.room.status.question, choice=self.dice.randrange(3))
                self.done["phones"] += 1

    def choose_from_a_list(self, within=None):
        if (chooser := self.any_of(QComboBox, within)) and chooser.count():
            index = self.dice.randrange(chooser.count())
            if chooser.model().item(index).isEnabled():
                chooser.setCurrentIndex(index)
                chooser.activated.emit(index)

    def type_in_a_field(self, within=None):
        if field := self.any_of((QLineEdit, QAbstractSpinBox), within):
            type_into(field, self.dice.choice(TYPED))

    def change_screen(self):
        press(self.window, f"Ctrl+{self.dice.choice('1112233445')}")

    def use_a_menu(self):
        actions = [action for menu in self.window.menuBar().actions() for action in menu.menu().actions()]
        self.dice.choice(
            [action for action in actions if action.text() and action is not self.window.menus.quit]
        ).trigger()

    def wait(self):
        self.qtbot.wait(self.dice.choice((5, 20, 40)))

    def drop_a_file(self):
        files = [
            *sorted(ASSETS.glob("*/*.toml")),
            *sorted(STORED.iterdir()),
            *sorted(self.folder.glob("[!.]*"))[-8:],
        ]
        drop(self.window, self.dice.choice(files))

    def paste(self):
        texts = list(PASTED)
        if (classroom := self.window.screens.get(CLASS)) and classroom.round:
            challenge = classroom.round.challenge
            choices = self.dice.choices((0, 1), k=sum(challenge.lengths))
            texts += [challenge.code, *[result_code(challenge, self.dice.choice(TYPED), choices)] * 4]
        QGuiApplication.clipboard().setText(self.dice.choice(texts))
        self.window.opening.paste()

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(self.dice.randint(480, 1700), self.dice.randint(420, 1100))

    def close_and_reopen(self):
        self.window.close()
        self.window = self.open_window(self.dice.choice([WATCH, PLAY]))

    def check_the_pixels(self):
        """Whenever nothing moves, the screen must hold what painting every widget afresh would give."""
        window = self.window
        for _try in range(10):
            before = window.grab().toImage()
            self.qtbot.wait(20)
            shown = window.screen().grabWindow(window.winId()).toImage()
            if window.grab().toImage() != before:
                return
            if np.abs(pixels_of(shown) - pixels_of(before)).max() <= SMOOTHING:
                self.done["pixels checked"] += 1
                return
        self.fail_on(shown, before)

    def fail_on(self, shown, fresh):
        shown.save(str(self.folder / "shown.png"))
        fresh.save(str(self.folder / "fresh.png"))
        raise AssertionError(f"a stale picture: see {self.folder}")

    def check_the_picture(self):
        """What is on screen must be what a fresh engine gives, and what a fresh drawing shows."""
        screen = self.window.current
        if screen is self.window.screens.get(WATCH):
            screen.playback.set_running(False)
            if screen.playback.target > 20_000:
                screen.playback.seek(self.dice.randrange(20_000))
            shown, race = settle(self.qtbot, screen), Race()
            race.load(screen.trial)
            if race.compiled:
                fresh = race.approach(screen.playback.target)
                assert (shown.record.pulls.tolist(), str(shown.why.sentence)) == (
                    fresh.record.pulls.tolist(),
                    str(fresh.why.sentence),
                )
            run_view = screen.run_view
            self.qtbot.waitUntil(lambda: not run_view.stage.moving and not run_view._stale)
            before = run_view.grab().toImage()
            run_view.redraw()
            if (fresh := run_view.grab().toImage()) != before:
                self.fail_on(before, fresh)
            self.done["pictures checked"] += 1
        elif screen is self.window.screens.get(COMPARE):

            def is_current_or_says_not():
                findings = screen.results.findings
                unfinished = screen.worker.running or screen.cancel_button.isVisible()
                return unfinished or not findings or findings.scenario == screen.scenario

            self.qtbot.waitUntil(is_current_or_says_not)
            self.done["pictures checked"] += 1

"""The menu bar. The File menu and one more change with the screen."""

import sys
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from engine import VERSION
from engine.text import Text, _
from gui.actions import make_action
from gui.history import History
from gui.notices import NOTICES
from gui.screen import Screen
from gui.shell.frame import Frame
from gui.shell.kiosk import KioskController
from gui.shell.opening import Opening
from gui.shell.screen_specs import TABS, WELCOME
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.language import other_language, speak
from gui.style.style_sheet import styled
from gui.widgets.basics import Words

Standard = QKeySequence.StandardKey
# The first is the one that menus and tooltips show. On macOS, F11 shows the desktop.
PRESENT_KEYS = ("Ctrl+Meta+F", "F11") if sys.platform == "darwin" else ("F11", Standard.FullScreen)


class Menus:
    def __init__(self, window: Frame, opening: Opening, kiosk: KioskController) -> None:
        self._window = window
        self._screen_name: Words = ""
        self.open = make_action(window, Text("Open…"), opening.ask_for_file, Standard.Open)
        self.machines = [
            make_action(window, Text("Paste a table"), opening.paste, Standard.Paste),
            make_action(window, Text("Edit the machine…"), window.type_levers),
        ]
        self.policies = [
            make_action(window, Text("New policy…"), opening.new_policy),
            make_action(window, Text("Load policy…"), opening.ask_for_policy),
        ]
        self.undo = make_action(
            window, Text("Undo the last edit"), lambda: self._travel(History.undo), Standard.Undo
        )
        self.redo = make_action(window, Text("Redo"), lambda: self._travel(History.redo), Standard.Redo)
        self.split = make_action(window, Text("An even split or a bandit?"), window.ask_about_split, "Ctrl+B")
        self.export = make_action(window, Text("Export a plot…"), self._export, "Ctrl+E")
        self.quit = make_action(window, Text("Quit"), window.close, "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.theme = make_action(window, Text("Dark or light"), self._swap_theme, "Ctrl+T")
        self.language = make_action(window, Text("Switch the language"), self._swap_language, "Ctrl+Shift+L")
        self.booth = make_action(window, Text("Booth mode"), kiosk.open, "Ctrl+F11")
        self.sidebar = make_action(window, Text("Show or hide the settings"), self._swap_settings, "F9")
        self.still = make_action(window, Text("Reduce motion"), self._set_still, checkable=True)
        self.still.setChecked(APPEARANCE.still)
        self.mute = make_action(window, Text("Mute the sound"), self._set_muted, "M", checkable=True)
        self.mute.setChecked(SPEAKER.muted)
        self.present = make_action(
            window,
            Text("Present"),
            lambda: window.set_presenting(not APPEARANCE.presenting),
            *PRESENT_KEYS,
        )
        make_action(window, "", self._escape, "Esc")
        self.guide = make_action(
            window, Text("User guide"), partial(self._help, "guide"), Standard.HelpContents
        )
        self.glossary = make_action(window, Text("Glossary"), partial(self._help, "glossary"))
        self.about = make_action(window, Text("About Leverlab"), self._about)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

        for index in range(len(TABS)):
            make_action(window, "", partial(window.choose_tab, index), f"Ctrl+{index + 1}")
        self._file = self._menu(lambda: _("&File"))
        self._screen = self._menu(self._screen_title)
        self._menu(lambda: _("&View")).addActions(
            [self.theme, self.language, self.still, self.mute, self.sidebar, self.present, self.booth]
        )
        self._menu(lambda: _("&Help")).addActions(
            [
                self.guide,
                self.glossary,
                make_action(window, Text("Welcome"), lambda: window.go_to(WELCOME)),
                self.about,
            ]
        )

    def show_screen(self, screen: Screen, name: Words) -> None:
        self._screen_name = name
        self._screen.setTitle(self._screen_title())
        self._screen.clear()
        self._screen.addActions(screen.menu_actions)
        self._screen.addSeparator()
        self._screen.addActions([self.undo, self.redo] if screen.history else [])
        self._screen.addAction(self.split)
        self._file.clear()
        for group in (
            [self.open, *self.machines],
            self.policies,
            screen.file_actions,
            [self.export],
            [self.quit],
        ):
            self._file.addSeparator()
            self._file.addActions(group)

    def _travel(self, step: Callable[[History], None]) -> None:
        if history := self._window.current.history:
            self._window.banner.dismiss()
            step(history)

    def _screen_title(self) -> str:
        return _("&{screen}", screen=self._screen_name)

    def _menu(self, title: Callable[[], str]) -> QMenu:
        menu = self._window.menuBar().addMenu("")
        on_appearance_change(menu, lambda: menu.setTitle(title()))
        return menu

    def _export(self) -> None:
        from gui.shell.plot_dialog import PlotDialog

        if cards := self._window.current.plot_cards():
            (self._window.findChild(PlotDialog) or PlotDialog(self._window)).ask_about(cards)
        else:
            NOTICES.tell(_("There are no plots on this screen to export."))

    def _swap_theme(self) -> None:
        APPEARANCE.theme_name = self._window.settings.theme = (
            "light" if APPEARANCE.theme_name == "dark" else "dark"
        )
        APPEARANCE.apply()

    def _swap_language(self) -> None:
        self._window.settings.language = "en" if other_language() == "en" else "zh"
        speak(other_language())

    def _swap_settings(self) -> None:
        self._window.show_settings(not APPEARANCE.settings_shown)

    def _set_still(self) -> None:
        APPEARANCE.still = self._window.settings.still = self.still.isChecked()
        APPEARANCE.apply()

    def _set_muted(self) -> None:
        SPEAKER.muted = self._window.settings.muted = self.mute.isChecked()

    def _escape(self) -> None:
        if self._window.banner.isVisible():
            self._window.banner.dismiss()
        elif APPEARANCE.presenting:
            self.present.trigger()
        self._window.current.setFocus()

    def _help(self, page: str) -> None:
        from gui.shell.manual import Manual

        (self._window.findChild(Manual) or Manual(self._window)).turn_to(page)

    def _about(self) -> None:
        styled(box := QMessageBox(self._window))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(_("About Leverlab"))
        box.setIconPixmap(self._window.windowIcon().pixmap(APPEARANCE.px(64)))
        box.setText(f"Leverlab {VERSION}")
        box.setInformativeText(
            _(
                "A slot-machine simulator that teaches exploration against exploitation. "
                "It never connects out, and listens only while you have a room open."
            )
        )
        box.open()

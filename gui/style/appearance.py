"""How everything looks just now: theme, size and motion. One signal announces any change."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

from engine.paths import ASSETS
from gui.style.theme import THEMES, Theme, palette_of

FAMILIES = ["Inter", "PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC"]


class Appearance(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.theme_name = "dark"
        self.scale = 1.0  # follows the size of the window
        self.upright = False  # the window is taller than it is wide
        self.presenting = False
        self.settings_shown = True
        self.still = False  # no animation

    @property
    def theme(self) -> Theme:
        return THEMES[self.theme_name]

    @property
    def line_width(self) -> float:
        return self.scale * (3.0 if self.presenting else 2.4)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float, bold: bool = False) -> QFont:
        return font_of(self.px(size), bold)

    def apply(self) -> None:
        """Call after changing an attribute."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        load_fonts()
        if app.font() != (font := font_of(14, False, tabular=False)):
            app.setFont(font)
        if app.palette() != (palette := palette_of(self.theme)):
            app.setPalette(palette)
        self.changed.emit()


APPEARANCE = Appearance()


class Follower(QObject):
    def __init__(self, owner: QObject, restyle: Callable[[], object]) -> None:
        super().__init__(owner)
        self._restyle = restyle
        self._following, self._behind = True, False
        APPEARANCE.changed.connect(self.restyle)
        restyle()

    def restyle(self) -> None:
        self._behind = not self._following
        if self._following:
            self._restyle()

    def set_following(self, following: bool) -> None:
        self._following = following
        if self._behind:
            self.restyle()


def on_appearance_change(owner: QObject, restyle: Callable[[], object]) -> None:
    """Call `restyle` now, and for as long as `owner` lives, after each change of look or language."""
    Follower(owner, restyle)


def set_following(owner: QObject, following: bool) -> None:
    """What is out of sight can skip changes of look, and catch up when it is next shown."""
    for follower in owner.findChildren(Follower):
        follower.set_following(following)


@cache
def load_fonts() -> None:
    for path in sorted((ASSETS / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font_of(pixels: int, bold: bool, tabular: bool = True) -> QFont:
    font = QFont()
    font.setFamilies(FAMILIES)
    font.setPixelSize(max(1, pixels))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if tabular and bold:  # so that a running figure does not jitter
        font.setFeature(QFont.Tag("tnum"), 1)
    return font

"""The screens by name. None is imported until it is asked for."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from engine.text import Text

if TYPE_CHECKING:
    from gui.booth.screen import BoothScreen
    from gui.classroom.screen import ClassScreen
    from gui.compare.screen import CompareScreen
    from gui.learn.screen import LearnScreen
    from gui.play.screen import PlayScreen
    from gui.screen import Screen
    from gui.watch.screen import WatchScreen
    from gui.welcome.screen import WelcomeScreen


@dataclass(frozen=True)
class ScreenSpec[Kind: Screen]:
    folder: str
    class_name: str
    name: Text
    tip: Text | str = ""

    def screen_class(self) -> type[Kind]:
        kind: type[Kind] = getattr(import_module(f"gui.{self.folder}.screen"), self.class_name)
        return kind


WATCH: ScreenSpec[WatchScreen] = ScreenSpec(
    "watch", "WatchScreen", Text("Watch"), Text("See a policy learn, pull by pull.")
)
PLAY: ScreenSpec[PlayScreen] = ScreenSpec(
    "play", "PlayScreen", Text("Play"), Text("A match against the algorithms.")
)
COMPARE: ScreenSpec[CompareScreen] = ScreenSpec(
    "compare", "CompareScreen", Text("Compare"), Text("Thousands of runs, side by side.")
)
LEARN: ScreenSpec[LearnScreen] = ScreenSpec(
    "learn", "LearnScreen", Text("Learn"), Text("Courses and short lessons, each with a live experiment.")
)
CLASS: ScreenSpec[ClassScreen] = ScreenSpec(
    "classroom", "ClassScreen", Text("Class"), Text("The whole room plays the same match, from their phones.")
)
BOOTH: ScreenSpec[BoothScreen] = ScreenSpec("booth", "BoothScreen", Text("Booth"))
WELCOME: ScreenSpec[WelcomeScreen] = ScreenSpec("welcome", "WelcomeScreen", Text("Welcome"))
TABS: list[ScreenSpec[Any]] = [WATCH, PLAY, COMPARE, LEARN, CLASS]

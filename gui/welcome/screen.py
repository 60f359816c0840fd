"""Three levers to try, and three ways in: watch, play or teach."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from engine.scenarios.bundled import bundled
from engine.scenarios.trial import Trial
from engine.sessions.exhibition import first_taste
from engine.text import Text
from gui.keys import NumberKeys
from gui.levers.scene import Scene
from gui.levers.stage import Stage
from gui.screen import Navigator, Screen
from gui.sound.speaker import SPEAKER
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.icons import drawing_of
from gui.style.lettering import LEFT, write, write_wrapped
from gui.style.painting import disc
from gui.table.table import SPIN_SECONDS
from gui.widgets.basics import Tile, describe
from gui.widgets.layouts import Card, column, row_or_column, sized
from gui.widgets.prose import Prose

PULLS_TO_THE_DILEMMA = 4


class Door(Tile):
    def __init__(self, symbol: str, title: Text, promise: Text) -> None:
        super().__init__()
        self._symbol, self._title, self._promise = symbol, title, promise
        self.setCheckable(False)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Fixed)
        describe(self, title)
        sized(self, height=124)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, unit = APPEARANCE.theme, QRectF(self.rect()), APPEARANCE.px(18)
        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            disc(painter, 3 * unit, box.center().y(), 2 * unit, theme.accent)
            drawing_of(self._symbol, theme.on_accent).render(
                painter, QRectF(2 * unit, box.center().y() - unit, 2 * unit, 2 * unit)
            )
            words = QRectF(6 * unit, unit, box.width() - 7 * unit, 2 * unit)
            write(painter, words, str(self._title), APPEARANCE.font(26, True), theme.text, LEFT)
            words = words.adjusted(0, 2 * unit, 0, 2.8 * unit)
            write_wrapped(painter, words, str(self._promise), APPEARANCE.font(17), theme.muted)


class WelcomeScreen(Screen):
    shows_policies = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.match, self.stage, self.line = first_taste(), Stage(), Prose(30, bold=True, centred=True)
        self._keys = NumberKeys()
        self.doors = (
            Door(
                "eye",
                Text("Watch"),
                Text("See an algorithm look for the best lever, and why it pulls each one."),
            ),
            Door(
                "play", Text("Play"), Text("Climb a ladder of robots. The first level takes half a minute.")
            ),
            Door("book", Text("Teach"), Text("Lessons with live experiments, for a class or by yourself.")),
        )
        sized(self.line, height=84)
        floor = Card(column(self.line, (self.stage, 1), margin=(24, 12)))
        self.setLayout(column((floor, 1), row_or_column(*((door, 1) for door in self.doors))))
        self.doors[0].clicked.connect(self._watch)
        self.doors[1].clicked.connect(lambda: navigator.show_lobby())
        self.doors[2].clicked.connect(lambda: navigator.teach())
        self.stage.picked.connect(self._pull)
        self.stage.landed.connect(self._land)
        on_appearance_change(self, self._show)

    def enter(self) -> None:
        self.navigator.settings.welcomed = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (seat := self._keys.press(event)) is not None:
            self._pull(seat)
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self._keys.release(event)

    def _watch(self) -> None:
        self.navigator.watch(Trial(bundled("five-slots")), running=True)

    def _pull(self, seat: int) -> None:
        if seat < len(self.match.seats):
            self.stage.land()
            self.match = self.match if self.match.turns_left else first_taste()
            SPEAKER.play("handle", "reels")
            self.stage.pull(seat, self.match.pull(seat), SPIN_SECONDS)

    def _land(self) -> None:
        SPEAKER.play("coins" if self.match.you.paid[-1] else "miss")
        self._show()

    def _show(self) -> None:
        match = self.match
        self.stage.show_scene(Scene(True, (), match.record, match.you.levers[-1] if match.choices else -1))
        self.line.set_text(
            Text("One of these pays most often. Click one to pull it.")
            if len(match.choices) < PULLS_TO_THE_DILEMMA
            else Text("Stay with the one that looks best, or try another? That is what Leverlab is about.")
        )

"""The ladder: the next level, the daily machine, and all the levels."""

from collections.abc import Sequence
from datetime import date

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.ladder.awards import Awards
from engine.ladder.level import Level
from engine.play.cast import character_of
from engine.text import Text, _
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.icons import drawing_of
from gui.style.lettering import CENTRE, LEFT, write, write_wrapped
from gui.widgets.basics import Button, Label, Tile, Words, plain_tip
from gui.widgets.faces import draw_face
from gui.widgets.layouts import Card, column, empty, row_or_column, scrolling, sized, spaced
from gui.widgets.prose import Prose
from gui.widgets.stars import draw_stars


class LevelTile(Tile):
    def __init__(self, level: Level, number: int) -> None:
        super().__init__()
        self.level, self.number = level, number
        self.stars: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        on_appearance_change(self, lambda: self.setMinimumHeight(APPEARANCE.px(170)))

    def nextCheckState(self) -> None:
        """The gold edge marks the next level, and is not the user's to move."""

    def show_state(self, stars: int | None, is_open: bool, is_next: bool) -> None:
        self.stars = stars
        self.setEnabled(is_open)
        self.setChecked(is_next)
        about = (
            _("Stars: {stars} of 3.", stars=stars or 0)
            if is_open
            else _("Pass the level before it to open it.")
        )
        self.setAccessibleName(f"{self.number}. {self.level.title}. {about}")
        self.setToolTip(plain_tip(about))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, robot = APPEARANCE.theme, QRectF(self.rect()), self.level.scenario.entries[0]
        pad, side = APPEARANCE.px(12), min(box.height() * 0.36, box.width() * 0.6)
        top = (box.height() - side - APPEARANCE.px(104)) / 2

        def band(start: float, height: float) -> QRectF:
            return QRectF(
                pad / 2, top + side + APPEARANCE.px(start), box.width() - pad, APPEARANCE.px(height)
            )

        with QPainter(self) as painter:
            self.draw_card(painter, theme.panel)
            number = QRectF(pad, pad * 0.7, box.width(), 2 * pad)
            colour = theme.accent_text if self.isEnabled() else theme.muted
            write(painter, number, str(self.number), APPEARANCE.font(20, True), colour, LEFT)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            face = QRectF(box.center().x() - side / 2, top, side, side)
            draw_face(painter, face, robot.policy.id, "worried" if self.stars == 3 else "calm")
            painter.setOpacity(1)
            write(painter, band(4, 20), str(character_of(robot).name), APPEARANCE.font(14), theme.muted)
            colour = theme.text if self.isEnabled() else theme.muted
            write_wrapped(
                painter, band(26, 44), str(self.level.title), APPEARANCE.font(17, True), colour, CENTRE
            )
            if self.isEnabled():
                draw_stars(painter, band(76, 28), self.stars or 0)
            else:
                lock = band(78, 24)
                lock.setRect(box.center().x() - lock.height() / 2, lock.top(), lock.height(), lock.height())
                drawing_of("lock", theme.muted).render(painter, lock)


class LadderPage(QWidget):
    picked = Signal(object)  # a level

    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[LevelTile] = []
        self.next_level: Level | None = None
        self.play_words: Words = Text("Play")
        self.play_button = Button(self.play_words, symbol="play", role="primary")
        self.play_button.setProperty("tall", True)
        self.daily_button = Button(symbol="dice")
        self.daily_button.setProperty("tall", True)
        self.tally, self.daily_line = Label(role="lead", wrap=True), Label(role="story", wrap=True)
        pitch = Prose(17)
        pitch.set_text(
            Text("Each level has one idea and one robot. Stars are for good decisions, not for good luck.")
        )
        ladder = Card(
            column(
                Label(Text("Beat the robots"), "title"),
                (pitch, 1),
                self.tally,
                self.play_button,
                gap=12,
                margin=16,
            )
        )
        daily_pitch = Prose(17)
        daily_pitch.set_text(Text("One machine a day, the same for everyone. You get one try."))
        daily = Card(
            column(
                Label(Text("Daily machine"), "brand"),
                (daily_pitch, 1),
                self.daily_line,
                self.daily_button,
                gap=10,
                margin=16,
            )
        )
        for card in (ladder, daily):
            sized(card, width=290, lying_only=True)
        self._grid = QGridLayout()
        spaced(self._grid, 8, 0)
        side = column((ladder, 5), (daily, 4))
        on_appearance_change(
            side,
            lambda: side.setDirection(
                side.Direction.LeftToRight if APPEARANCE.upright else side.Direction.TopToBottom
            ),
        )
        on_appearance_change(self, lambda: pitch.setMinimumHeight(APPEARANCE.px(70)))
        self.setLayout(row_or_column(side, (scrolling(self._grid), 1)))
        on_appearance_change(self, self._arrange)

    def show_ladder(self, levels: Sequence[Level], awards: Awards, all_open: bool) -> None:
        if [tile.level for tile in self.tiles] != list(levels):
            empty(self._grid)
            self.tiles = [LevelTile(level, number) for number, level in enumerate(levels, 1)]
            for tile in self.tiles:
                tile.clicked.connect(self._pick)
            self._arrange()
        self.next_level, opened = awards.next_among(levels), awards.open_among(levels)
        for tile in self.tiles:
            tile.show_state(
                awards.stars_on(tile.level), all_open or tile.level in opened, tile.level is self.next_level
            )
        stars = sum(tile.stars or 0 for tile in self.tiles)
        chips = f"{awards.chips:,}".replace("-", "−")
        tally = Text(
            "Stars: {stars} of {most}\nChips: {chips}", stars=stars, most=3 * len(levels), chips=chips
        )
        self.tally.set_text(tally, Text("Chips come from your bets on the best lever."))
        self.play_words = Text("Play level {number}", number=levels.index(self.next_level) + 1)
        streak, played = awards.streak(date.today()), awards.stars_of(date.today()) is not None
        self.daily_line.set_text(Text("Days in a row: {days}", days=streak))
        self.daily_button.set_text(Text("See today's result") if played else Text("Play today's machine"))

    def _arrange(self) -> None:
        columns = (
            (3 if len(self.tiles) % 4 else 4) if APPEARANCE.upright else 6 if len(self.tiles) > 10 else 5
        )
        for index, tile in enumerate(self.tiles):
            self._grid.removeWidget(tile)
            self._grid.addWidget(tile, *divmod(index, columns))
        for index in range(6):
            self._grid.setColumnStretch(index, index < columns)

    def _pick(self) -> None:
        tile = self.sender()
        assert isinstance(tile, LevelTile)
        self.picked.emit(tile.level)

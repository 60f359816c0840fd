"""The gallery of opponents."""

from itertools import pairwise
from math import inf

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.parameter import Told
from engine.play import strength
from engine.play.cast import CAST, character_of, full_name, rule_of
from engine.play.match import MOST_OPPONENTS
from engine.play.strength import Strength
from engine.policies import POLICIES
from engine.policy import Entry
from engine.text import _, figure
from gui.jobs import JobSlot
from gui.style.appearance import APPEARANCE, on_appearance_change
from gui.style.lettering import LEFT, RIGHT, fitted, text_width, write, write_wrapped
from gui.widgets.basics import Tile, plain_tip
from gui.widgets.faces import draw_face
from gui.widgets.layouts import empty

LOWEST, TALLEST = 62, 96  # of a card
TWO_ABREAST = 520  # the width that two cards need


class OpponentCard(Tile):
    def __init__(self, entry: Entry, told: Told) -> None:
        super().__init__()
        self.entry, self._told = entry, told
        self.strength: Strength | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        on_appearance_change(self, lambda: self.setMinimumSize(120, APPEARANCE.px(LOWEST)))
        on_appearance_change(self, lambda: self.setMaximumHeight(APPEARANCE.px(TALLEST)))
        on_appearance_change(self, self.describe)

    @property
    def _rule(self) -> str:
        return rule_of(self.entry, self._told)

    def describe(self) -> None:
        lines = [full_name(self.entry, self._told), str(character_of(self.entry).motto)]
        if measured := self.strength:
            lines.append(
                _(
                    "{level}: it scores {score} on average in {games:,} games of this length.",
                    level=measured.words,
                    score=figure(measured.mean_score, 1),
                    games=measured.games,
                )
            )
        self.setAccessibleName(" ".join(lines))
        self.setToolTip(plain_tip("\n".join(lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, box, (name, line, *_lines) = APPEARANCE.theme, QRectF(self.rect()), character_of(self.entry)
        with QPainter(self) as painter:
            self.draw_card(painter, theme.raised)
            side = box.height() * 0.76
            draw_face(
                painter, QRectF(APPEARANCE.px(7), (box.height() - side) / 2, side, side), self.entry.policy.id
            )
            words = QRectF(
                side + APPEARANCE.px(14),
                box.center().y() - APPEARANCE.px(27),
                box.width() - side - APPEARANCE.px(23),
                APPEARANCE.px(20),
            )
            bold, small = APPEARANCE.font(15, True), APPEARANCE.font(12)
            level = str(self.strength.words) if self.strength else "…"
            write(
                painter,
                words,
                level,
                APPEARANCE.font(12, True),
                theme.accent_text if self.strength and self.strength.level > 3 else theme.muted,
                RIGHT,
            )
            title = words.adjusted(0, 0, -text_width(level, small) - APPEARANCE.px(8), 0)
            write(painter, title, str(name), bold, theme.text, LEFT)
            title.setLeft(title.left() + text_width(str(name), bold) + APPEARANCE.px(6))
            # Where the values do not fit, the tooltip has them.
            crowded = text_width(self._rule, APPEARANCE.font(10)) > title.width() and not self.entry.chosen
            rule = str(self.entry.policy.name) if crowded else self._rule
            write(
                painter, title, rule, fitted(rule, small, title.width(), APPEARANCE.px(10)), theme.muted, LEFT
            )
            below = QRectF(words.left(), words.bottom(), words.width(), APPEARANCE.px(35))
            write_wrapped(painter, below, str(line), APPEARANCE.font(13), theme.text)


class Gallery(QWidget):
    """Choosing a fourth opponent lets the first go; the last one cannot be unchosen."""

    chosen = Signal(object)  # a tuple of entries

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[OpponentCard] = []
        self._picked: tuple[Entry, ...] = ()
        self._measured: tuple[Told, list[Entry]] | None = None
        self._measuring = JobSlot(self)
        self._columns = 2
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        on_appearance_change(self, lambda: self._grid.setSpacing(APPEARANCE.px(6)))

    def show_choice(self, told: Told, picked: tuple[Entry, ...]) -> None:
        self._picked = picked
        policies = [POLICIES[name] for name in dict.fromkeys((*CAST, *POLICIES))]
        entries = [Entry(policy) for policy in policies if not policy.misfit(told)]
        entries = [entry for entry in picked if entry not in entries] + entries
        if self._measured != (told, entries):
            self._measured = told, entries
            self._deal_cards(told, entries)
            self._measuring.start(strength.measure(told, entries), self._show_strengths, self._sort)
        for card in self.cards:
            card.setChecked(card.entry in picked)

    def _deal_cards(self, told: Told, entries: list[Entry]) -> None:
        empty(self._grid)
        self.cards = [OpponentCard(entry, told) for entry in entries]
        for card in self.cards:
            card.clicked.connect(self._toggle)
        self._arrange()

    def _arrange(self) -> None:
        self._columns = 2 if self.width() >= APPEARANCE.px(TWO_ABREAST) else 1
        for index, card in enumerate(self.cards):
            self._grid.removeWidget(card)
            self._grid.addWidget(card, *divmod(index, self._columns))
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, self._columns - 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (self.width() >= APPEARANCE.px(TWO_ABREAST)) != (self._columns == 2):
            self._arrange()

    def _show_strengths(self, strengths: list[Strength | None]) -> None:
        for card, measured in zip(self.cards, strengths, strict=True):
            if card.strength != measured:
                card.strength = measured
                card.describe()

    def _sort(self, error: BaseException | None) -> None:
        self.cards.sort(key=lambda card: card.strength.gain if card.strength else inf)
        self._arrange()
        for card, following in pairwise(self.cards):
            self.setTabOrder(card, following)

    def _toggle(self) -> None:
        card = self.sender()
        assert isinstance(card, OpponentCard)
        others = tuple(entry for entry in self._picked if entry != card.entry)
        self.chosen.emit(
            (*others, card.entry)[-MOST_OPPONENTS:] if card.isChecked() or not others else others
        )

"""Tells the room's server what the round on screen means for the phones."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from engine.classroom.round import Round
from engine.room.briefing import Briefing, fits_phones
from engine.room.messages import Pictures
from gui.notices import refusals_shown
from gui.room.link import RoomLink
from gui.room.pictures import drawing_pictures


class Phones(QObject):
    def __init__(self, owner: QObject, link: RoomLink) -> None:
        super().__init__(owner)
        self._link, self._briefing = link, Briefing()
        self._round: Round | None = None
        self._pictures: Iterator[Pictures | None] = iter(())
        self._painter = QTimer(self, interval=1)
        self._painter.timeout.connect(self._draw_next)
        link.opened.connect(self._begin)

    def show_round(self, scored: Round) -> None:
        self._round = scored
        if not self._link.is_open:
            return
        with refusals_shown():
            if self._briefing.challenge != scored.challenge.symbols and fits_phones(scored.challenge):
                self._pictures = drawing_pictures(scored.challenge.scenario)
                self._painter.start()
            for command in self._briefing.news_of(scored):
                self._link.tell(command)

    def _begin(self) -> None:
        self._briefing = Briefing()
        if self._round:
            self.show_round(self._round)

    def _draw_next(self) -> None:
        if pictures := next(self._pictures):
            self._painter.stop()
            self._link.tell(pictures)

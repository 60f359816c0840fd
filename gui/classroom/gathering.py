"""While a round is under way: how to join it, and who has."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from engine.classroom.round import Round
from engine.room.messages import Naming, Person, Removed, Renamed
from engine.text import Text, _
from gui.classroom.crowd import Crowd
from gui.room.link import RoomLink
from gui.room.qr import QrCode
from gui.widgets.basics import Button, Label
from gui.widgets.inputs import Switch
from gui.widgets.layouts import STRETCH, Card, column, holder, row, row_or_column, sized
from gui.widgets.prose import Prose

HELP_MILLISECONDS = 30_000
STAY_ON_WIFI = Text("If it does not load, turn mobile data off. In WeChat, open it in the browser.")
NOBODY_YET = Text(
    "No phone has reached this computer yet. Try your own. Is it on the same Wi-Fi? Campus Wi-Fi often keeps devices apart, "
    "and a firewall may be in the way. Laptops with the code work without any network."
)


class Gathering(QWidget):
    def __init__(self, link: RoomLink, open_room: Callable[[], object]) -> None:
        super().__init__()
        self._link = link
        self._round: Round | None = None
        self.qr, self.wifi_qr, self.crowd = QrCode(), QrCode(), Crowd()
        self.address, self.code = (
            Prose(30, bold=True, gold=True, centred=True),
            Prose(64, bold=True, gold=True, centred=True),
        )
        self._scan, self._wifi, self._laptops = (Prose(20, centred=True) for _each in range(3))
        self._advice, self.count, self.help = (
            Prose(15, centred=True),
            Label(role="brand"),
            Prose(20, centred=True),
        )
        self._advice.set_text(STAY_ON_WIFI)
        self.typed = Switch(Text("Let people type their names"))
        self.open_button = Button(Text("Open the room for phones"), open_room, "phone", "primary")
        for words, height in (
            (self.address, 44),
            (self._scan, 30),
            (self._wifi, 30),
            (self._advice, 24),
            (self._laptops, 32),
            (self.code, 100),
        ):
            sized(words, height=height)
        self._wifi_part = holder(column(self._wifi, (self.wifi_qr, 1), gap=4))
        codes = row((self._wifi_part, 2), (column(self._scan, (self.qr, 1), gap=4), 3), gap=16)
        self._phones = holder(column((codes, 1), self.address, self._advice, gap=2))
        joining = column(
            (self._phones, 100),
            STRETCH,
            self._laptops,
            self.code,
            STRETCH,
            self.open_button,
            gap=2,
            margin=12,
        )
        people = column(row(self.count, STRETCH, self.typed), (self.crowd, 1), (self.help, 1), margin=14)
        self.setLayout(row_or_column((Card(joining), 1), (Card(people), 1)))
        self._waited = QTimer(self, singleShot=True, interval=HELP_MILLISECONDS)
        self._waited.timeout.connect(self._draw)
        self.crowd.picked.connect(self._offer_actions)
        self.typed.toggled.connect(self._tell_naming)
        link.opened.connect(self._tell_naming)
        link.opened.connect(self._waited.start)
        link.changed.connect(self._draw)

    def show_round(self, scored: Round) -> None:
        self._round = scored
        self._draw()

    def _tell_naming(self) -> None:
        self._link.tell(Naming(self.typed.isChecked()))

    def _draw(self) -> None:
        if not (scored := self._round):
            return
        link, status, challenge = self._link, self._link.status, scored.challenge
        for part in (self._phones, self.typed):
            part.setVisible(link.is_open)
        self.open_button.setHidden(link.is_open)
        self._wifi_part.setVisible(bool(link.wifi))
        if link.wifi:
            from segno.helpers import make_wifi_data

            self.wifi_qr.show_text(make_wifi_data(*link.wifi, security="WPA" if link.wifi[1] else None))
            self._wifi.set_text(Text("1. Join {wifi}", wifi=link.wifi[0]))
        self._scan.set_text(Text("2. Scan to play") if link.wifi else Text("Scan to play"))
        self.qr.show_text(status.link)
        self.address.set_text(status.link.removeprefix("http://") or "…")
        code = challenge.code if challenge.typable else Text("a file from the presenter")
        self._laptops.set_text(
            Text("In Leverlab, join with {code}", code=code)
            if link.is_open
            else Text("Open Class in Leverlab, and join with")
        )
        self.code.set_text(code)
        self.code.setHidden(link.is_open)
        by_phone = set(scored.stored.phones.values())
        by_code = [
            Person("", str(each.name) or _("No name"), 1.0)
            for each in scored.players
            if each.code not in by_phone
        ]
        self.crowd.show_people(people := [*status.people, *sorted(by_code)])
        done = sum(person.done == 1 for person in people)
        self.count.set_text(Text("Here: {people:,}. Finished: {done:,}.", people=len(people), done=done))
        self.crowd.setVisible(bool(people))
        self.help.setHidden(bool(people))
        if not link.is_open:
            self.help.set_text(
                Text(
                    "At the end each player gets a result code. Paste the chat that they send it to, or drop their files."
                )
            )
        else:
            self.help.set_text(
                Text("Names appear here as people join.")
                if status.visits or self._waited.isActive()
                else NOBODY_YET
            )

    def _offer_actions(self, person: Person, place: QPoint) -> None:
        if not person.id:  # they came by code
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Give a made-up name"), lambda: self._link.tell(Renamed(person.id, "")))
        menu.addAction(_("Rename…"), lambda: self._ask_name(person))
        menu.addAction(_("Remove"), lambda: self._link.tell(Removed(person.id)))
        menu.popup(place)

    def _ask_name(self, person: Person) -> None:
        question = QInputDialog(self)
        question.setWindowTitle(_("Rename…"))
        question.setLabelText(_("Name"))
        question.setTextValue(person.name)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        question.textValueSelected.connect(lambda name: self._link.tell(Renamed(person.id, name)))
        question.open()

"""Before anything listens: which network, and what the computer may ask."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from engine.room import USUAL_PORT
from engine.room.journal import people_in_last_room
from engine.text import Joined, Text, _
from gui.panels.machine_panel import captioned
from gui.room.link import RoomLink
from gui.room.networks import Network, networks
from gui.style.style_sheet import styled
from gui.widgets.basics import Button, Label, describe
from gui.widgets.inputs import Chooser, Counter, Switch
from gui.widgets.layouts import STRETCH, column, fit_dialog, row

FIREWALLS = {
    "win32": Text(
        "If Windows asks about its firewall, choose Allow, also for public networks. Cancel would shut the phones out for good."
    ),
    "darwin": Text("If macOS asks about incoming connections or the local network, choose Allow."),
}


def advice_on(network: Network) -> Text:
    if network.only_here:
        return Text(
            "Only a browser on this computer can reach this address. For phones, join a Wi-Fi network or start a hotspot first."
        )
    if network.public:
        return Text(
            "This address is public, so the whole internet can reach it. A router or hotspot of your own is safer."
        )
    return Text("The phones must be on this network too. It needs no internet.")


class RoomDialog(QDialog):
    def __init__(self, window: QWidget, link: RoomLink) -> None:
        super().__init__(window)
        self._link, people, found = link, people_in_last_room(), networks()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Open the room"))
        self.network, self.port = Chooser(Text("Network")), Counter(1024, 65535, Text("Port"))
        self.network.offer([(each, f"{each.address}  {each.name}") for each in found], found[0])
        self.port.setGroupSeparatorShown(False)
        self.port.setValue(USUAL_PORT)
        self.wifi_name, self.wifi_password, self._advice = (
            QLineEdit(maxLength=32),
            QLineEdit(maxLength=63),
            Label(role="story", wrap=True),
        )
        describe(self.wifi_name, Text("Wi-Fi name"))
        describe(self.wifi_password, Text("Wi-Fi password"))
        self.keep = Switch(Text("Keep the last room's link and its people ({people:,})", people=people))
        self.keep.setChecked(bool(people))
        self.open_button = Button(Text("Open the room"), self._open, "phone", "primary")
        self.open_button.setDefault(True)
        self.setLayout(
            column(
                Label(Text("Open the room"), "title"),
                row((captioned(Text("Network"), self.network), 3), (captioned(Text("Port"), self.port), 1)),
                (self._advice, 1),
                Label(
                    Text("If you fill these in, the projector also shows a code that joins the Wi-Fi."),
                    "muted",
                    wrap=True,
                ),
                row(
                    captioned(Text("Wi-Fi name"), self.wifi_name),
                    captioned(Text("Wi-Fi password"), self.wifi_password),
                ),
                self.keep,
                row(STRETCH, Button(Text("Cancel"), self.reject), self.open_button),
                gap=12,
                margin=20,
            )
        )
        self.keep.setVisible(bool(people))
        self.network.chosen.connect(self._advise)
        self._advise()
        styled(self)
        fit_dialog(self, 600, 420)

    def _advise(self) -> None:
        self._advice.set_text(Joined(advice_on(self.network.value), FIREWALLS.get(sys.platform, "")))

    def _open(self) -> None:
        self._link.wifi = (
            (self.wifi_name.text(), self.wifi_password.text()) if self.wifi_name.text() else None
        )
        self._link.open(self.network.value.address, self.port.value(), afresh=not self.keep.isChecked())
        self.accept()

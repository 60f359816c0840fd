"""This computer's addresses, with the one that the phones most likely share first."""

from ipaddress import ip_address
from typing import NamedTuple

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

Kind, Flag = QNetworkInterface.InterfaceType, QNetworkInterface.InterfaceFlag
NOT_A_ROOM = (
    "docker",
    "br-",
    "veth",
    "vmnet",
    "vbox",
    "virbr",
    "tun",
    "tap",
    "tailscale",
    "wg",
    "vpn",
    "vethernet",
    "virtualbox",
    "vmware",
)


class Network(NamedTuple):
    address: str
    name: str
    wireless: bool

    @property
    def only_here(self) -> bool:
        return ip_address(self.address).is_loopback

    @property
    def public(self) -> bool:
        return ip_address(self.address).is_global

    @property
    def unlikeliness(self) -> tuple[bool, ...]:
        virtual = any(word in self.name.lower() for word in NOT_A_ROOM)
        return self.public, self.only_here, virtual, ip_address(self.address).is_link_local, not self.wireless


def networks() -> list[Network]:
    """A public address comes last of all, so it is never taken unasked."""
    found = [
        Network(entry.ip().toString(), interface.humanReadableName(), interface.type() == Kind.Wifi)
        for interface in QNetworkInterface.allInterfaces()
        if interface.flags() & Flag.IsRunning
        for entry in interface.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]
    here = [] if any(network.only_here for network in found) else [Network("127.0.0.1", "", False)]
    return sorted(found + here, key=lambda network: network.unlikeliness)

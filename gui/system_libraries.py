"""On Linux, Qt aborts without certain libraries. This names them first. It imports no Qt."""

import ctypes
import os
import sys

# The Debian and Ubuntu package of each
FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",  # for the list of networks that a room can open on
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def window_system() -> str:
    """The Qt platform that Linux will use; empty if there is no display."""
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else ""
    return os.environ.get("QT_QPA_PLATFORM") or usual


def missing_packages(x11: bool) -> list[str]:
    missing = []
    for library, package in (FOR_QT | (FOR_X11 if x11 else {})).items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing

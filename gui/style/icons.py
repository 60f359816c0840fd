"""Line icons on a 24-unit grid, drawn in whatever colour the theme asks for."""

from functools import cache

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gui.style.painting import drawing_on

SOLID = 'fill="currentColor"'
EYE = '<path d="M2 12q4-7 10-7t10 7q-4 7-10 7t-10-7z"/><circle cx="12" cy="12" r="3"/>'
SPEAKER = f'<path {SOLID} d="M3 10h3l5-4.5v13L6 14H3z"/>'
SHAPES = {
    "play": f'<path {SOLID} d="M7 5l12 7-12 7z"/>',
    "pause": f'<path {SOLID} d="M7 5h3v14H7zM14 5h3v14h-3z"/>',
    "step": f'<path {SOLID} d="M6 6l9 6-9 6z"/><path d="M18 6v12"/>',
    "forward": f'<path {SOLID} d="M4 7l7 5-7 5zM14 7l7 5-7 5z"/>',
    "sound": SPEAKER + '<path d="M15.5 9a4.5 4.5 0 0 1 0 6M18.5 6a8.5 8.5 0 0 1 0 12"/>',
    "muted": SPEAKER + '<path d="M16 9.5l5 5M21 9.5l-5 5"/>',
    "phone": '<rect x="6.5" y="2.5" width="11" height="19" rx="2.5"/><path d="M11 18h2"/>',
    "lock": f'<rect {SOLID} x="6" y="11" width="12" height="9" rx="2"/><path d="M8.5 11V8a3.5 3.5 0 0 1 7 0v3"/>',
    "book": '<path d="M12 6.5Q8.5 4 3 4.5v14Q8.5 18 12 20.5 15.5 18 21 18.5v-14Q15.5 4 12 6.5v14"/>',
    "back": f'<path {SOLID} d="M18 6l-9 6 9 6z"/><path d="M6 6v12"/>',
    "reset": '<path d="M4.5 13a7.6 7.6 0 1 0 2-6.3L4 9M4 4v5h5"/>',
    "eye": EYE,
    "hidden": EYE + '<path d="M4 20L20 4"/>',
    "freeze": '<path d="M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9 3.5l3 3 3-3M9 20.5l3-3 3 3"/>',
    "dice": '<rect x="4" y="4" width="16" height="16" rx="3.5"/>'
    '<path stroke-width="2.6" d="M8.5 8.5v.01M15.5 8.5v.01M12 12v.01M8.5 15.5v.01M15.5 15.5v.01"/>',
    "theme": f'<circle cx="12" cy="12" r="8"/><path {SOLID} d="M12 4a8 8 0 0 1 0 16z"/>',
    "present": '<path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5"/>',
    "add": '<path d="M12 5v14M5 12h14"/>',
    "close": '<path d="M7 7l10 10M17 7L7 17"/>',
    "code": '<path d="M8 7l-5 5 5 5M16 7l5 5-5 5"/>',
    "chart": '<path d="M4 4v16h16M8 15l4-5 3 2 5-6"/>',
    "edit": '<path d="M4 20l1-5L16 4l4 4L9 19zM14 6l4 4"/>',
    "keyboard": '<rect x="2" y="5" width="20" height="14" rx="2.5"/>'
    '<path d="M6.5 10v.01M10.2 10v.01M13.8 10v.01M17.5 10v.01M8 14.5h8"/>',
    "send": '<path d="M21 3L3 10.5l7 3.5 3.5 7zM21 3L10 14"/>',
    "up": '<path d="M5 15l7-7 7 7"/>',
    "next": '<path d="M9 5l7 7-7 7"/>',
    "previous": '<path d="M15 5l-7 7 7 7"/>',
}


def drawing_of(name: str, colour: str) -> QSvgRenderer:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><g color="{colour}" fill="none" '
        f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{SHAPES[name]}</g></svg>'
    )
    return QSvgRenderer(svg.encode())


@cache
def icon(name: str, colour: str) -> QIcon:
    pixmap = QPixmap(72, 72)
    with drawing_on(pixmap) as painter:
        drawing_of(name, colour).render(painter)
    return QIcon(pixmap)

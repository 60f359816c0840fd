"""Writes the licence notices for whatever went into the portable folder."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from engine.paths import ASSETS
from portable.contents import Item

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
# Qt's wheels hold no licence text. The LGPL is a supplement to the GPL, so it takes both.
QT_PACKAGES = ("pyside6", "shiboken6")
QT_LICENCES = sorted((Path(__file__).parent / "licences").glob("*.txt"), reverse=True)
INTRODUCTION = """\
Third-party software in this copy of Leverlab

Leverlab uses Qt and Qt for Python (PySide6, Shiboken6) {qt}, copyright The Qt Company Ltd. and
other contributors, under the GNU Lesser General Public License (LGPL), version 3. They are
unmodified shared libraries in the folders PySide6 and shiboken6, which are in _internal or, on
macOS, in Leverlab.app/Contents/Frameworks. You may replace them with compatible builds, and
reverse-engineer Leverlab to debug such a change. Their source is at
https://code.qt.io/. Qt itself holds code of others, such as ICU, under the terms listed at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


class Component(NamedTuple):
    title: str
    licences: list[Path]


def write(folder: Path, rows: Iterable[tuple[str, str, str]]) -> None:
    items = [Item._make(row) for row in rows if row[1]]
    components = [python(), *fonts(), *packages(items), *system_libraries(items)]
    parts = [INTRODUCTION.format(qt=metadata.version("PySide6-Essentials"))]
    parts.append("\n".join(f"  {component.title}" for component in components))
    printed_under: dict[str, str] = {}
    for title, licences in components:
        parts.append(f"{'=' * 100}\n{title}\n{'=' * 100}")
        if not licences:
            print(f"No licence text was found for {title}. Add it to {FILE_NAME}.", file=sys.stderr)
        for path in licences:
            text = path.read_text(encoding="utf-8", errors="replace").strip("\n")
            earlier = printed_under.get(text)
            parts.append(f"--- {path.name} ---\n\n{f'As under {earlier}.' if earlier else text}")
            printed_under.setdefault(text, title)
    (folder / FILE_NAME).write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def python() -> Component:
    places = [Path(home, "LICENSE.txt") for home in (sysconfig.get_path("stdlib"), sys.base_prefix)]
    return Component(f"Python {platform.python_version()}", [path for path in places if path.is_file()][:1])


def fonts() -> Iterator[Component]:
    folder = ASSETS / "fonts"
    names = sorted(path.name for path in folder.iterdir() if path.suffix != ".txt")
    yield Component(f"Fonts: {', '.join(names)}", sorted(folder.glob("*.txt")))


def packages(items: list[Item]) -> Iterator[Component]:
    """Every distribution that gave a file. PyInstaller is one: its loader starts the program."""
    shipped = {Path(item.source) for item in items}
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or ()]
        if shipped.isdisjoint(files):
            continue
        records = [path for path in files if any(part.endswith(".dist-info") for part in path.parts)]
        licences = [path for path in records if LICENCE_NAME.search(path.name)]
        if package.name.lower().startswith(QT_PACKAGES):
            licences += QT_LICENCES
        # One that brings no licence text at least names its licence and its authors.
        licences = licences or [path for path in records if path.name == "METADATA"]
        yield Component(f"{package.name} {package.version}", licences)


def system_libraries(items: list[Item]) -> Iterator[Component]:
    """On Windows and macOS such libraries come with Python, not from a package manager."""
    names: defaultdict[tuple[Path, ...], list[str]] = defaultdict(list)
    for item in sorted(items) if sys.platform == "linux" else ():
        if item.from_system:
            names[system_licences(Path(item.source))].append(item.name)
    for licences, libraries in names.items():
        yield Component(", ".join(libraries), list(licences))


def system_licences(library: Path) -> tuple[Path, ...]:
    if owner := output_of("dpkg-query", "--search", f"*/{library.parent.name}/{library.resolve().name}"):
        own = Path("/usr/share/doc", owner.split(":")[0], "copyright")
        text = own.read_text(encoding="utf-8", errors="replace") if own.is_file() else ""
        # Debian keeps the common texts apart, and only points to them.
        paths = [own, *sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text)))]
    else:
        paths = [*output_of("rpm", "--query", "--licensefiles", "--file", str(library)).splitlines()]
    return tuple(path for path in map(Path, paths) if path.is_file())


def output_of(*command: str) -> str:
    if not shutil.which(command[0]):
        return ""
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout

"""What goes into the portable folder, and what stays out."""

import sys
import sysconfig
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files

from engine.paths import ROOT
from gui.system_libraries import FOR_X11

LOADED_BY_NAME = (
    "PySide6.QtOpenGL",
    "PySide6.QtOpenGLWidgets",
    "ziamath.fonts",
    "ziafont.fonts",
    "_cffi_backend",
)
FOR_USERS_POLICIES = ("bisect", "fractions", "heapq", "random", "statistics")
UNUSED_MODULES = (
    *("scipy", "matplotlib", "pytest", "setuptools", "pkg_resources", "tkinter", "readline", "ssl", "PIL"),
    *("IPython", "ipykernel", "ipywidgets", "pandas"),  # tqdm can use them, and the tests install them
    *("numba.tests", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool", "pyqtgraph.opengl"),
    *("PySide6.QtDBus", "PySide6.QtTest", "PySide6.QtUiTools"),
)
UNUSED_FILES = ("*/__pycache__/*", "*/opengl32sw.dll")
# Of Qt's plugins and translations, only these. Text in Chinese is typed through ibus.
USED_QT_PARTS = (
    *(f"platforms/*q{name}.*" for name in ("xcb", "wayland", "windows", "cocoa", "offscreen")),
    *("iconengines/*", "imageformats/*qsvg.*", "platformthemes/*portal*", "translations/qtbase_*"),
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/libxdg-shell.*"),
)
# The two xkbcommon libraries must be of one version, so both travel.
X11_HELPERS = ("libxcb-*", "libxkbcommon*")


class Item(NamedTuple):
    """A row of one of PyInstaller's tables of contents."""

    name: str
    source: str
    kind: str

    def matches(self, patterns: Iterable[str]) -> bool:
        return any(fnmatch(Path(self.name).as_posix(), pattern) for pattern in patterns)

    @property
    def from_package(self) -> bool:
        return any(
            Path(self.source).is_relative_to(sysconfig.get_path(key)) for key in ("purelib", "platlib")
        )

    @property
    def from_system(self) -> bool:
        return self.kind == "BINARY" and not self.from_package and not self.matches(["*python3*"])


def own_modules() -> list[str]:
    """All of them, because commands, screens and policies are imported by name."""
    sources = (path for package in ("engine", "gui") for path in (ROOT / package).rglob("*.py"))
    names = (".".join(path.relative_to(ROOT).with_suffix("").parts) for path in sources)
    return sorted(name.removesuffix(".__init__") for name in names)


def pages_and_fonts() -> list[tuple[str, str]]:
    """The manual for Help, and what the typesetter reads."""
    typesetter = [
        file for name in ("ziamath", "ziafont", "latex2mathml") for file in collect_data_files(name)
    ]
    return [(str(ROOT / "docs" / "*.md"), "docs"), *typesetter]


def needed(rows: Iterable[tuple[str, str, str]]) -> list[Item]:
    items = [item for item in map(Item._make, rows) if not is_unused(item)]
    return needed_on_linux(items) if sys.platform == "linux" else items


def is_unused(item: Item) -> bool:
    optional = item.matches(["PySide6*/plugins/*", "PySide6*/translations/*"])
    used = item.matches(f"*/{part}" for part in (*USED_QT_PARTS, "styles/*"))
    return item.matches(UNUSED_FILES) or (optional and not used)


def needed_on_linux(items: list[Item]) -> list[Item]:
    """Fonts, graphics and the C++ runtime are left to the desktop: older copies would break its drivers."""
    items = [item for item in items if item.kind != "SYMLINK"]  # a FAT or exFAT stick cannot hold them
    loaded = [
        item for item in items if item.kind == "EXTENSION" or item.matches(["*/plugins/*", "libpython*"])
    ]
    for_python = linked_by(item for item in loaded if not item.from_package)
    for_anything = for_python | linked_by(item for item in loaded if item.from_package)

    def travels(item: Item) -> bool:
        name = Path(item.name).name
        if item.from_system:
            return name in (for_anything if item.matches(X11_HELPERS) else for_python)
        return name in for_anything or not item.matches(["PySide6/Qt/lib/*"])

    kept = list(filter(travels, items))
    if absent := FOR_X11.keys() - {item.name for item in kept}:
        sys.exit(f"These libraries were not collected: {', '.join(sorted(absent))}")
    return kept


def linked_by(items: Iterable[Item]) -> set[str]:
    """The names of the libraries that these load, directly or not."""
    return {Path(name).name for item in items for name, _path in get_imports(item.source)}

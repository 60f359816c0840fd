"""PyInstaller's recipe. It runs this file with Analysis, PYZ, EXE, COLLECT and the paths defined."""

import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
sys.path[:0] = [str(ROOT), str(HERE.parent)]

from portable import contents, notices

WINDOWS = sys.platform == "win32"

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "assets")],
    hiddenimports=[*contents.own_modules(), *contents.LOADED_BY_PYQTGRAPH, *contents.FOR_USERS_POLICIES],
    excludes=list(contents.UNUSED_MODULES),
    # The engine's sources are hashed for the compile cache and shown in the window.
    module_collection_mode={"engine": "pyz+py"},
    runtime_hooks=[str(HERE / "console_child.py")] if WINDOWS else [],
)
files = contents.needed([*analysis.binaries, *analysis.datas])
archive = PYZ(analysis.pure)

# A Windows program has a console either always or never, so Windows gets one of each kind.
consoles = {"Leverlab": False, "leverlab-cli": True} if WINDOWS else {"leverlab": True}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name="Leverlab", upx=False)
notices.write(Path(folder.name), [*analysis.pure, *analysis.scripts, *files])

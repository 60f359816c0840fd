"""PyInstaller's recipe. It runs this file with Analysis, PYZ, EXE, COLLECT, Tree and the paths defined."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parent.parent
sys.path[:0] = [str(ROOT), str(HERE.parent)]

from engine import VERSION
from portable import contents, icon, notices

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "assets"), *contents.pages_and_fonts()],
    hiddenimports=[*contents.own_modules(), *contents.LOADED_BY_NAME, *contents.FOR_USERS_POLICIES],
    excludes=list(contents.UNUSED_MODULES),
    # The engine's sources are hashed for the compile cache and shown in the window.
    module_collection_mode={"engine": "pyz+py"},
    runtime_hooks=[str(HERE / "console_child.py")] if WINDOWS else [],
)
# This takes minutes, so it comes after the analysis, which refuses a Python that cannot be packed.
compiled = Path(workpath) / "compiled"
subprocess.run([sys.executable, "-m", "tools.portable.precompile", compiled], cwd=ROOT, check=True)
files = contents.needed([*analysis.binaries, *analysis.datas, *Tree(str(compiled), prefix="compiled")])
archive = PYZ(analysis.pure)

# A Windows program has a console either always or never, so Windows gets one of each kind.
consoles = {"Leverlab": False, "leverlab-cli": True} if WINDOWS else {"leverlab": not MACOS}
picture = str(icon.draw(Path(workpath) / "icon.png")) if WINDOWS or MACOS else None
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=picture, upx=False)
    for name, console in consoles.items()
]
collection = COLLECT(*programs, files, name="Leverlab", upx=False)
folder = Path(collection.name)
if WINDOWS:
    # A shell prefers .com to .exe, so the command `leverlab` gets a console and a double click does not.
    shutil.copy(folder / "leverlab-cli.exe", folder / "leverlab.com")
if MACOS:
    app = BUNDLE(
        collection,
        name="Leverlab.app",
        icon=picture,
        bundle_identifier="org.leverlab.Leverlab",
        version=VERSION,
        info_plist={"LSMinimumSystemVersion": "14.0", "CFBundleLocalizations": ["en", "zh_CN"]},
    )
    shutil.rmtree(folder)
    folder.mkdir()
    shutil.move(app.name, folder)
    (folder / "leverlab").symlink_to("Leverlab.app/Contents/MacOS/leverlab")
notices.write(folder, [*analysis.pure, *analysis.scripts, *files])

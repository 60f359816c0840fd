"""Builds dist/Leverlab, a folder that runs with no Python and no network. Needs only Python 3.15 or later.

The packages go into an environment of their own, so that nothing else that is installed gets shipped.
"""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from start import PROGRAMS, ROOT, make_environment, require_a_fitting_python

WORK = ROOT / "build" / "portable"
ENVIRONMENT = WORK / "environment"
DIST = ROOT / "dist"


def require_system_libraries() -> None:
    """PyInstaller would leave a missing one out with only a warning."""
    sys.path.insert(0, str(ROOT))
    from gui.system_libraries import missing_packages

    packages = missing_packages(x11=True)
    if sys.platform == "linux" and not shutil.which("objdump"):
        packages.append("binutils")
    if packages:
        sys.exit(
            f"The build needs system packages. On Debian or Ubuntu: sudo apt install {' '.join(packages)}"
        )


def install_packages() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = [*project["dependencies"], *project["optional-dependencies"]["portable"]]
    print(f"Installing into {ENVIRONMENT}.", flush=True)
    make_environment(ENVIRONMENT)
    run_module("pip", "install", "--quiet", "--disable-pip-version-check", *requirements)


def freeze() -> None:
    print("Building the folder.", flush=True)
    places = ("--distpath", DIST, "--workpath", WORK)
    spec = ROOT / "tools" / "portable" / "leverlab.spec"
    run_module("PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN", *places, spec)


def run_module(module: str, *arguments: str | Path) -> None:
    if subprocess.call([ENVIRONMENT / PROGRAMS / "python", "-m", module, *arguments], cwd=ROOT):
        sys.exit(f"The build stopped because {module} failed; its message is above.")


def main() -> None:
    if sys.argv[1:]:
        sys.exit(f"{__doc__}\nIt takes no arguments.")
    require_a_fitting_python()
    require_system_libraries()
    install_packages()
    freeze()
    folder = DIST / "Leverlab"
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"Built {folder} ({size / 1e6:,.0f} MB).")


if __name__ == "__main__":
    main()

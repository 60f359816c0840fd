"""Sets Leverlab up in `.venv` beside this checkout, then starts it. Needs only Python 3.15 or later.

python tools/start.py [ARGUMENTS]    as `leverlab [ARGUMENTS]`
python tools/start.py test           the tests, with no display
python tools/start.py lint           ruff, mypy, import-linter and ESLint, which needs Node.js 26
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PYTHON = ENVIRONMENT / PROGRAMS / "python"
EXTRAS = {"test": "[test]", "lint": "[dev]"}
SIDE_BY_SIDE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def require_a_fitting_python() -> None:
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit(f"Leverlab needs Python 3.15 or later, and this is {platform.python_version()}.")
    if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        sys.exit(
            "On a Mac, Leverlab needs Apple silicon and a Python built for it: numba has no build for Intel."
        )


def make_environment(folder: Path) -> None:
    """One that another release of Python made is replaced."""
    record, release = folder / "pyvenv.cfg", f"= {sysconfig.get_python_version()}"
    outdated = record.exists() and release not in record.read_text(encoding="utf-8")
    if outdated or not shutil.which("pip", path=folder / PROGRAMS):
        venv.create(folder, clear=outdated, with_pip=True, symlinks=os.name != "nt")


def install_packages(extras: str) -> None:
    make_environment(ENVIRONMENT)
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()[:16]
    done = ENVIRONMENT / f"installed-{recipe}"
    if not done.exists():
        print(f"Installing into {ENVIRONMENT}. This happens once, and takes about a minute.", file=sys.stderr)
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", f".{extras}"], check=True, cwd=ROOT, stdout=sys.stderr)
        done.touch()


def install_system_packages(task: str) -> None:
    """Qt's wheels leave a few to Linux. With apt they are fetched; elsewhere Leverlab names them."""
    sys.path.insert(0, str(ROOT))
    from gui.system_libraries import missing_packages, window_system

    packages = missing_packages(x11=task not in EXTRAS and window_system() == "xcb")
    packages += ["chromium"] if task == "test" and not shutil.which("chromium") else []
    if packages and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        print("These system packages are needed:", *packages, file=sys.stderr)
        for words in (["update"], ["install", "--yes", *packages]):
            subprocess.run([*apt, "--quiet", *words], check=False, stdout=sys.stderr)


def eslint_commands() -> list[list[object]]:
    npm, tools = shutil.which("npm") or sys.exit("ESLint needs Node.js 26, with npm."), ROOT / "tools"
    install = [npm, "install", "--prefix", tools, "--silent", "--no-package-lock", "--no-audit", "--no-fund"]
    return [
        install,
        [
            "node",
            tools / "node_modules/eslint/bin/eslint.js",
            "--config",
            tools / "eslint.config.mjs",
            "assets",
        ],
    ]


def main(words: list[str]) -> int:
    require_a_fitting_python()
    task = words[0] if words else ""
    install_packages(EXTRAS.get(task, ""))
    install_system_packages(task)
    if task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *SIDE_BY_SIDE, *words[1:]], cwd=ROOT)
    if task == "lint":
        commands = [[PYTHON.parent / name, *more] for name, *more in LINTERS] + eslint_commands()
        return int(any([subprocess.call(command, cwd=ROOT) for command in commands]))  # noqa: C419
    return subprocess.call([PYTHON, ROOT / "main.py", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

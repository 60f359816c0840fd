"""Sets Leverlab up in `.venv` beside this checkout, then starts it. Needs only Python 3.11 or later.

python tools/start.py [ARGUMENTS]    as `leverlab [ARGUMENTS]`
python tools/start.py test           the tests, with no display
python tools/start.py lint           ruff, mypy, import-linter and, with Node.js, ESLint
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
TOOLS = {"test": "chromium", "lint": "npm"}
SIDE_BY_SIDE = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def make_the_path_relative() -> None:
    """pip notes the checkout's path in UTF-8, but Python 3.11 on Windows reads the note in the local code page.

    In a folder such as 教学 it would not start at all. A relative path is plain ASCII.
    """
    for note in (ENVIRONMENT / "Lib" / "site-packages").glob("*leverlab*.pth"):
        note.write_text(os.path.relpath(ROOT, note.parent), encoding="ascii")


def install_packages(extras: str) -> None:
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + extras.encode()).hexdigest()[:16]
    done = ENVIRONMENT / f"installed-{recipe}"
    if not done.exists():
        print(f"Installing into {ENVIRONMENT}. This happens once, and takes about a minute.", file=sys.stderr)
        if not shutil.which("pip", path=PROGRAMS):
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        make_the_path_relative()  # of an earlier install, or pip could not run
        subprocess.run([*pip, "--editable", f".{extras}"], check=True, cwd=ROOT, stdout=sys.stderr)
        make_the_path_relative()
        done.touch()


def install_system_packages(task: str) -> None:
    """Qt's wheels leave a few to Linux. With apt they are fetched; elsewhere Leverlab names them."""
    sys.path.insert(0, str(ROOT))
    from gui.system_libraries import missing_packages, window_system

    packages = missing_packages(x11=task not in TOOLS and window_system() == "xcb")
    packages += [TOOLS[task]] if task in TOOLS and not shutil.which(TOOLS[task]) else []
    if packages and shutil.which("apt-get"):
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        print("These system packages are needed:", *packages, file=sys.stderr)
        for words in (["update"], ["install", "--yes", *packages]):
            subprocess.run([*apt, "--quiet", *words], check=False, stdout=sys.stderr)


def eslint_commands() -> list[list[str | Path]]:
    npm, tools = shutil.which("npm") or "npm", ROOT / "tools"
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
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Leverlab needs Python 3.11 or later.")
    task = words[0] if words else ""
    install_packages({"test": "[test]", "lint": "[dev]"}.get(task, ""))
    install_system_packages(task)
    if task == "test":
        return subprocess.call([PROGRAMS / "python", "-m", "pytest", *SIDE_BY_SIDE, *words[1:]], cwd=ROOT)
    if task == "lint":
        commands = [[PROGRAMS / name, *more] for name, *more in LINTERS] + eslint_commands()
        return int(any([subprocess.call(command, cwd=ROOT) for command in commands]))  # noqa: C419
    return subprocess.call([PROGRAMS / "python", ROOT / "main.py", *words])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""`leverlab check`: everything that could go wrong in front of a room, tried beforehand."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from engine.files import drafting
from engine.lessons.maths import typeset
from engine.native.store import KERNELS
from engine.paths import cache_folder, data_folder
from engine.play import scores
from engine.policies import POLICIES
from engine.text import InputError, _, set_language
from gui.launch import require_display


def unwritable(folder: Path) -> Iterator[str]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with drafting(folder / "check") as draft:
            draft.write_bytes(bytes(65536))
    except OSError as error:
        yield _("{folder} cannot be written: {cause}.", folder=folder, cause=error.strerror)


def check_data() -> Iterator[str]:
    yield from unwritable(data_folder())
    scores.leaderboard("")


def check_policies() -> Iterator[str]:
    yield from unwritable(cache_folder())
    kernels = KERNELS.request_all(POLICIES.values())
    if not all(kernel.done() for kernel in kernels):
        print(_("Compiling every policy. This happens once, and takes a minute or two."), flush=True)
    for kernel in kernels:
        kernel.result()
    for policy in POLICIES.values():
        if reason := KERNELS.why_interpreted(policy):
            yield _("{policy} could not be compiled: {reason}", policy=policy.id, reason=reason)


def check_libraries() -> Iterator[str]:
    require_display()
    typeset("x")
    for name in (
        "PySide6.QtSvg",
        "pyqtgraph",
        "PySide6.QtNetwork",
        "aiohttp",
        "segno",
        "chardet",
        "miniaudio",
        "python_calamine",
        "psutil",
        "pygments",
        "tomli_w",
        "tqdm",
        "wcwidth",
    ):
        try:
            import_module(name)
        except ImportError as error:
            yield _("The library {name} cannot be loaded: {cause}", name=name, cause=error)


def check_screens() -> Iterator[str]:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtGui import QFontDatabase

    from gui import application
    from gui.notices import NOTICES
    from gui.shell.screen_specs import BOOTH, TABS, WELCOME

    faults: list[str] = []
    window = application.start()
    window.keeps_settings = False
    NOTICES.posted.connect(lambda text, fault: faults.append(text) if fault else None)
    application.show(window)
    for place in (WELCOME, *TABS, BOOTH):
        try:
            window.go_to(place)
        except Exception as error:
            NOTICES.report(error)
        loop = QEventLoop()
        QTimer.singleShot(250, loop.quit)
        loop.exec()
    window.close()
    set_language("en")
    yield from faults
    if "Inter" not in QFontDatabase.families():
        yield _("The bundled font Inter could not be loaded.")
    if not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        yield _("No font for Chinese is installed. On Debian or Ubuntu: sudo apt install fonts-noto-cjk")


def passes(name: str, check: Callable[[], Iterator[str]]) -> bool:
    problems: list[str] = []
    try:
        problems.extend(check())
    except InputError as error:
        problems.append(str(error))
    print(
        f"{name}: {_('not ready') if problems else _('ready')}",
        *(f"  {problem}" for problem in problems),
        sep="\n",
        flush=True,
    )
    return not problems


def main(arguments: Namespace) -> int:
    ready = [
        passes(_("Data folder"), check_data),
        passes(_("Policies"), check_policies),
        passes(_("Display and libraries"), check_libraries),
    ]
    ready.append(ready[-1] and passes(_("Screens and fonts"), check_screens))
    print(_("Leverlab is ready.") if all(ready) else _("Leverlab is not ready yet."))
    return 0 if all(ready) else 1

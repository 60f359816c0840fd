"""A bar on the terminal or in a notebook, for work that takes a while."""

import sys
import threading
from collections import deque
from collections.abc import Generator
from contextlib import closing, redirect_stdout
from typing import TYPE_CHECKING, Any, NoReturn

from engine.work import outcome, telling

if TYPE_CHECKING:
    from tqdm import tqdm

    from engine.many_runs.runner import Progress

BAR = "{percentage:3.0f}% {bar} {desc}"


def progress_bar(**options: Any) -> tqdm[NoReturn]:
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """A class of its own, so that a notebook's other bars keep their lock."""

    Bar.set_lock(threading.RLock())  # the usual one starts another Python, and the portable folder has none
    return Bar(leave=False, delay=0.3, **options)


def outcome_of[Outcome](work: Generator[float, None, Outcome]) -> Outcome:
    """The work yields the share done."""
    with progress_bar(total=1.0, bar_format=BAR, disable=None) as bar:
        return outcome(telling(work, lambda share: bar.update(max(0, share - bar.n))))


def findings_of[Findings](work: Generator[Progress[Findings]]) -> Findings:
    with closing(work), redirect_stdout(sys.stderr):  # what a user's policy prints stays out of the results
        if not (sys.stderr.isatty() or "ipykernel" in sys.modules):
            return deque(work, maxlen=1)[0].findings
        with progress_bar(total=1.0, bar_format=BAR, miniters=0) as bar:
            for progress in work:
                bar.set_description_str(str(progress.outlook), refresh=False)
                bar.update(progress.share - bar.n)
        return progress.findings

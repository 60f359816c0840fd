"""A bar on the terminal or in a notebook, for work that takes a while."""

import sys
from collections import deque
from collections.abc import Generator
from contextlib import closing, redirect_stdout
from typing import TYPE_CHECKING

from engine.work import outcome, telling

if TYPE_CHECKING:
    from engine.many_runs.runner import Progress

BAR = "{percentage:3.0f}% {bar} {desc}"


def outcome_of[Outcome](work: Generator[float, None, Outcome]) -> Outcome:
    """The work yields the share done."""
    from tqdm import tqdm

    with tqdm(total=1.0, bar_format=BAR, leave=False, delay=0.3, disable=None) as bar:
        return outcome(telling(work, lambda share: bar.update(max(0, share - bar.n))))


def findings_of[Findings](work: Generator[Progress[Findings]]) -> Findings:
    with closing(work), redirect_stdout(sys.stderr):  # what a user's policy prints stays out of the results
        if not (sys.stderr.isatty() or "ipykernel" in sys.modules):
            return deque(work, maxlen=1)[0].findings
        from tqdm import tqdm

        with tqdm(total=1.0, bar_format=BAR, leave=False, delay=0.3, miniters=0) as bar:
            for progress in work:
                bar.set_description_str(str(progress.outlook), refresh=False)
                bar.update(progress.share - bar.n)
        return progress.findings

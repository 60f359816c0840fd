"""A bar on the terminal, for work that takes a while."""

from collections.abc import Generator

from tqdm import tqdm

from engine.work import Outcome, outcome, telling


def outcome_of(work: Generator[float, None, Outcome]) -> Outcome:
    """The work yields the share done."""
    with tqdm(total=1.0, bar_format="{percentage:3.0f}% {bar}", leave=False, delay=0.3, disable=None) as bar:
        return outcome(telling(work, lambda share: bar.update(max(0, share - bar.n))))

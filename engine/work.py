"""Long work is a generator: it yields whenever it could stop, and returns its outcome."""

from collections.abc import Callable, Generator
from contextlib import closing


def telling[Step, Other, Outcome](
    work: Generator[Step, None, Outcome], tell: Callable[[Step], Other]
) -> Generator[Other, None, Outcome]:
    """The same work as part of a larger one, which yields something else at each step."""
    with closing(work):
        while True:
            try:
                step = next(work)
            except StopIteration as end:
                outcome: Outcome = end.value
                return outcome
            yield tell(step)


def within[Outcome](
    work: Generator[float, None, Outcome], low: float, high: float
) -> Generator[float, None, Outcome]:
    """Its shares done are moved to their place in the whole."""
    return telling(work, lambda share: low + (high - low) * share)


def outcome[Step, Outcome](work: Generator[Step, None, Outcome]) -> Outcome:
    while True:
        try:
            next(work)
        except StopIteration as end:
            found: Outcome = end.value
            return found

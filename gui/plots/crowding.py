"""Labels in a row, each as near to its place as its neighbours allow."""

from collections.abc import Sequence


def spread_out(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float]:
    """The middle of each. `wanted` is in rising order."""
    middles = []
    for middle, size in zip(wanted, sizes, strict=True):
        middles.append(max(middle, start + size / 2))
        start = middles[-1] + size / 2
    for index in reversed(range(len(middles))):
        middles[index] = min(middles[index], end - sizes[index] / 2)
        end = middles[index] - sizes[index] / 2
    return middles

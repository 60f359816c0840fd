"""How often one phone or one address may ask."""

from time import monotonic

MOST_TRACKED = 10_000


class Allowance:
    """A bucket of tokens for each asker, which fills at a steady rate."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._full_at: dict[str, float] = {}

    def has_room(self, asker: str) -> bool:
        return (self._full_at.get(asker, 0.0) - monotonic()) * self._per_second <= self._burst - 1

    def take(self, asker: str) -> bool:
        if not self.has_room(asker):
            return False
        if len(self._full_at) > MOST_TRACKED:
            self._full_at = {each: moment for each, moment in self._full_at.items() if moment > monotonic()}
        self._full_at[asker] = max(monotonic(), self._full_at.get(asker, 0.0)) + 1 / self._per_second
        return True

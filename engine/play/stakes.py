"""The bet on the best lever. Its stakes are Gardner-Medwin's marks for certainty: honest confidence earns most."""

from typing import NamedTuple

from engine.text import Text


class Stake(NamedTuple):
    name: Text
    gain: int  # in chips
    loss: int


STAKES = (Stake(Text("A hunch"), 1, 0), Stake(Text("Fairly sure"), 2, 2), Stake(Text("Certain"), 3, 6))


class Bet(NamedTuple):
    seat: int
    stake: Stake

    def chips(self, best: list[int]) -> int:
        return self.stake.gain if self.seat in best else -self.stake.loss


def wisest_stake(chance: float) -> Stake:
    """For that chance of being right."""
    return max(STAKES, key=lambda stake: chance * stake.gain - (1 - chance) * stake.loss)

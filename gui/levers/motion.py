"""The timing of one pull, as functions of its progress from 0 to 1."""

import math
from dataclasses import dataclass

HANDLE_DOWN = 0.2
REELS_START = 0.14
FIRST_STOP = 0.62
CHEER_SECONDS = 0.95


@dataclass(frozen=True)
class Pose:
    """Everything that decides how one lever is drawn."""

    lever: int
    win_lose: bool
    pulls: int  # landed so far; it also varies the losing pictures
    paid: float  # by the last of them
    progress: float | None = None  # of a pull under way
    coming: float = 0.0  # what that pull will pay
    cheer: float | None = None  # progress of the celebration of a win
    rushed: bool = False  # pulls come too fast to show singly
    busy: float = 0.0  # and this lever gets them, from 0 to 1
    sealed: bool = False  # a reward of this lever is on its way

    @property
    def won(self) -> bool:
        return self.pulls > 0 and self.paid > 0


def handle_swing(progress: float) -> float:
    """0 is upright and 1 fully down. It moves from the first frame, and overshoots on the way back."""
    if progress < HANDLE_DOWN:
        return math.sin(progress / HANDLE_DOWN * math.pi / 2)
    back = (progress - HANDLE_DOWN) / (1 - HANDLE_DOWN)
    return math.exp(-6 * back) * math.cos(3.5 * math.pi * back)


def reel_turn(progress: float, reel: int, reels: int) -> float:
    """From 0 to 1, slowing, with a small bounce at the end. The reels stop one after another."""
    stop = FIRST_STOP + (1 - FIRST_STOP) * reel / (reels - 1)
    left = 1 - min(1.0, max(0.0, (progress - REELS_START) / (stop - REELS_START)))
    return 1 - 1.45 * left**3 + 0.45 * left**2


def eased(progress: float, start: float = 0.0, end: float = 1.0) -> float:
    share = min(1.0, max(0.0, (progress - start) / (end - start)))
    return share * share * (3 - 2 * share)

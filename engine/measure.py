"""The three ways to judge a policy."""

from enum import IntEnum

from engine.kernel import state as at


class Measure(IntEnum):
    REGRET = at.REGRET_CURVE
    REWARD = at.REWARD_CURVE
    BEST_SHARE = at.BEST_CURVE  # of pulls on a best lever

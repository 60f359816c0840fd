"""Tsallis-INF (Zimmert and Seldin, 2019), as a user would write it from the manual. The note is the loss."""

from math import inf, log, sqrt

from engine.policy import Policy, lever_of


def weight(loss, level, turn):
    return 4 / (2 / sqrt(turn.t) * (loss - level)) ** 2


def survey(turn, given):
    """Newton's method finds the level at which the weights add up to 1."""
    level = inf
    for number in range(turn.levers):
        level = min(level, lever_of(turn, number).note - sqrt(turn.t))
    for _step in range(50):
        total = slope = 0.0
        for number in range(turn.levers):
            each = weight(lever_of(turn, number).note, level, turn)
            total, slope = total + each, slope + each**1.5
        level -= (total - 1) / (2 / sqrt(turn.t) * slope)
        if total - 1 < 1e-9:
            break
    return level


def score(lever, turn, given):
    return log(weight(lever.note, turn.overview, turn))


def learn(lever, turn, outcome, given):
    return lever.note + (1 - outcome.reward) / outcome.chance if outcome.pulled else lever.note


POLICY = Policy(id="tsallis", name="Tsallis-INF", survey=survey, score=score, softmax=True, learn=learn)

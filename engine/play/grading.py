"""Every player of a finished match gets a review, with the levers in the order that the person saw."""

from collections.abc import Generator, Sequence
from dataclasses import replace

import msgspec

from engine.play.match import Match, Player
from engine.review.review import Grade, Played, Review
from engine.review.reviewing import looking_back, position_before, refusal_of, reviewing
from engine.scenarios.scenario import Scenario
from engine.work import telling


def as_seated(match: Match) -> Scenario:
    machine = match.scenario.machine
    if isinstance(machine.sd, tuple):
        machine = msgspec.structs.replace(machine, sd=tuple(machine.sd[lever] for lever in match.seats))
    return replace(match.scenario, machine=machine)


def played_by(match: Match, player: Player) -> Played:
    known_from = [-(-due // match.scenario.batch) for due in player.due]
    return Played(player.levers, player.paid, len(match.opening), player.segments, known_from)


def review_of(match: Match, player: Player) -> Generator[float, None, Review]:
    if refusal_of(match.scenario):
        return looking_back(match.scenario, played_by(match, player), match.seats)
    return reviewing(as_seated(match), played_by(match, player))


def grading(hands: Sequence[Match], bars: Sequence[float]) -> Generator[tuple[Grade, ...]]:
    """Yields the grades that are ready, in the order of the players."""
    grades: list[Grade] = []
    for place in range(len(hands[0].players)):
        reviews = []
        for match in hands:
            reviews.append(
                (yield from telling(review_of(match, match.players[place]), lambda _share: tuple(grades)))
            )
        grades.append(Grade(reviews, bars))
        yield tuple(grades)


def chance_of_being_best(match: Match, seat: int) -> float | None:
    """By what the person has seen. None where there is no review."""
    if refusal_of(match.scenario):
        return None
    position = position_before(as_seated(match), played_by(match, match.you), len(match.choices))
    return float(position.chances_of_being_best()[seat])

"""Replays and reviews the games of a round. It remembers them, as a round is marked again whenever one comes in."""

from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import replace
from time import perf_counter

from engine.classroom.challenge import Challenge, read_challenge
from engine.classroom.result_code import attempt_in
from engine.classroom.round import Round, Scored
from engine.classroom.round_file import Stored
from engine.play.cast import character_of
from engine.review.moments import mistake_at
from engine.review.review import USUAL_STARS, Grade, Played
from engine.review.reviewing import looking_back, refusal_of, reviewing
from engine.simulation.simulator import Simulator
from engine.text import Text
from engine.work import telling

MOST_REVIEWED = 500  # the best scores
SECONDS_BETWEEN_ROUNDS = 0.3


class Marker:
    def __init__(self, symbols: str) -> None:
        self.symbols = symbols
        self._challenge: Challenge | None = None
        self._robots: list[Scored] = []
        self._people: dict[str, Scored] = {}

    def marking(self, stored: Stored) -> Generator[Round | None]:
        """Yields the round as soon as it is scored, and again as its reviews come in. Before that, None."""
        challenge = self._challenge = self._challenge or read_challenge(self.symbols)
        self._robots = self._robots or [
            robot_in(challenge, place) for place in range(len(challenge.scenario.entries))
        ]
        simulators, people, robots = (
            [Simulator(hand, None) for hand in challenge.hands],
            self._people,
            self._robots,
        )
        for symbols in (symbols for symbols in stored.codes if symbols not in people):
            attempt = attempt_in(challenge, symbols)
            for simulator, choices in zip(simulators, challenge.by_hand(attempt.choices), strict=True):
                simulator.choose(0, *choices)
            people[symbols] = played_out(attempt.name, simulators, challenge, code=symbols)
            yield None

        def so_far(reviewing: bool) -> Round:
            return Round(
                stored, challenge, [people[symbols] for symbols in stored.codes], list(robots), reviewing
            )

        yield (latest := so_far(True))
        since = perf_counter()
        for player in [each for each in (*latest.robots, *latest.players[:MOST_REVIEWED]) if not each.grade]:
            graded = yield from telling(reviewed(player, challenge), lambda _share, shown=latest: shown)  # type: ignore[misc]
            if player.code:
                people[player.code] = graded
            else:
                robots[:] = [graded if each.hands is player.hands else each for each in robots]
            if perf_counter() - since > SECONDS_BETWEEN_ROUNDS:
                latest, since = so_far(True), perf_counter()
        yield so_far(False)


def robot_in(challenge: Challenge, place: int) -> Scored:
    entry = challenge.scenario.entries[place]
    simulators = [Simulator(hand, entry, following=challenge.opening) for hand in challenge.hands]
    return replace(played_out(character_of(entry).name, simulators, challenge), face=entry.policy.id)


def played_out(
    name: Text | str, simulators: Sequence[Simulator], challenge: Challenge, code: str = ""
) -> Scored:
    hands, score, regret = [], 0.0, 0.0
    for simulator in simulators:
        batch, pulls = simulator.scenario.batch, simulator.traced_step(0, simulator.scenario.pulls)
        levers, paid = pulls.lever[::batch].astype(int), pulls.reward.reshape(-1, batch).sum(axis=1)
        known_from = -(-pulls.due.reshape(-1, batch).max(axis=1).astype(int) // batch)
        segments = pulls.segment[::batch].astype(int).tolist()
        hands.append(
            Played(levers.tolist(), paid.tolist(), len(challenge.opening), segments, known_from.tolist())
        )
        score, regret = score + float(pulls.earned[-1]), regret + float(pulls.regret[-1])
    return Scored(name, hands, score, regret, hands[0].exploring(challenge.scenario.machine.levers), code)


def reviewed(player: Scored, challenge: Challenge) -> Generator[float, None, Scored]:
    reviews, mistakes = [], defaultdict[Text, float](float)
    for scenario, played in zip(challenge.hands, player.hands, strict=True):
        if refusal_of(scenario):
            reviews.append((yield from looking_back(scenario, played, range(scenario.machine.levers))))
            continue
        reviews.append(review := (yield from reviewing(scenario, played)))
        for turn in (turn for turn, weight in enumerate(review.weights) if weight):
            mistakes[mistake_at(review, turn).name] += review.costs[turn]
    grade = Grade(reviews, challenge.level.rules.stars if challenge.level else USUAL_STARS)
    return replace(player, grade=grade, mistakes=dict(mistakes))

"""A round as the phones play it. The robots play it once, and each person in a Match without them."""

import hashlib
import random
from dataclasses import replace
from functools import cached_property

from engine.classroom.challenge import Challenge
from engine.play.banter import LOOKS_BACK, Public
from engine.play.cast import character_of
from engine.play.match import Match
from engine.review.review import USUAL_STARS, Grade, Played, Review
from engine.review.reviewing import refusal_of
from engine.room.messages import Reviewed


class RoomRound:
    def __init__(self, challenge: Challenge, secret: str) -> None:
        self.challenge = challenge
        # Without the secret, a phone could try every code until it found this id, and so the seed.
        self._salt = secret + challenge.symbols
        self.id = hashlib.sha256(self._salt.encode()).hexdigest()[:12]
        self.free_pulls = sum(challenge.lengths) - len(challenge.opening) * len(challenge.lengths)
        self.robots = [Match(hand, opening=challenge.opening) for hand in challenge.hands]
        for match in self.robots:
            while match.turns_left:
                match.pull(match.forced_seat or 0)

    def deal(self, player: str, hand: int) -> Match:
        """With the levers in this player's own order, and the opening made."""
        scenario = replace(self.challenge.hands[hand], entries=())
        seats = random.Random(f"{self._salt} {player} {hand}").sample(
            range(scenario.machine.levers), scenario.machine.levers
        )
        match = Match(scenario, seats=seats, opening=self.challenge.opening)
        while (seat := match.forced_seat) is not None:
            match.pull(seat)
        return match


class PhoneGame:
    def __init__(self, played: RoomRound, player: str) -> None:
        self.round, self._player = played, player
        self.hands = [played.deal(player, 0)]
        self.turn = 0  # free pulls, over all hands
        self.grade: Grade | None = None

    @property
    def over(self) -> bool:
        return self.turn == self.round.free_pulls

    @cached_property
    def choices(self) -> list[int]:
        """Once it is over."""
        return [lever for hand in self.hands for lever in hand.choices]

    def allows(self, seat: int) -> bool:
        return not self.over and 0 <= seat < len(self.hands[0].seats)

    def pull(self, seat: int) -> None:
        self.hands[-1].pull(seat)
        self.turn += 1
        if not self.hands[-1].turns_left and not self.over:
            self.hands.append(self.round.deal(self._player, len(self.hands)))

    def public(self, hand: int) -> Public:
        """The robots are only as far as this player."""
        match, robots = self.hands[hand], self.round.robots[hand]
        paid = [match.you.news, *(robot.news[: len(match.choices)] for robot in robots.opponents)]
        cast = [character_of(entry) for entry in robots.scenario.entries]
        return replace(
            Public.of(match),
            scores=list(map(sum, paid)),
            paid=[each[-LOOKS_BACK:] for each in paid],
            cast=cast,
        )

    def take_review(self, found: Reviewed) -> None:
        reviews, level = [], self.round.challenge.level
        for match, values in zip(self.hands, found.values, strict=True):
            played = Played(match.you.levers, match.you.paid, len(match.opening))
            reviews.append(review := Review(match.scenario, played, refusal_of(match.scenario), found.slight))
            for row in values:
                review.add(row[match.seats])
        self.grade = Grade(reviews, level.rules.stars if level else USUAL_STARS)

"""What the server has to be told about a round, as its results come in."""

from collections.abc import Iterator

from engine.classroom.challenge import Challenge
from engine.classroom.round import Round
from engine.room import MOST_LEVERS, MOST_PULLS
from engine.room.messages import Command, Placed, Playing, Reviewed
from engine.text import InputError, _


def fits_phones(challenge: Challenge) -> bool:
    return challenge.scenario.machine.levers <= MOST_LEVERS and sum(challenge.lengths) <= MOST_PULLS


def require_fit(challenge: Challenge) -> None:
    if not fits_phones(challenge):
        message = _(
            "Phones play up to {levers} levers and {pulls:,} pulls, so only laptops can play this round."
        )
        raise InputError(message.format(levers=MOST_LEVERS, pulls=MOST_PULLS))


class Briefing:
    def __init__(self) -> None:
        self.challenge = ""
        self._reviewed: set[str] = set()

    def news_of(self, scored: Round) -> Iterator[Command]:
        symbols, phones = scored.challenge.symbols, scored.stored.phones
        if symbols != self.challenge:
            self.challenge, self._reviewed = symbols, set()
            if not fits_phones(scored.challenge):
                yield Playing("", False)
                require_fit(scored.challenge)
        if not fits_phones(scored.challenge):
            return
        yield Playing(symbols, scored.stored.under_way)
        by_code = {player.code: (place, player) for place, player in scored.ranking}
        for phone in phones.keys() - self._reviewed:
            if grade := by_code[phones[phone]][1].grade:
                self._reviewed.add(phone)
                yield Reviewed(
                    symbols, phone, [review.values for review in grade.reviews], grade.reviews[0].slight
                )
        if not scored.stored.under_way:
            yield Placed(symbols, {phone: by_code[code][0] for phone, code in phones.items()}, len(by_code))

"""A player's name and choices as a code, and finding such codes in a chat log.

A code is LVR, its version, its length, the round's tag, the name, the choices and a checksum.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from engine.classroom.challenge import Challenge
from engine.classroom.symbols import (
    CHECK_SYMBOLS,
    Reader,
    Writer,
    digest,
    grouped,
    is_sound,
    spelt,
    symbol_for,
    symbols_in,
)
from engine.play.scores import tidy_name

SHOWN_PREFIX, VERSION = "LVR", "1"
PREFIX = symbols_in(SHOWN_PREFIX)
LENGTH, TAG = slice(4, 6), slice(6, 6 + CHECK_SYMBOLS)
# Groups of five joined by dashes: a code, even if its first letters were mistyped
CODE_SHAPE = re.compile(r"(?<![0-9A-Za-z])[0-9A-Za-z]{3,6}(?:-[0-9A-Za-z]{5}){3}")
SYMBOL, END_OF_WORD = re.compile(r"\S"), re.compile(r"[^\w-]")


@dataclass(frozen=True)
class Attempt:
    name: str
    choices: tuple[int, ...]  # in the machine's own order


@dataclass(frozen=True)
class Sighting:
    line: int
    context: str
    symbols: str  # empty if it is mistyped or cut short


def choice_bits(challenge: Challenge) -> int:
    return int(challenge.scenario.machine.levers ** sum(challenge.lengths) - 1).bit_length()


def result_code(challenge: Challenge, name: str, choices: Sequence[int]) -> str:
    """`choices` are those of all the hands, with their openings."""
    if len(choices) != sum(challenge.lengths):
        raise ValueError("the game is not finished")
    writer, number = Writer(), 0
    for lever in choices:
        number = number * challenge.scenario.machine.levers + lever
    writer.data(tidy_name(name).encode())
    writer.fixed(number, choice_bits(challenge))
    content = writer.symbols()
    body = PREFIX + VERSION + spelt(TAG.stop + len(content) + CHECK_SYMBOLS, 2) + challenge.tag + content
    return shown_code(body + digest(body))


def shown_code(symbols: str) -> str:
    return grouped(SHOWN_PREFIX + symbols[len(PREFIX) :], 5)


def attempt_in(challenge: Challenge, symbols: str) -> Attempt:
    """For a sound code of this round. Raises ValueError if it makes no sense all the same."""
    reader, choices = Reader(symbols[TAG.stop : -CHECK_SYMBOLS]), []
    name, number = tidy_name(reader.data().decode()), reader.fixed(choice_bits(challenge))
    for _turn in range(sum(challenge.lengths)):
        number, lever = divmod(number, challenge.scenario.machine.levers)
        choices.append(lever)
    choices.reverse()
    if any(hand[: len(challenge.opening)] != challenge.opening for hand in challenge.by_hand(choices)):
        raise ValueError("it does not begin with the opening")
    return Attempt(name, tuple(choices))


def sightings(text: str) -> Iterator[Sighting]:
    """Everything in the text that is, or was meant to be, a result code."""
    meaning = {letter: symbol_for(letter) or " " for letter in set(text)}
    plain = text.translate(str.maketrans(meaning))  # letter for letter, so places stay the same
    starts = {found.start() for found in re.finditer(" *".join(PREFIX) + r" *\d", plain)}
    shaped = {found.start() for found in CODE_SHAPE.finditer(text)}
    end, line, counted = 0, 1, 0
    for start in sorted(starts | shaped):
        if start < end:
            continue
        places = list(islice(SYMBOL.finditer(plain, start), LENGTH.stop))
        head = "".join(place[0] for place in places)
        if len(head) == LENGTH.stop and "?" not in head:
            places = list(islice(SYMBOL.finditer(plain, start), Reader(head[LENGTH]).fixed(10)))
        symbols = "".join(place[0] for place in places)
        line, counted = line + text.count("\n", counted, start), start
        context = (
            text[max(0, start - 30) : start].rpartition("\n")[2] + text[start : start + 30].partition("\n")[0]
        ).strip()
        if start in starts and len(symbols) > TAG.stop + CHECK_SYMBOLS and is_sound(symbols):
            end = places[-1].end()
            yield Sighting(line, context, symbols)
        elif start in shaped or (
            start == 0 or not text[start - 1].isascii() or not text[start - 1].isalnum()
        ):
            # The rest of this word is the same mistake; the next code may follow on the same line.
            end = next((gap.start() for gap in END_OF_WORD.finditer(text, start)), len(text))
            yield Sighting(line, context, "")

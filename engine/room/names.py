"""Names for the people in a room: made up, unless the presenter allows typed ones."""

import random
import unicodedata
from collections.abc import Iterable
from itertools import count

from engine.play.scores import tidy_name
from engine.text import Text, _

LONGEST = 20
KINDS = Text(
    "Lucky Bold Clever Calm Merry Swift Brave Curious Gentle Jolly Mighty Nimble Sunny Witty Cosmic Golden"
)
ANIMALS = Text(
    "Otter Panda Fox Owl Tiger Koala Falcon Dolphin Rabbit Penguin Lynx Heron Whale Gecko Deer Squirrel Crane Lion Yak Bee"
)


def likeness(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def free_name(wish: str, taken: Iterable[str]) -> str:
    """The wish, or else a made-up name in the language of the moment. A number makes it unique if need be."""
    used, wish = set(map(likeness, taken)), tidy_name(wish)[:LONGEST].strip()
    for _attempt in range(0 if wish else 20):
        kind, animal = (random.choice(str(words).split()) for words in (KINDS, ANIMALS))
        if likeness(wish := _("{kind} {animal}", kind=kind, animal=animal)) not in used:
            break
    return next(name for n in count(1) if likeness(name := wish if n == 1 else f"{wish} {n}") not in used)

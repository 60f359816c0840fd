"""What the app and its server tell each other, over a pipe. No phone can send any of these."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from engine.arrays import Floats


class Playing(NamedTuple):
    challenge: str  # its symbols, or none
    under_way: bool


class Question(NamedTuple):
    id: str
    words: Mapping[str, Sequence[str]]  # by language: the question, then its answers
    open: bool = True
    right: int | None = None  # once it is known


class Asking(NamedTuple):
    question: Question | None


class Naming(NamedTuple):
    typed: bool  # whether people may type a name


class Pictures(NamedTuple):
    by_name: Mapping[str, str]  # SVG
    result_box: Sequence[float]  # where an amount goes: left, top, width and height, as shares
    colours: Sequence[str]  # of the levers


class Reviewed(NamedTuple):
    challenge: str
    player: str
    values: Sequence[Sequence[Floats]]  # [hand][pull][lever]
    slight: float


class Placed(NamedTuple):
    challenge: str
    places: Mapping[str, int]  # by player
    people: int


class Renamed(NamedTuple):
    player: str
    name: str  # empty asks for a made-up one


class Removed(NamedTuple):
    player: str


Command = Playing | Asking | Naming | Pictures | Reviewed | Placed | Renamed | Removed


def topic_of(command: Command) -> Hashable:
    """A later command on the same topic takes the place of an earlier one."""
    return type(command).__name__, getattr(command, "player", "")


class Start(NamedTuple):
    address: str
    port: int
    afresh: bool  # forget the last room's link and people
    commands: Sequence[Command]


class Person(NamedTuple):
    id: str
    name: str
    done: float  # the share of the round


class Status(NamedTuple):
    link: str = ""
    port: int = 0
    visits: int = 0  # to the page
    people: Sequence[Person] = ()
    results: Mapping[
        str, Mapping[str, str]
    ] = {}  # by challenge, then by player: the symbols of a result code
    removed: Sequence[str] = ()
    question: str = ""
    votes: Sequence[int] = ()  # for each answer
    fault: str = ""

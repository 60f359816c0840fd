"""The code that gives a whole class the same machine, luck and opponents.

Codes depend on the tables below, on the bundled scenarios and levels that they name, and on the policies'
defaults. Add machines, levels and opponents at the end; change nothing that is there.

Version 2 differs in one place: drawn means name their kind of reward by a hash, and not by one bit.
It is used only where that is needed, so that older copies can join every other round. Version 3 is a level, and
version 4 a whole scenario, for one that the others cannot carry.
"""

import hashlib
import json
import math
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, cast

from engine.classroom.symbols import CHECK_SYMBOLS, Reader, Writer, digest, grouped, is_sound, symbols_in
from engine.files import MEGABYTE, blaming, read_limited, unicode_text, write_whole
from engine.ladder.level import Level, level_files, level_from_table, open_level
from engine.parameter import PROMPT
from engine.play.match import match_scenario
from engine.play.setup import for_a_match
from engine.policies import POLICIES
from engine.policy import Entry
from engine.rewards import FAMILIES
from engine.scenarios.bundled import bundled, title_of
from engine.scenarios.machine import Machine
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario, entry_as_table
from engine.text import InputError, Text, _
from engine.work import outcome

PREFIX, VERSIONS = "C", ("1", "2", "3", "4")
LUCK_BITS = 22
LONGEST_TO_TYPE = 48
MOST_CHOICE_BITS = 3500  # what a result code has room for
MACHINES = (
    *("quick-match", "duel", "five-slots", "ten-slots", "close-call", "testbed", "drifting"),
    *("four-changes", "streptomycin", "headlines", "restaurants", "thousand-levers"),
    *("visitors", "features", "late-news", "priors", "orders", "jackpots", "revenue"),
)
LEVELS = (
    "notice",
    "lucky-once",
    "time-left",
    "too-many",
    "doubt",
    "noise",
    "no-coin",
    "change",
    "drift",
    "duel",
    "visitors",
    "late-news",
)
PARAMETERS: dict[str, tuple[str, ...]] = {
    "thompson": (),
    "ucb": ("c",),
    "epsilon-greedy": ("epsilon", "initial", "step"),
    "greedy": ("initial", "step"),
    "optimistic": ("initial", "step"),
    "random": (),
    "softmax": ("temperature", "initial", "step"),
    "decaying-epsilon": ("c", "initial", "step"),
    "gradient": ("step", "baseline"),
    "explore-then-commit": ("tries",),
    "ucb-tuned": (),
    "kl-ucb": (),
    "exp3": ("gamma",),
    "sliding-window-ucb": ("window", "c"),
    "discounted-ucb": ("discount", "c"),
    "gittins": ("discount",),
    "bayes-optimal": (),
    "horizon-gittins": ("prior_mean", "prior_sd"),
    "moss": ("c",),
    "bayes-ucb": (),
    "imed": (),
    "top-two-thompson": ("beta",),
    "change-point-ucb": ("threshold", "checks"),
    "linucb": ("alpha",),
    "linear-thompson": ("alpha",),
}
OPPONENTS = tuple(PARAMETERS)
FIRST_FAMILIES = ("gaussian", "bernoulli")
FAMILY_BITS = 16
STORIES = ("casino", "trial", "headlines", "restaurants")
DRAWN_NUMBERS = {"shift": 0.0, "scale": 1.0, "sd": 1.0, "drift": 0.0}
DRAWN_KEYS = {"reward", "arms", "draw", "story", *DRAWN_NUMBERS}


@dataclass(frozen=True)
class Challenge:
    symbols: str
    scenario: Scenario
    level: Level | None = None

    @cached_property
    def hands(self) -> list[Scenario]:
        """Only a level has more than one."""
        if not (level := self.level):
            return [self.scenario]
        return [
            outcome(level.dealing(hand, self.scenario.seed + hand)).scenario
            for hand in range(len(level.lengths))
        ]

    @property
    def opening(self) -> list[int]:
        return self.level.opening if self.level else []

    @property
    def lengths(self) -> list[int]:
        """The choices of each hand."""
        return self.level.lengths if self.level else [self.scenario.told.choices]

    @property
    def title(self) -> Text | str:
        return self.level.title if self.level else title_of(self.scenario)

    def by_hand(self, choices: Sequence[int]) -> list[Sequence[int]]:
        return [choices[start:stop] for start, stop in pairwise((0, *accumulate(self.lengths)))]

    @property
    def code(self) -> str:
        return grouped(self.symbols, 4)

    @property
    def typable(self) -> bool:
        return len(self.symbols) <= LONGEST_TO_TYPE

    @property
    def tag(self) -> str:
        """What a result code says about its round."""
        return self.symbols[-CHECK_SYMBOLS:]

    def save(self, path: Path) -> None:
        write_whole(path, f"{self.code}\n".encode())


@cache
def preset(index: int, hurried: bool) -> Scenario:
    scenario = bundled(MACHINES[index])
    return for_a_match(scenario) if hurried else scenario


def new_challenge(scenario: Scenario) -> Challenge:
    scenario = replace(
        match_scenario(scenario),
        entries=tuple(replace(entry, label="", sweep=None) for entry in scenario.entries[:3]),
        sweep=None,
    )
    writer = writer_for(scenario, scenario.told.choices)
    if fits_a_short_code(scenario):
        write_scenario(writer, scenario)
        version = VERSIONS[scenario.machine.reward not in FIRST_FAMILIES]
    else:
        writer.data(packed({key: value for key, value in scenario.as_table().items() if key != "seed"}))
        version = VERSIONS[3]
    body = PREFIX + version + writer.symbols()
    return read_challenge(body + digest(body))


def preset_of(machine: Machine) -> tuple[int, bool] | None:
    candidates = ((index, hurried) for index in range(len(MACHINES)) for hurried in (True, False))
    return next(
        (key for key in candidates if preset(*key).machine.with_story(machine.story) == machine), None
    )


def fits_a_short_code(scenario: Scenario) -> bool:
    usual = preset(*found) if (found := preset_of(scenario.machine)) else None
    plain = all(
        each.by_segment and each.chosen.keys() <= {*PARAMETERS[each.policy.id]} for each in scenario.entries
    )
    same_wait = scenario.lateness == (usual.lateness if usual else PROMPT)
    return same_wait and (plain or bool(usual and usual.entries == scenario.entries))


def packed(content: object) -> bytes:
    if len(text := json.dumps(content).encode()) > MEGABYTE // 2:
        raise InputError(
            _("This machine has too many changes, observations or letters in its names for a class round.")
        )
    return zlib.compress(text)


def level_challenge(level: Level) -> Challenge:
    writer = writer_for(level.scenario, sum(level.lengths))
    if writer.flag(level.bundled):
        writer.count(LEVELS.index(level.key))
    else:
        writer.data(packed(level.table))
    body = PREFIX + VERSIONS[2] + writer.symbols()
    return read_challenge(body + digest(body))


def writer_for(scenario: Scenario, choices: int) -> Writer:
    """With fresh luck in it."""
    if any(entry.policy.id not in OPPONENTS or entry.policy.origin for entry in scenario.entries):
        raise InputError(
            _("A class round can only use built-in opponents, because a code never carries a program.")
        )
    if choices > (most := int(MOST_CHOICE_BITS / math.log2(scenario.machine.levers))):
        raise InputError(_("On this machine a class round has at most {most:,} pulls.", most=most))
    writer = Writer()
    writer.fixed(secrets.randbits(LUCK_BITS), LUCK_BITS)
    return writer


def read_level(reader: Reader) -> Level:
    if reader.flag():
        return open_level(level_files()[LEVELS[reader.count()]])
    return level_from_table(unpacked(reader), Path("level"))


def unpacked(reader: Reader) -> Any:
    return json.loads(zlib.decompressobj().decompress(reader.data(), MEGABYTE))


def write_scenario(writer: Writer, scenario: Scenario) -> None:
    machine = scenario.machine
    found = preset_of(machine)
    usual = match_scenario(preset(*found)) if found else None
    if writer.flag(found) and found:
        writer.count(found[0])
        writer.flag(found[1])
    elif writer.flag(
        machine.draw and machine.as_table().keys() <= DRAWN_KEYS and not isinstance(machine.sd, tuple)
    ):
        write_drawn(writer, machine)
    else:
        table = {key: value for key, value in machine.as_table().items() if key != "trials"}
        writer.data(packed([scenario.title, table]))
    writer.count(STORIES.index(machine.story))
    if writer.flag(not usual or (usual.pulls, usual.batch) != (scenario.pulls, scenario.batch)):
        writer.count(scenario.told.choices)
        writer.count(scenario.batch)
    if writer.flag(not usual or usual.entries != scenario.entries):
        writer.fixed(len(scenario.entries), 2)
        for entry in scenario.entries:
            writer.count(OPPONENTS.index(entry.policy.id))
            for name in PARAMETERS[entry.policy.id] if writer.flag(entry.chosen) else ():
                value = entry.chosen.get(name)
                if writer.flag(value is not None) and writer.flag(value != math.inf):
                    writer.number(cast(float, value))


def family_number(reward: str) -> int:
    return zlib.crc32(reward.encode()) % (1 << FAMILY_BITS)


def read_family(reader: Reader, version: str) -> str:
    if version == "1":
        return FIRST_FAMILIES[reader.flag()]
    return {family_number(reward): reward for reward in FAMILIES}[reader.fixed(FAMILY_BITS)]


def write_drawn(writer: Writer, machine: Machine) -> None:
    if machine.reward in FIRST_FAMILIES:
        writer.flag(FIRST_FAMILIES.index(machine.reward))
    else:
        writer.fixed(family_number(machine.reward), FAMILY_BITS)
    writer.flag(machine.draw == "uniform")
    writer.count(machine.levers)
    for key, usual in DRAWN_NUMBERS.items():
        if writer.flag(getattr(machine, key) != usual):
            writer.number(getattr(machine, key))


def read_scenario(reader: Reader, version: str) -> dict[str, Any]:
    table: dict[str, Any]
    if reader.flag():
        table = match_scenario(preset(reader.count(), reader.flag())).as_table()
    elif reader.flag():
        machine = {
            "reward": read_family(reader, version),
            "draw": "uniform" if reader.flag() else "normal",
            "arms": reader.count(),
        }
        table = {"machine": machine | {key: reader.number() for key in DRAWN_NUMBERS if reader.flag()}}
    else:
        table = dict(
            zip(
                ("title", "machine"),
                unpacked(reader),
                strict=True,
            )
        )
    table["machine"]["story"] = STORIES[reader.count()]
    if reader.flag():
        turns, table["batch"] = reader.count(), reader.count()
        table["pulls"] = turns * table["batch"]
    if reader.flag():
        table["policy"] = [entry_as_table(read_opponent(reader)) for _opponent in range(reader.fixed(2))]
    return table


def read_opponent(reader: Reader) -> Entry:
    policy = POLICIES[OPPONENTS[reader.count()]]
    names = PARAMETERS[policy.id] if reader.flag() else ()
    return Entry(
        policy,
        {name: reader.number() if reader.flag() else math.inf for name in names if reader.flag()},
    )


def looks_like_challenge(text: str) -> bool:
    symbols = symbols_in(text[:200])
    return symbols.startswith(PREFIX) and len(symbols) >= 10 and "?" not in symbols and symbols[1].isdigit()


def read_challenge(text: str) -> Challenge:
    symbols = symbols_in(text).strip("?")
    if not symbols.startswith(PREFIX) or not is_sound(symbols):
        raise InputError(
            _("That is not a right challenge code. Check it letter by letter; it begins with C and a digit.")
        )
    if symbols[1] not in VERSIONS:
        raise InputError(_("This code is from a newer Leverlab."))
    # The seed cannot be read off the code, so that nobody can look the answer up in Watch.
    seed = int.from_bytes(hashlib.sha256(symbols.encode()).digest()[:8]) >> 1
    try:
        reader = Reader(symbols[2:-CHECK_SYMBOLS])
        reader.fixed(LUCK_BITS)
        if symbols[1] == VERSIONS[2]:
            level = read_level(reader)
            return Challenge(symbols, match_scenario(replace(level.scenario, seed=seed)), level)
        table = dict(unpacked(reader)) if symbols[1] == VERSIONS[3] else read_scenario(reader, symbols[1])
    except ValueError, AttributeError, LookupError, TypeError, OverflowError, RecursionError, zlib.error:
        raise InputError(_("This code is from a newer Leverlab.")) from None
    return Challenge(symbols, match_scenario(scenario_from_table(table | {"seed": seed})))


def open_challenge(path: Path) -> Challenge:
    with blaming(path):
        return read_challenge(unicode_text(read_limited(path, megabytes=1)))

"""A level file is a scenario with a `[level]` table."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.files import blaming
from engine.lessons.lesson import Sentence, Switch, lesson_files
from engine.own_files import own_files
from engine.paths import ASSETS
from engine.play.match import MOST_TURNS, Match, match_scenario
from engine.review.review import USUAL_STARS
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import Scenario
from engine.scenarios.tables import from_table, read_toml, wanted
from engine.simulation.simulator import Simulator
from engine.text import InputError, Text, _, suggestion

FOLDER = ASSETS / "levels"
MOST_DEALS = 5000
Share = Annotated[float, Meta(ge=0, le=1)]


class Forced(Struct, frozen=True):
    """Pulls that are made for every player."""

    lever: Annotated[int, wanted(Text("the number of a lever, from 1"), ge=1)]
    pulls: Annotated[int, wanted(Text("a whole number from 1 to 100"), ge=1, le=100)] = 1
    pays: Annotated[
        tuple[float, float], wanted(Text("two numbers: the least and the most that they pay on average"))
    ] = (-inf, inf)


class Rules(Struct, frozen=True):
    twist: Sentence  # said at the table
    idea: Sentence  # said at the end
    lesson: Sentence = ""
    stars: Annotated[tuple[Share, Share, Share], wanted(Text("three rising numbers from 0 to 1"))] = (
        USUAL_STARS
    )
    bet: Switch = True
    hands: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=MOST_TURNS)], ...],
        wanted(Text("up to 12 whole numbers: the free pulls of each hand"), max_length=12),
    ] = ()
    opening: Annotated[tuple[Any, ...], wanted(Text("up to 20 [[level.opening]] tables"), max_length=20)] = ()


@dataclass(frozen=True, eq=False)
class Level:
    scenario: Scenario
    rules: Rules
    forced: tuple[Forced, ...]
    path: Path
    table: dict[str, Any]  # as in its file

    @property
    def bundled(self) -> bool:
        return self.path.parent == FOLDER

    @cached_property
    def key(self) -> str:
        """What its stars are kept under. A bundled level may move up or down the ladder."""
        return self.path.stem.partition("-")[2] if self.bundled else f"own:{self.path.stem}"

    def words(self, text: str) -> Text | str:
        return Text(text) if self.bundled and text else text

    @property
    def title(self) -> Text | str:
        return self.words(self.scenario.title) or self.path.stem

    def texts(self) -> list[str]:
        """All that a translator needs."""
        return [self.scenario.title, self.rules.twist, self.rules.idea]

    @property
    def opening(self) -> list[int]:
        return [each.lever - 1 for each in self.forced for _pull in range(each.pulls)]

    @property
    def lengths(self) -> list[int]:
        """Of each hand, in choices, with its opening."""
        return [len(self.opening) + free for free in self.rules.hands] or [self.scenario.told.choices]

    def dealing(self, hand: int, seed: int) -> Generator[None, None, Match]:
        """Tries one seed after another, until the opening pays as the level wants."""
        scenario = match_scenario(
            self.scenario.with_number("pulls", self.lengths[hand] * self.scenario.batch)
        )
        for attempt in range(MOST_DEALS):
            if self._opens_well(dealt := replace(scenario, seed=seed % 10**12 * MOST_DEALS + attempt)):
                return Match(dealt, opening=self.opening)
            yield
        message = _("{file}: In {most:,} deals the opening never paid as “pays” wants. Widen it.")
        raise InputError(message.format(file=self.path.name, most=MOST_DEALS))

    def _opens_well(self, scenario: Scenario) -> bool:
        simulator, done = Simulator(scenario, None), 0
        for each in self.forced:
            simulator.choose(done, *[each.lever - 1] * each.pulls)
            paid = simulator.traced_step(
                done * scenario.batch, (done := done + each.pulls) * scenario.batch
            ).reward
            if not each.pays[0] - 1e-9 <= paid.mean() <= each.pays[1] + 1e-9:
                return False
        return True


def level_files() -> dict[str, Path]:
    """The bundled ones, by their keys."""
    return {path.stem.partition("-")[2]: path for path in sorted(FOLDER.glob("*.toml"))}


def bundled_levels() -> list[Level]:
    return list(map(open_level, level_files().values()))


def own_levels() -> list[Level]:
    return own_files("levels", open_level)


def open_level(path: Path) -> Level:
    with blaming(path):
        return level_from_table(read_toml(path), path)


def level_from_table(table: dict[str, Any], path: Path) -> Level:
    scenario = scenario_from_table({key: value for key, value in table.items() if key != "level"})
    rules = from_table(Rules, table.get("level"), "level")
    forced = tuple(from_table(Forced, each, f"level.opening[{n}]") for n, each in enumerate(rules.opening, 1))
    check(level := Level(scenario, rules, forced, path, table))
    return level


def check(level: Level) -> None:
    scenario, rules = level.scenario, level.rules
    if any(each.lever > scenario.machine.levers for each in level.forced):
        raise InputError(_("“{key}” names a lever that the machine does not have.", key="level.opening"))
    if len(level.opening) >= min(level.lengths):
        raise InputError(_("The opening leaves the player no pull. Shorten it, or raise “pulls”."))
    if any(low > high for low, high in pairwise(rules.stars)):
        raise InputError(_("“level.stars” must rise from the first star to the third."))
    if rules.lesson and rules.lesson not in lesson_files():
        hint = suggestion(rules.lesson, lesson_files())
        raise InputError(_("There is no lesson “{name}”. {hint}", name=rules.lesson, hint=hint))
    for length in level.lengths:
        match_scenario(scenario.with_number("pulls", length * scenario.batch))

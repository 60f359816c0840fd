"""The scenarios that come with the app."""

from collections.abc import Mapping
from pathlib import Path

from engine.files import blaming
from engine.paths import ASSETS
from engine.scenarios.file import open_file, opened_from_table
from engine.scenarios.scenario import Scenario
from engine.scenarios.tables import read_toml
from engine.text import InputError, Text, _, suggestion

BUNDLED_FOLDER = ASSETS / "scenarios"
BUNDLED = {
    "five-slots": Text("Five slots"),
    "ten-slots": Text("Ten slots"),
    "close-call": Text("A close call"),
    "testbed": Text("Gaussian testbed"),
    "drifting": Text("Drifting machine"),
    "four-changes": Text("Four changes"),
    "streptomycin": Text("Streptomycin, 1948"),
    "headlines": Text("Four headlines"),
    "restaurants": Text("Six restaurants"),
    "visitors": Text("Two kinds of visitor"),
    "features": Text("Visitors with features"),
    "late-news": Text("Late news"),
    "priors": Text("A good prior and a bad one"),
    "orders": Text("Orders in an hour"),
    "jackpots": Text("Four jackpots"),
    "revenue": Text("Revenue, mostly zeros"),
    "quick-match": Text("Quick match"),
    "duel": Text("Duel with perfect play"),
    "figure-2-2": Text("Sutton & Barto 2.2: ε"),
    "figure-2-3": Text("Sutton & Barto 2.3: optimism"),
    "figure-2-4": Text("Sutton & Barto 2.4: UCB"),
    "figure-2-5": Text("Sutton & Barto 2.5: gradient"),
    "figure-2-6": Text("Sutton & Barto 2.6: study"),
    "thousand-levers": Text("A thousand levers"),
}
# Those that make a game: no textbook's figure, and no names that give the answer away
PLAYABLE = (
    "quick-match",
    "duel",
    "five-slots",
    "ten-slots",
    "close-call",
    "testbed",
    "drifting",
    "four-changes",
    "headlines",
    "restaurants",
    "visitors",
    "features",
    "late-news",
    "orders",
    "jackpots",
)
BUNDLED_NAMES = (Text("Bed rest"), Text("Streptomycin"))
BUNDLED_KINDS = (Text("Students"), Text("Teachers"))


def locate(name: str) -> Path:
    """A file, or else the bundled scenario of that name."""
    if Path(name).is_file() or name not in BUNDLED:
        if not Path(name).exists():
            hint = suggestion(Path(name).stem, BUNDLED)
            raise InputError(
                _("{name}: There is no such file or bundled scenario. {hint}", name=name, hint=hint)
            )
        return Path(name)
    return BUNDLED_FOLDER / f"{name}.toml"


def scenario_named(name: str, defaults: Mapping[str, object], overrides: Mapping[str, object]) -> Scenario:
    with blaming(path := locate(name)):
        return opened_from_table({**defaults, **read_toml(path), **overrides, "run": {}}).trial.scenario


def bundled(name: str, **overrides: object) -> Scenario:
    return open_file(BUNDLED_FOLDER / f"{name}.toml", **overrides).trial.scenario


def names_of(scenario: Scenario) -> tuple[str, ...]:
    """Of the levers."""
    return translated(scenario.machine.names, BUNDLED_NAMES)


def kinds_of(scenario: Scenario) -> tuple[str, ...]:
    """Of visitor."""
    return translated(tuple(each.name for each in scenario.machine.segment), BUNDLED_KINDS)


def translated(names: tuple[str, ...], pair: tuple[Text, Text]) -> tuple[str, ...]:
    """Bundled names are translated only as the pair that they come in, so that a user's own are left alone."""
    return tuple(map(str, pair)) if names == tuple(each.message for each in pair) else names


def title_of(scenario: Scenario) -> Text | str:
    """A bundled title is translated, a user's own is left alone, and none is made up."""
    machine = scenario.machine
    if scenario.title:
        return next((title for title in BUNDLED.values() if title.message == scenario.title), scenario.title)
    return Text(machine.family.title.message, levers=machine.levers)

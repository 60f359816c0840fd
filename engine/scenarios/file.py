"""Scenarios and saved runs on disk. A saved run is a scenario with a `[run]` table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.files import MEGABYTE, blaming, write_whole
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import MOST_RUNS, Scenario
from engine.scenarios.tables import LARGE_MARK, LARGE_MEGABYTES, MOST_MEGABYTES, from_table, read_toml, wanted
from engine.scenarios.trial import LAST_BY_HAND, MOST_RACERS, Trial
from engine.text import InputError, Text, _, printable

WRAPPERS = ("lesson", "level")
ROWS = ("weights", "observations", "counts")  # written with one line for each lever
Position = Annotated[int, wanted(Text("the number of a pull in the run"), ge=0, le=2 * MOST_PULLS)]


class RunTable(Struct):
    position: Position = 0
    number: Annotated[int, wanted(Text("a whole number from 1 to 1,000,000"), ge=1, le=MOST_RUNS)] = 1
    frozen_after: Position = -1
    watching: Annotated[int, wanted(Text("a whole number from 1 to 5"), ge=1, le=MOST_RACERS)] = 1
    by_hand: Annotated[
        tuple[tuple[Annotated[int, Meta(ge=1, le=LAST_BY_HAND)], Annotated[int, Meta(ge=1)]], ...],
        wanted(Text("a list of [pull, lever] pairs, with pulls from 1 to 100,000")),
    ] = ()


@dataclass(frozen=True)
class Opened:
    trial: Trial
    position: int = 0
    wrapped_in: str = ""  # "lesson" or "level", if the scenario is part of one


def open_file(path: Path, **overrides: object) -> Opened:
    with blaming(path):
        return opened_from_table(read_toml(path) | overrides)


def opened_from_table(table: dict[str, Any]) -> Opened:
    scenario = scenario_from_table(
        {key: value for key, value in table.items() if key not in ("run", *WRAPPERS)}
    )
    run = from_table(RunTable, table.get("run", {}), "run")
    frozen_after = run.frozen_after if run.frozen_after >= 0 else None
    by_hand = tuple(sorted({turn - 1: lever - 1 for turn, lever in run.by_hand}.items()))
    if any(lever >= scenario.machine.levers for _turn, lever in by_hand):
        raise InputError(_("“{key}” names a lever that the machine does not have.", key="run.by_hand"))
    trial = Trial(
        scenario, run.number - 1, frozen_after, min(run.watching, len(scenario.entries)) - 1, by_hand
    )
    for key, pull, last in (
        ("frozen_after", run.frozen_after, scenario.pulls),
        ("position", run.position, trial.length),
    ):
        if pull > last:
            raise InputError(
                _(
                    "“run.{key}” is {pull:,}, but the run ends at pull {last:,}.",
                    key=key,
                    pull=pull,
                    last=last,
                )
            )
    return Opened(trial, run.position, next((key for key in WRAPPERS if key in table), ""))


def toml_of(table: dict[str, Any], comments: Sequence[str] = ()) -> str:
    """A file that will open again."""
    import tomli_w

    # tomli_w would fold short tables into one line; people know these as [[blocks]].
    plain = {key: value for key, value in table.items() if key not in ("policy", "run")}
    nested = ("change", "segment")
    plain["machine"] = {key: value for key, value in table["machine"].items() if key not in (*nested, *ROWS)}
    blocks = [(f"[[machine.{key}]]", each) for key in nested for each in table["machine"].get(key, ())]
    for policy in table.get("policy", ()):
        blocks.append(("[[policy]]", {key: value for key, value in policy.items() if key != "sweep"}))
        blocks += [("[policy.sweep]", policy["sweep"])] if "sweep" in policy else []
    blocks += [("[run]", table["run"])] if "run" in table else []
    text = "".join(f"# {printable(comment)}\n" for comment in comments) + tomli_w.dumps(plain)
    for key in (key for key in ROWS if key in table["machine"]):  # [machine] is the last table so far
        text += (
            f"{key} = [\n"
            + "".join(
                f"    [{', '.join(f'{number:.0f}' if number.is_integer() else repr(number) for number in row)}],\n"
                for row in table["machine"][key]
            )
            + "]\n"
        )
    text += "".join(f"\n{header}\n{tomli_w.dumps(block)}" for header, block in blocks)
    # Windows may add a byte to each line.
    megabytes = (len(text.encode()) + text.count("\n") + len(LARGE_MARK)) / MEGABYTE
    if megabytes > LARGE_MEGABYTES:
        raise InputError(_("The scenario would pass the limit of {size} MB.", size=LARGE_MEGABYTES))
    return LARGE_MARK + text if megabytes > MOST_MEGABYTES else text


def save_scenario(path: Path, scenario: Scenario) -> None:
    save_table(path, scenario.as_table())


def save_run(path: Path, trial: Trial, position: int) -> None:
    run: dict[str, object] = {"number": trial.run + 1, "position": position, "watching": trial.lead + 1}
    if trial.by_hand:
        run["by_hand"] = [[turn + 1, lever + 1] for turn, lever in trial.by_hand]
    if trial.frozen_after is not None:
        run["frozen_after"] = trial.frozen_after
    save_table(path, trial.scenario.as_table() | {"run": run})


def save_table(path: Path, table: dict[str, Any]) -> None:
    write_whole(path, toml_of(table).encode())

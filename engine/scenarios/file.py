"""Scenarios and saved runs on disk. A saved run is a scenario with a `[run]` table."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from msgspec import Struct

from engine.files import MEGABYTE, blaming, write_whole
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.reading import scenario_from_table
from engine.scenarios.scenario import MOST_RUNS, Scenario
from engine.scenarios.tables import from_table, read_toml, wanted
from engine.scenarios.trial import MOST_RACERS, Trial
from engine.text import InputError, Text, _

Position = Annotated[int, wanted(Text("the number of a pull in the run"), ge=0, le=2 * MOST_PULLS)]


class RunTable(Struct):
    position: Position = 0
    number: Annotated[int, wanted(Text("a whole number from 1 to 1,000,000"), ge=1, le=MOST_RUNS)] = 1
    frozen_after: Position = -1
    watching: Annotated[int, wanted(Text("a whole number from 1 to 5"), ge=1, le=MOST_RACERS)] = 1


@dataclass(frozen=True)
class Opened:
    trial: Trial
    position: int = 0
    is_lesson: bool = False


def open_file(path: Path, **overrides: object) -> Opened:
    with blaming(path):
        return opened_from_table(read_toml(path) | overrides)


def opened_from_table(table: dict[str, Any]) -> Opened:
    scenario = scenario_from_table(
        {key: value for key, value in table.items() if key not in ("run", "lesson")}
    )
    run = from_table(RunTable, table.get("run", {}), "run")
    frozen_after = run.frozen_after if run.frozen_after >= 0 else None
    trial = Trial(scenario, run.number - 1, frozen_after, min(run.watching, len(scenario.entries)) - 1)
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
    return Opened(trial, run.position, "lesson" in table)


def toml_of(table: dict[str, Any]) -> str:
    import tomli_w

    # tomli_w would fold short tables into one line; people know these as [[blocks]].
    plain = {key: value for key, value in table.items() if key not in ("policy", "run")}
    plain["machine"] = {key: value for key, value in table["machine"].items() if key != "change"}
    blocks = [("[[machine.change]]", change) for change in table["machine"].get("change", ())]
    for policy in table.get("policy", ()):
        blocks.append(("[[policy]]", {key: value for key, value in policy.items() if key != "sweep"}))
        blocks += [("[policy.sweep]", policy["sweep"])] if "sweep" in policy else []
    blocks += [("[run]", table["run"])] if "run" in table else []
    return tomli_w.dumps(plain) + "".join(f"\n{header}\n{tomli_w.dumps(block)}" for header, block in blocks)


def save_scenario(path: Path, scenario: Scenario) -> None:
    save_table(path, scenario.as_table())


def save_run(path: Path, trial: Trial, position: int) -> None:
    run = {"number": trial.run + 1, "position": position, "watching": trial.lead + 1}
    if trial.frozen_after is not None:
        run["frozen_after"] = trial.frozen_after
    save_table(path, trial.scenario.as_table() | {"run": run})


def save_table(path: Path, table: dict[str, Any]) -> None:
    data = toml_of(table).encode()
    if len(data) > MEGABYTE:
        raise InputError(
            _("{name}: The scenario would pass the limit of 1 MB, and could not be opened again.", name=path)
        )
    write_whole(path, data)

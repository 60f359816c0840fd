"""Each policy's parameters as cells of a table."""

from collections.abc import Iterable, Mapping, Sequence
from math import nan
from typing import Any

from engine.policy import Entry
from engine.scenarios.scenario import Scenario


def settings_of(
    players: Sequence[tuple[Scenario, Entry]], taken: Iterable[str], varied: Sequence[Mapping[str, Any]] = ()
) -> list[dict[str, Any]]:
    """All have the same keys, and none that is `taken`. A column with a list in it is text throughout."""
    rows: list[dict[str, Any]] = [
        {
            "id": entry.policy.id,
            **more,
            **entry.values(scenario.told),
            **({"by_segment": entry.by_segment} if scenario.machine.segment else {}),
        }
        for (scenario, entry), more in zip(players, varied or [{}] * len(players), strict=True)
    ]
    settings: list[dict[str, Any]] = [{} for _row in rows]
    taken = set(taken)
    for key in dict.fromkeys(key for row in rows for key in row):
        values = [int(value) if isinstance(value := row.get(key), bool) else value for row in rows]
        as_text = any(isinstance(value, tuple | str) for value in values)
        for setting, value in zip(settings, values, strict=True):
            cell = text_of(value) if as_text else nan if value is None else value
            setting[f"given_{key}" if key in taken else key] = cell
    return settings


def text_of(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)

"""From the tables of a scenario file to a Scenario."""

from collections.abc import Mapping
from typing import Any

from engine.files import blaming
from engine.parameter import Lateness, quoted
from engine.policies import POLICIES
from engine.policy import Entry, Policy, Sweep
from engine.scenarios.machine import machine_from_table
from engine.scenarios.scenario import FORMAT, USUAL_POLICIES, Scenario, ScenarioTable, fresh_seed
from engine.scenarios.tables import check_format, from_table
from engine.text import InputError, _, suggestion

MOST_SWEPT = 50


def scenario_from_table(table: Mapping[str, Any]) -> Scenario:
    check_format(table, FORMAT)
    top = from_table(ScenarioTable, table)
    machine = machine_from_table(top.machine)
    entries = []
    for number, policy in enumerate(top.policy or [{"id": name} for name in USUAL_POLICIES], 1):
        with blaming(f"policy[{number}]"):
            entries.append(entry_from_table(policy))
    seed = top.seed if top.seed >= 0 else fresh_seed()
    if top.random_delay and not top.delay and "delay" not in (top.sweep or ()):
        raise InputError(_("“random_delay” needs a “delay”, which is then the mean wait."))
    lateness = Lateness(top.delay, top.random_delay, top.update_every)
    scenario = Scenario(
        machine,
        tuple(entries),
        top.pulls,
        seed,
        top.runs,
        top.title,
        top.batch,
        None,
        lateness,
        top.last_part,
    )
    return scenario if top.sweep is None else scenario.sweeping(sweep_from_table(top.sweep))


def sweep_from_table(table: object) -> Sweep:
    if not (
        isinstance(table, dict)
        and 1 <= len(table) <= 2
        and all(
            isinstance(values, list | tuple) and 2 <= len(values) <= MOST_SWEPT for values in table.values()
        )
    ):
        raise InputError(
            _("“sweep” must be one or two keys, each with a list of 2 to {most} values.", most=MOST_SWEPT)
        )
    first, *second = (Sweep(key, tuple(values)) for key, values in table.items())
    return first._replace(then=second[0] if second else None)


def policy_named(name: object) -> Policy:
    if not isinstance(name, str) or name not in POLICIES:
        own = _("If it is your own, load its file first: File → Load policy, or --policy FILE.")
        hint = f"{suggestion(str(name), POLICIES)} {own}"
        raise InputError(_("There is no policy with the “id” {name}. {hint}", name=quoted(name), hint=hint))
    return POLICIES[name]


def entry_from_table(table: Mapping[str, Any]) -> Entry:
    if "id" not in table:
        raise InputError(_("“id” is missing. {hint}", hint=suggestion("", POLICIES)))
    label = table.get("label", "")
    if not isinstance(label, str):
        right = _("text in quotes")
        raise InputError(
            _("“{key}” must be {wanted}, not {value}.", key="label", wanted=right, value=quoted(label))
        )
    entry = Entry(policy_named(table["id"]), label=label)
    for key, value in table.items():
        if key == "sweep":
            entry = entry.sweeping(sweep_from_table(value))
        elif key not in ("id", "label"):
            entry = entry.setting(key, value)
    return entry

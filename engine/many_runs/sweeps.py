"""What a study varies, and the experiments that this makes."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import product

import numpy as np

from engine.parameter import Parameter, Told
from engine.policy import Entry, Sweep
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.reading import sweep_from_table
from engine.scenarios.scenario import SCENARIO_SWEEPS, Scenario
from engine.text import InputError, Text, _, short, suggestion, typed_number

Values = str | list[float]
USUAL_POINTS = 9
MOST_POINTS = 5000
WHOLE_KEYS = ("pulls", "arms", "window", "tries", "delay", "update_every")
SHORT_NAMES = {
    "pulls": Text("Pulls"),
    "sd": Text("Noise"),
    "arms": Text("Levers"),
    "gap": Text("Gap"),
    "delay": Text("Delay"),
    "update_every": Text("Interval"),
}
SCENARIO_NAMES = {
    "pulls": Text("Length in pulls"),
    "sd": Text("Noise (standard deviation)"),
    "arms": Text("Number of levers"),
    "gap": Text("Gap to the best lever"),
    "delay": Text("Delay"),
    "update_every": Text("Pulls between updates"),
}


@dataclass(frozen=True)
class Point:
    index: int  # of the policy in the scenario
    key: str  # empty for a policy that only stands by, for comparison
    value: float | None
    scenario: Scenario
    entry: Entry
    second_key: str = ""
    second_value: float | None = None

    @property
    def name(self) -> str:
        return name_of(self.key, self.entry)

    @property
    def second_words(self) -> str:
        return (
            ""
            if self.second_value is None
            else f"{name_of(self.second_key, self.entry)} = {short(self.second_value)}"
        )


def takes(entry: Entry, key: str) -> bool:
    """A policy's own parameter comes before a key of the scenario that has the same name."""
    return any(parameter.name == key for parameter in entry.policy.parameters)


def name_of(key: str, entry: Entry) -> str:
    if not takes(entry, key):
        return str(SHORT_NAMES[key])
    parameter = entry.policy.parameter(key)
    return parameter.symbol or parameter.title


def keys_that_fit(scenario: Scenario) -> list[str]:
    """Of the scenario's own."""
    machine = scenario.machine
    fits = {
        "sd": machine.family.takes_sd,
        "arms": not (machine.observations or machine.segment or machine.weights),
        "gap": bool(machine.means) and not (machine.observations or machine.change),
    }
    return [key for key in SCENARIO_SWEEPS if fits.get(key, True)]


def usual_values(parameter: Parameter, told: Told) -> tuple[float, ...]:
    """Bunched towards the low end of the slider, where most of the change usually is."""
    if parameter.kind == "switch":
        return (False, True)
    stops = parameter.slider_stops(told)
    evenly = stops[1] - stops[0] > 0.99 * (stops[-1] - stops[-2]) and stops[0] >= 0 and len(stops) > 20
    places = np.linspace(0, 1, USUAL_POINTS) ** (2 if evenly else 1) * (len(stops) - 1)
    return tuple(parameter.stored(stops[round(place)]) for place in places.tolist())


def usual_scenario_values(scenario: Scenario, key: str) -> tuple[float, ...]:
    if key == "arms":
        return (2, 3, 5, 10, 20, 50, 100)
    if key == "gap":
        widest = min(
            2 * scenario.told.spread, scenario.machine.mean_range[1] - scenario.machine.family.lowest
        )
        return tuple(
            widest * share * 1e6 // 1 / 1e6 for share in (0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)
        )
    if key in ("delay", "update_every"):
        shares = (0.002, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
        return tuple(
            sorted(
                {
                    int(key != "delay"),
                    2,
                    *(min(100_000, 1 + int(scenario.pulls * share - 1e-9)) for share in shares),
                }
            )
        )
    if key == "sd":
        return tuple((scenario.told.noise or 1) * 2.0**power for power in range(-3, 4))
    return tuple(
        min(MOST_PULLS, max(2, round(scenario.pulls * factor)))
        for factor in (0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5)
    )


def has_study(scenario: Scenario) -> bool:
    return bool(scenario.sweep or any(entry.sweep for entry in scenario.entries))


def typed_values(typed: Values, whole: bool) -> tuple[float | str, ...]:
    """Commas part the values, unless spaces or semicolons do: in “0,1 0,25” they are decimal marks."""
    if not isinstance(typed, str):
        return tuple(typed)
    words = typed.replace("，", ",").replace(";", " ").split()
    if len(words) == 1 or any(word.endswith(",") or ("." in word and "," in word) for word in words):
        words = ",".join(words).split(",")
    switches = {"true": True, "false": False}
    return tuple(switches.get(word.lower(), typed_number(word, whole)) for word in words if word)


def with_study(scenario: Scenario, key: str, typed: Values = "", only: int | None = None) -> Scenario:
    """Sweep `key` for every policy that has it, or just one. No key means each policy's first parameter."""
    values = typed_values(typed, whole=key in WHOLE_KEYS)
    if key in SCENARIO_SWEEPS and not any(takes(entry, key) for entry in scenario.entries):
        studied = scenario.sweeping(sweep_from_table({key: values or usual_scenario_values(scenario, key)}))
        check_study(studied)
        return studied
    entries = []
    for index, entry in enumerate(scenario.entries):
        entry = replace(entry, sweep=None)
        fitting = (each for each in entry.policy.parameters if not each.refusal(scenario.told))
        parameter = next((each for each in fitting if each.name == key or not (key or each.per_lever)), None)
        if parameter and only in (None, index):
            usual = usual_values(parameter, scenario.told)
            if not key and only is None and min(usual) == 0 and len(usual) > 2:
                usual = usual[1:]  # different parameters can only share a log axis
            entry = entry.sweeping(sweep_from_table({parameter.name: values or usual}))
        entries.append(entry)
    studied = replace(scenario, entries=tuple(entries), sweep=None)
    if has_study(studied):
        return studied
    if not key:
        return with_study(scenario, "pulls")
    raise unknown(scenario, key)


def unknown(scenario: Scenario, key: str) -> InputError:
    parameters = (each for entry in scenario.entries for each in entry.policy.parameters)
    keys = dict.fromkeys(
        [*(each.name for each in parameters if not each.refusal(scenario.told)), *SCENARIO_SWEEPS]
    )
    return InputError(
        _("Nothing in the scenario is called “{key}”. {hint}", key=key, hint=suggestion(key, keys))
    )


def with_second(scenario: Scenario, key: str, typed: Values = "") -> Scenario:
    """The scenario's study, once for each value of another key. No key takes the second one away."""
    values, then = typed_values(typed, whole=key in WHOLE_KEYS), None
    if owner := next((entry for entry in scenario.entries if takes(entry, key)), None):
        usual = usual_values(owner.policy.parameter(key), scenario.told)
    elif key and key not in SCENARIO_SWEEPS:
        raise unknown(scenario, key)
    else:
        usual = usual_scenario_values(scenario, key)
    if key:
        then = sweep_from_table({key: values or (usual[1::3] if len(usual) > 4 else usual)})
    entries = tuple(
        replace(entry, sweep=entry.sweep and entry.sweep._replace(then=then)) for entry in scenario.entries
    )
    studied = replace(scenario, entries=entries, sweep=scenario.sweep and scenario.sweep._replace(then=then))
    points_of(studied)  # refuses a value that is wrong
    return studied


def sweeps_of(scenario: Scenario) -> list[Sweep]:
    return list(filter(None, (scenario.sweep, *(entry.sweep for entry in scenario.entries))))


def second_sweep(scenario: Scenario) -> Sweep | None:
    return next((sweep.then for sweep in sweeps_of(scenario) if sweep.then), None)


def check_study(scenario: Scenario) -> None:
    keys, second = [sweep.key for sweep in sweeps_of(scenario)], second_sweep(scenario)
    if second and second.key in keys:
        raise InputError(_("“{key}” cannot be both keys of a study.", key=second.key))
    if (
        second
        and second.key not in SCENARIO_SWEEPS
        and not any(takes(entry, second.key) for entry in scenario.entries)
    ):
        raise unknown(scenario, second.key)
    if scenario.machine.change and "arms" in (*keys, second and second.key):
        raise InputError(
            _(
                "This machine's changes belong to its own {levers} levers, so their number cannot be varied.",
                levers=scenario.machine.levers,
            )
        )


def points_of(scenario: Scenario) -> list[Point]:
    check_study(scenario)
    points: list[Point] = []
    shared = second_sweep(scenario)

    @cache
    def varied(*settings: tuple[str, float]) -> Scenario:
        return varied(*settings[:-1]).varied(*settings[-1]) if settings else scenario

    for index, entry in enumerate(scenario.entries):
        first = scenario.sweep or entry.sweep
        second = (entry.sweep and entry.sweep.then) or shared
        second = second if second and (takes(entry, second.key) or second.key in SCENARIO_SWEEPS) else None
        for other, value in product(second.values if second else [None], first.values if first else [None]):
            own, of_scenario = entry, []
            for sweep, setting in ((first, value), (second, other)):
                if sweep and setting is not None and sweep is not scenario.sweep and takes(entry, sweep.key):
                    own = own.setting(
                        sweep.key,
                        entry.policy.parameter(sweep.key).stored(setting) if sweep is first else setting,
                    )
                elif sweep and setting is not None:
                    if not isinstance(setting, int | float):
                        scenario.varied(sweep.key, setting)  # which refuses it
                    of_scenario.append((sweep.key, setting))
            replace(
                point_scenario := varied(*of_scenario), entries=(own,)
            )  # refuses a setting that does not fit
            points.append(
                Point(
                    index,
                    first.key if first else "",
                    value,
                    point_scenario,
                    own,
                    second.key if second else "",
                    other,
                )
            )
        if len(points) > MOST_POINTS:
            raise InputError(_("A study has at most {most:,} experiments.", most=MOST_POINTS))
    return points

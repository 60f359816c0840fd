"""How much room one player needs on one machine."""

from engine.kernel.groups import GROUP
from engine.kernel.memory import sliding_window
from engine.kernel.shortcuts import MANY_LEVERS
from engine.kernel.state import Sizes
from engine.kernel.visitors import SHELVED_BY_LANE
from engine.policy import Entry
from engine.scenarios.scenario import Scenario
from engine.simulation.results import kept_size


def keeps_apart(scenario: Scenario, entry: Entry | None) -> bool:
    return bool(entry and entry.by_segment and scenario.machine.segment)


def needs_extras(scenario: Scenario, entry: Entry | None) -> bool:
    machine = scenario.machine
    return bool(machine.has_visitors or scenario.lateness or machine.shape or (entry and entry.policy.linear))


def window_of(scenario: Scenario, entry: Entry | None) -> int:
    """How many past pulls the policy's memory has to keep."""
    if not (entry and entry.policy.memory is sliding_window):
        return 0
    window = entry.values(scenario.told)["window"]
    return max(1, int(window[0] if isinstance(window, tuple) else window))


def window_ring(scenario: Scenario, entry: Entry | None, wanted: int) -> int:
    """Room for the window, or for more if that is wanted. A very long one needs only the pulls that expire."""
    window = window_of(scenario, entry)
    if 2 * window > scenario.pulls:
        return max(1, scenario.pulls - window)
    return min(scenario.pulls + 1, max(window, wanted)) if window else 0


def sizes_for(scenario: Scenario, entry: Entry | None, wanted: int = 0, lanes: int = 1) -> Sizes:
    """With rings for so many past pulls, if that is wanted, so that a run can be wound back."""
    machine, levers, policy = scenario.machine, scenario.machine.levers, entry.policy if entry else None
    memories = len(machine.segment) if keeps_apart(scenario, entry) else 1
    linear, notes = bool(policy and policy.linear), policy.notes if policy else 1
    inputs = max(machine.features, int(linear))
    squares, model = levers * machine.family.resamples, levers * inputs * (inputs + 1) * linear
    chances = levers * bool(policy and policy.takes_notes)
    calendar = power_of_two(scenario.most_waiting + 1) if scenario.lateness else 0
    letters = calendar and max(
        calendar, power_of_two(min(wanted // (2 + 2 * chances), scenario.longest_run + 1))
    )
    plain = scenario.batch == 1 and not squares and not needs_extras(scenario, entry)
    sparing = plain and lanes > 1 and levers >= MANY_LEVERS
    return Sizes(
        levers,
        notes=notes * levers,
        squares=squares,
        features=machine.features,
        weights=levers * machine.features,
        inputs=inputs,
        model=model,
        doubts=levers * (linear or bool(policy and policy.has_bounds and lanes > 1)),
        shelves=memories
        * ((3 + notes) * levers + squares + model + SHELVED_BY_LANE)
        * keeps_apart(scenario, entry),
        heard=levers * max(1, len(machine.segment)) * (lanes == 1 and needs_extras(scenario, entry)),
        window=memories * window_ring(scenario, entry, wanted // memories),
        letters=letters,
        letter_chances=letters * chances,
        calendar=calendar,
        ceilings=levers * bool(policy and sparing and policy.rising),
        groups=-(-levers // GROUP) * bool(policy and sparing and policy.steady),
    )


def power_of_two(least: int) -> int:
    return 1 << max(0, least - 1).bit_length()


def ring_bytes(sizes: Sizes) -> int:
    """Of one lane."""
    return 10 * sizes.window + 14 * sizes.letters + 8 * sizes.letter_chances + 12 * sizes.calendar


def bytes_for(scenario: Scenario, entry: Entry, lanes: int) -> int:
    """About how much memory a state takes."""
    moves, sizes = sum(len(change.moves) for change in scenario.machine.change), sizes_for(scenario, entry)
    return lanes * (ring_bytes(sizes) + 11 * kept_size(sizes)) + 24 * moves

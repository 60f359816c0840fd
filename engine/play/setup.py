"""Cutting a scenario down to a match that a person would sit through."""

from dataclasses import replace
from math import ceil

from engine.parameter import Lateness
from engine.play.match import MOST_OPPONENTS, PAR, batch_for
from engine.policy import Entry
from engine.scenarios.machine import MOST_PULLS, Machine
from engine.scenarios.scenario import Scenario

USUAL_TURNS, LONGEST_KEPT = 50, 120


def for_a_match(scenario: Scenario) -> Scenario:
    """A long scenario is shortened, and its changes and drift are hurried along with it."""
    if scenario.told.choices <= LONGEST_KEPT:
        return resized(scenario)
    batch = max(scenario.batch, batch_for(scenario.machine))
    machine = scenario.machine.undragged().hurried(times := scenario.pulls / (USUAL_TURNS * batch))
    entries = tuple(
        {
            (each.policy, each.by_segment): Entry(each.policy, by_segment=each.by_segment)
            for each in scenario.entries
        }.values()
    )
    delay, at_random, every = scenario.lateness
    lateness = Lateness(ceil(delay / times), at_random, ceil(every / times))
    return resized(replace(scenario, machine=machine, entries=entries, lateness=lateness), turns=USUAL_TURNS)


def playable(scenario: Scenario) -> Scenario:
    """As it is, unless its rates are so low that its pulls, each now standing for many visitors, would not fit."""
    swollen = scenario.batch == 1 and scenario.pulls * batch_for(scenario.machine) > MOST_PULLS
    return for_a_match(scenario) if swollen else scenario


def resized(scenario: Scenario, levers: int = 0, turns: int = 0) -> Scenario:
    """Opponents that no longer fit leave."""
    machine: Machine = scenario.machine.with_levers(levers) if levers else scenario.machine
    turns = turns or scenario.told.choices
    told = machine.told(turns * scenario.batch, max(scenario.batch, batch_for(machine)), scenario.lateness)
    fitted = (entry.fitted(told) for entry in scenario.entries)
    entries = tuple(entry for entry in fitted if not entry.misfit(told))[:MOST_OPPONENTS]
    title = "" if levers else scenario.title
    return replace(scenario, machine=machine, entries=entries or (PAR,), title=title).with_number(
        "pulls", told.pulls
    )

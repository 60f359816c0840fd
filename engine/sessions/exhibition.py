"""Matches that only show what a match is: two robots at a booth, and a first few pulls."""

import random
from dataclasses import replace

from engine.play.cast import CAST
from engine.play.match import Match, replayed
from engine.policies import POLICIES
from engine.policy import Entry, no_table
from engine.scenarios.machine import Machine
from engine.scenarios.scenario import Scenario, fresh_seed
from engine.simulation.simulator import Simulator

PULLS = 24


def exhibition() -> tuple[Match, Entry]:
    """A finished match, and the robot that played it in the person's place."""
    story = random.choice(("casino", "casino", "restaurants", "headlines"))
    scenario = Scenario(Machine("bernoulli", arms=4, draw="uniform"), (), PULLS, fresh_seed())
    fitting = [Entry(POLICIES[name]) for name in CAST if not scenario.misfit(Entry(POLICIES[name]))]
    star, rival = random.sample([entry for entry in fitting if entry.policy.table is no_table], 2)
    scenario = replace(scenario, machine=scenario.machine.with_story(story), entries=(rival,))
    return replayed(
        scenario, Simulator(scenario, star).traced_step(0, PULLS).lever.astype(int).tolist()
    ), star


def first_taste() -> Match:
    return Match(Scenario(Machine("bernoulli", means=(0.3, 0.55, 0.8)), (), 1000, fresh_seed()))

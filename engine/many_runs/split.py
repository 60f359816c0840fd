"""An even split or a bandit? What each gives up, and how often each names the true winner."""

from dataclasses import replace

from engine.many_runs.comparison import Comparison, plus_minus
from engine.policies import POLICIES
from engine.policy import Entry
from engine.readable import Readable
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.text import _, percent

EFFORT = 2_000_000_000  # lever-pulls: a few seconds


def split_scenario(scenario: Scenario) -> Scenario:
    """The even split is a test that never stops testing."""
    even = Entry(POLICIES["explore-then-commit"], {"tries": MOST_PULLS}, _("Even split"))
    runs = max(64, min(10_000, EFFORT // (scenario.pulls * (scenario.machine.levers + 10) * 10)))
    bandit = Entry(POLICIES["thompson"], label=_("Bandit (Thompson)"))
    return replace(scenario, entries=(even, bandit), runs=runs, sweep=None)


def split_table(comparison: Comparison) -> Readable:
    def row_at(place: int) -> list[str]:
        standing = comparison.standings[place]
        named = standing.result.names_best
        return [
            standing.label,
            plus_minus(standing.result.regret),
            f"{percent(float(named.mean))} ± {named.margin:.1%}",
        ]

    return Readable(["", _("Reward given up"), _("Names the true winner")], len(comparison.standings), row_at)

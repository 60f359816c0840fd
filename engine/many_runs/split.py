"""An even split or a bandit? What each gives up, and how often each names the true winner."""

from dataclasses import replace

from engine.many_runs.comparison import Comparison, plus_minus
from engine.many_runs.result import Result
from engine.policies import POLICIES
from engine.policy import Entry
from engine.readable import Readable
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.text import Text, _, percent

EFFORT = 2_000_000_000  # lever-pulls: a few seconds
SPLIT_FIGURES = (Text("Reward given up"), Text("Names the true winner"))


def split_scenario(scenario: Scenario) -> Scenario:
    """The even split is a test that never stops testing."""
    even = Entry(POLICIES["explore-then-commit"], {"tries": MOST_PULLS}, _("Even split"))
    runs = max(64, min(10_000, EFFORT // (scenario.pulls * (scenario.machine.levers + 10) * 10)))
    bandit = Entry(POLICIES["thompson"], label=_("Bandit (Thompson)"))
    return replace(scenario, entries=(even, bandit), runs=runs, sweep=None)


def split_figures(result: Result) -> list[tuple[str, str]]:
    """Each with its margin, unless that rounds to nothing."""
    (regret, _gap, margin), named = plus_minus(result.regret).partition(" "), result.names_best
    return [
        (regret, margin),
        (percent(float(named.mean)), f"± {named.margin:.1%}" if named.margin >= 0.0005 else ""),
    ]


def split_table(comparison: Comparison) -> Readable:
    def row_at(place: int) -> list[str]:
        standing = comparison.standings[place]
        return [standing.label, *(" ".join(words).strip() for words in split_figures(standing.result))]

    return Readable(["", *map(str, SPLIT_FIGURES)], len(comparison.standings), row_at)

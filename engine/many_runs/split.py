"""An even split or a bandit? What each gives up, and how often each picks the best lever."""

from dataclasses import dataclass, replace
from typing import Any

from engine.many_runs.comparison import heading_of, measured, plus_minus
from engine.many_runs.result import Result
from engine.policies import POLICIES
from engine.policy import Entry
from engine.readable import Readable
from engine.scenarios.bundled import names_of
from engine.scenarios.evidence import Favourite
from engine.scenarios.machine import MOST_PULLS
from engine.scenarios.scenario import Scenario
from engine.scenarios.stories import STORIES, lateness_words
from engine.text import Joined, Text, _, percent

FEWEST_RUNS, MOST_RUNS = 1000, 10_000
EFFORT = 200_000_000  # lever-pulls: a few seconds
SIDES = (Text("Even split"), Text("Bandit (Thompson)"))
SPLIT_FIGURES = (Text("Reward given up"), Text("Picks the best at the end"))


def with_usual_runs(scenario: Scenario) -> Scenario:
    runs = EFFORT // (scenario.pulls * (scenario.machine.levers + 10))
    return replace(scenario, runs=max(FEWEST_RUNS, min(MOST_RUNS, runs)))


def sides_of(scenario: Scenario) -> list[tuple[Scenario, Entry]]:
    """The even split is a test that never stops testing. It shares out every pull, even within a batch."""
    bare = replace(scenario, entries=(), sweep=None)
    even = Entry(POLICIES["explore-then-commit"], {"tries": MOST_PULLS})
    return [(replace(bare, batch=1), even), (bare, Entry(POLICIES["thompson"]))]


@dataclass(frozen=True)
class Split:
    scenario: Scenario
    results: tuple[Result | None, ...]  # in the order of SIDES
    favourite: Favourite | None

    @property
    def has_a_best(self) -> bool:
        machine = self.scenario.machine
        in_doubt = self.favourite is not None and any(machine.noise)
        return in_doubt or not machine.ends_level(self.scenario.pulls)

    def heading(self) -> str:
        scenario = self.scenario
        setting = Text("{runs:,} runs of each, on seed {seed}.", runs=scenario.runs, seed=scenario.seed)
        return heading_of(setting, scenario, self.results)

    def premise(self) -> Text:
        """What the figures take to be true."""
        scenario, machine = self.scenario, self.scenario.machine
        if not self.has_a_best:
            return Text("All the options are equally good, so there is no best one to pick.")
        if self.favourite:
            lever, names = self.favourite.lever, names_of(scenario)
            truth = Text(
                "On the {trials:,} observations so far, the chance that “{name}” really is the best is {chance}. "
                "So each run draws its own truth from what they leave plausible.",
                trials=sum(machine.trials),
                name=names[lever] if names else STORIES[machine.story].numbered.filled(number=lever + 1),
                chance=percent(self.favourite.chance),
            )
        elif not machine.draw:
            truth = Text("This takes the machine's means as certain. It is no evidence that they are right.")
        else:
            truth = Text("Each run draws new means.")
        changing = Text("The machine changes, and “best” means best at the last pull.")
        visited = Text("“Best” means best for the last visitor.") if machine.has_visitors else ""
        return Joined(
            truth,
            "" if machine.is_steady(scenario.pulls) else changing,
            visited,
            lateness_words(scenario.lateness),
        )

    def figures(self, result: Result) -> list[tuple[str, str]]:
        """Each with its margin, unless that rounds to nothing or would reach past 0% or 100%."""
        regret, _gap, margin = plus_minus(result.regret).partition(" ")
        share, doubt = float(result.final("names_best").mean), float(result.final("names_best").margin)
        picks = percent(share), f"± {doubt:.0%}" if 0.005 < doubt < min(share, 1 - share) else ""
        return [(regret, margin), picks if self.has_a_best else ("—", "")]

    def readable_table(self) -> Readable:
        rows = [
            [str(name), *(" ".join(words).strip() for words in self.figures(result))]
            for name, result in zip(SIDES, self.results, strict=True)
            if result
        ]
        return Readable([_("Method"), *map(str, SPLIT_FIGURES)], len(rows), rows.__getitem__)

    def as_json(self) -> dict[str, Any]:
        scenario, favourite = self.scenario, self.favourite
        sides = {
            key: {
                "regret": measured(scenario, result)["regret"],
                "names_best": measured(scenario, result)["names_best"] if self.has_a_best else None,
            }
            for key, result in zip(("even", "bandit"), self.results, strict=True)
            if result
        }
        return {
            "format": 1,
            "pulls": scenario.pulls,
            "runs": scenario.runs,
            "seed": scenario.seed,
            **sides,
            "favourite": favourite and {"lever": favourite.lever + 1, "chance": favourite.chance},
        }

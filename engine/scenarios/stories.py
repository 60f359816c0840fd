"""The same problem in other words. A machine's `story` picks one."""

from dataclasses import dataclass

from engine.parameter import Lateness
from engine.scenarios.scenario import Scenario
from engine.text import Joined, Text


def lateness_words(lateness: Lateness) -> Text:
    delay, at_random, every = lateness
    fixed = (
        Text("Each reward arrives {delay:,} pulls late.", delay=delay)
        if delay > 1
        else Text("Each reward arrives one pull late.")
    )
    waits = (
        Text("Rewards arrive late, after a random wait of {delay:,} on average.", delay=delay)
        if at_random
        else fixed
    )
    return Joined(
        waits if delay else "",
        Text("News is opened only after every {every:,} pulls.", every=every) if every > 1 else "",
    )


def twist_of(scenario: Scenario) -> Text:
    """What a player must know of this machine beyond its story."""
    machine = scenario.machine
    return Joined(
        Text("What is best depends on who comes.") if machine.segment else "",
        Text("Each forecast is for this visitor, from your rewards so far.") if machine.features else "",
        lateness_words(scenario.lateness),
    )


@dataclass(frozen=True)
class Story:
    name: Text
    lever: Text  # the nouns head axes and figures
    pull: Text
    pulls: Text
    pulls_left: Text
    won: Text
    # The rest are sentences with places to fill in.
    numbered: Text
    why: Text
    record: Text
    task: Text
    bet: Text


STORIES = {
    "casino": Story(
        Text("Casino"),
        Text("Lever"),
        Text("Pull"),
        Text("Pulls"),
        Text("Pulls left"),
        Text("Won"),
        Text("Lever {number}"),
        Text("Why lever {number}?"),
        Text("won {won} of {pulls}"),
        Text("Some levers pay more than others. Win as much as you can."),
        Text("Which lever is really the best?"),
    ),
    "trial": Story(
        Text("Clinical trial"),
        Text("Treatment"),
        Text("Patient"),
        Text("Patients"),
        Text("Patients left"),
        Text("Improved"),
        Text("Treatment {number}"),
        Text("Why treatment {number}?"),
        Text("helped {won} of {pulls}"),
        Text("Some treatments work better than others. Help as many patients as you can."),
        Text("Which treatment is really the best?"),
    ),
    "headlines": Story(
        Text("Headlines"),
        Text("Headline"),
        Text("Reader"),
        Text("Readers"),
        Text("Readers left"),
        Text("Clicks"),
        Text("Headline {number}"),
        Text("Why headline {number}?"),
        Text("{won} of {pulls} clicked"),
        Text("Some headlines draw more readers than others. Get as many clicks as you can."),
        Text("Which headline is really the best?"),
    ),
    "restaurants": Story(
        Text("Restaurants"),
        Text("Restaurant"),
        Text("Meal"),
        Text("Meals"),
        Text("Meals left"),
        Text("Enjoyed"),
        Text("Restaurant {number}"),
        Text("Why restaurant {number}?"),
        Text("liked {won} of {pulls}"),
        Text("Some kitchens are better than others. Have as many good meals as you can."),
        Text("Which restaurant is really the best?"),
    ),
}
